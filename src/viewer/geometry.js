/**
 * Between the map's degrees and the world's metres.
 *
 * MapLibre takes tile 0/0/0 for the Earth in Web Mercator. The world is a plane and that tile is
 * `extent` metres a side, so every length here is the same at any latitude.
 */
import { MercatorCoordinate } from "./maplibre-gl.mjs";

/** @typedef {{x: number, y: number}} Position metres east and south of the origin */
/** @typedef {{lng: number, lat: number}} Degrees */
/** @typedef {{center: Degrees, zoom: number, bearing: number, pitch: number}} Camera */

const EARTH_EXTENT = 40075016.68557849;
const WORLD_PIXELS = 512; // at MapLibre's zoom 0

export const EDGE_LATITUDE = 85.0511287798066;

/**
 * @param {Degrees} degrees
 * @param {number} extent
 * @returns {Position}
 */
export function positionOf(degrees, extent) {
  const { x, y } = MercatorCoordinate.fromLngLat(degrees);
  return { x: x * extent, y: y * extent };
}

/**
 * @param {Position} position
 * @param {number} extent
 * @returns {Degrees}
 */
export function degreesOf({ x, y }, extent) {
  return new MercatorCoordinate(x / extent, y / extent).toLngLat();
}

/**
 * @param {number} zoom
 * @param {number} extent
 */
export function metresPerPixel(zoom, extent) {
  return extent / (WORLD_PIXELS * 2 ** zoom);
}

/**
 * The zoom at which tile 0/0/0 is so many pixels across.
 * @param {number} pixels
 */
export function zoomForWorld(pixels) {
  return Math.log2(pixels / WORLD_PIXELS);
}

/**
 * The exaggeration that makes MapLibre draw heights at the scale of the ground. The cosine undoes
 * the stretch that it applies for the latitude of the map's centre.
 * @param {number} latitude
 * @param {number} extent
 */
export function trueExaggeration(latitude, extent) {
  return (EARTH_EXTENT / extent) * Math.cos((latitude * Math.PI) / 180);
}
