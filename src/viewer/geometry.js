/**
 * Between MapLibre's degrees and the world's plane.
 *
 * MapLibre has one square, which it takes for the Earth in Web Mercator. A planet fills it. An
 * endless world has many of its own squares in it, with tile 0/0/0 by the middle. The rest of the
 * viewer counts in extents and in zooms of that tile, so its lengths hold at any latitude.
 */
import { MercatorCoordinate } from "./maplibre-gl.mjs";

/** @typedef {{x: number, y: number}} Point extents east and south of the origin */
/** @typedef {{lng: number, lat: number}} Degrees */
/** @typedef {Point & {zoom: number, bearing: number, pitch: number}} Camera */

const EARTH_EXTENT = 40075016.68557849;
const WORLD_PIXELS = 512; // at zoom 0
const DEEPEST_TILE = 25; // that MapLibre can address
const MOST_LEVELS = 8;

export const EDGE_LATITUDE = 85.0511287798066;

/** The least that the API takes between samples. */
export const FINEST_SPACING = 0.01;

/** @param {number} degrees */
export function radians(degrees) {
  return (degrees * Math.PI) / 180;
}

export class Frame {
  #side;
  #origin;

  /** @param {number} levels zooms from MapLibre's square down to the world's tile 0/0/0 */
  constructor(levels) {
    this.levels = levels;
    this.#side = 2 ** levels;
    this.#origin = Math.floor(this.#side / 2);
  }

  /**
   * The widest that still reaches a world's deepest tiles.
   * @param {number} maxzoom
   */
  static around(maxzoom) {
    return new Frame(Math.max(Math.min(DEEPEST_TILE - maxzoom, MOST_LEVELS), 0));
  }

  /**
   * @param {Degrees} degrees
   * @returns {Point}
   */
  pointOf(degrees) {
    const { x, y } = MercatorCoordinate.fromLngLat(degrees);
    return { x: x * this.#side - this.#origin, y: y * this.#side - this.#origin };
  }

  /** @param {Point} point */
  degreesOf({ x, y }) {
    const share = (/** @type {number} */ along) => (along + this.#origin) / this.#side;
    return new MercatorCoordinate(share(x), share(y)).toLngLat();
  }

  /**
   * The world's tile at one of MapLibre's.
   * @param {number} zoom
   * @param {number} x
   * @param {number} y
   */
  tileAt(zoom, x, y) {
    const first = this.#origin * 2 ** (zoom - this.levels);
    return [zoom - this.levels, x - first, y - first];
  }

  /**
   * The exaggeration that makes MapLibre draw heights at the scale of the ground. The cosine undoes
   * the stretch that it applies at the latitude.
   * @param {Point} point
   * @param {number} extent
   */
  trueExaggeration(point, extent) {
    return (EARTH_EXTENT / (extent * this.#side)) * Math.cos(radians(this.degreesOf(point).lat));
  }
}

/** @param {number} zoom */
export function pixelsPerExtent(zoom) {
  return WORLD_PIXELS * 2 ** zoom;
}

/**
 * The zoom at which tile 0/0/0 is so many pixels across.
 * @param {number} pixels
 */
export function zoomForWorld(pixels) {
  return Math.log2(pixels / WORLD_PIXELS);
}
