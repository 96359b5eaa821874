/** Swaps the tiles on a map without ever showing an empty one. One swap runs at a time. */
import { Frame } from "./geometry.js";

/** @import { LayerSpecification, Map as MapLibre } from "./maplibre-gl.mjs" */
/** @import { RasterDEMTileSource } from "./maplibre-gl.mjs" */
/** @import { Tiles } from "./scene.js" */

const TERRAIN = "terrain";
const FEATURES = "features";
const FRAMED_TILE = /^([^?]*\/)(\d+)\/(\d+)\/(\d+)(.*)#(\d)$/;

/** Rebuilding the terrain is not free, so smaller changes of exaggeration than this are let go. */
const EXAGGERATION_SLACK = 0.02;

/** @type {LayerSpecification[]} In colours that show on dark ground and on light. */
const OVERLAYS = [
  {
    id: "contours",
    type: "line",
    source: FEATURES,
    "source-layer": "contours",
    paint: {
      "line-color": ["case", [">=", ["get", "elevation"], 0], "#f08c28", "#6fb1d9"],
      "line-opacity": ["case", ["get", "index"], 0.95, 0.6],
      "line-width": ["case", ["get", "index"], 1.3, 0.6],
    },
  },
  {
    id: "rivers",
    type: "line",
    source: FEATURES,
    "source-layer": "rivers",
    layout: { "line-cap": "round", "line-join": "round" },
    paint: {
      "line-color": "#38a6ff",
      "line-width": ["interpolate", ["linear"], ["get", "rank"], 0, 0.8, 4, 2, 10, 3.5],
    },
  },
  {
    id: "heights",
    type: "symbol",
    source: FEATURES,
    "source-layer": "contours",
    filter: ["get", "index"],
    layout: {
      "symbol-placement": "line",
      "text-field": ["to-string", ["get", "elevation"]],
      "text-font": ["sans-serif"],
      "text-size": 11,
      "text-rotation-alignment": "viewport", // figures would break up along so ragged a line
      "text-max-angle": 180,
      "text-padding": 24,
    },
    paint: { "text-color": "#4a2a08", "text-halo-color": "#ffe9cf", "text-halo-width": 1.4 },
  },
];

/**
 * A source's frame rides in its URLs, since tiles of an earlier one may still be asked for.
 * @param {Tiles} tiles
 * @param {Frame} frame
 */
function sourceFor({ template, maxzoom }, { levels }) {
  return { tiles: [`${template}#${levels}`], minzoom: levels, maxzoom: maxzoom + levels };
}

/**
 * MapLibre's `transformRequest`, which turns its tiles into the world's.
 * @param {string} url
 */
export function inWorld(url) {
  const [, base, z, x, y, rest, levels] = url.match(FRAMED_TILE) ?? [];
  if (!base) return { url };
  const tile = new Frame(Number(levels)).tileAt(Number(z), Number(x), Number(y));
  return { url: base + tile.join("/") + rest };
}

export class Layers {
  #map;
  #pictureCount = 0;
  /** The URLs of the sources that are on show. */
  #shown = { picture: "", features: "" };

  /** @param {MapLibre} map */
  constructor(map) {
    this.#map = map;
  }

  /**
   * Resolves once a source has all the tiles that are in view.
   * @param {string} id
   */
  async #loaded(id) {
    do {
      this.#map.triggerRepaint();
      await this.#map.once("render");
      if (!this.#map.isSourceLoaded(id)) await this.#progress();
    } while (!this.#map.isSourceLoaded(id));
  }

  /** Resolves when a tile arrives, fails or is given up. */
  #progress() {
    return new Promise((resolve) => {
      const events = /** @type {const} */ (["sourcedata", "sourcedataabort", "error", "idle"]);
      const subscriptions = events.map((type) =>
        this.#map.on(type, () => {
          for (const subscription of subscriptions) subscription.unsubscribe();
          resolve(undefined);
        }),
      );
    });
  }

  /** Hides what belongs to a frame that is gone. */
  blank() {
    if (this.#pictureCount === 0) return;
    for (const id of this.#map.getLayersOrder()) {
      this.#map.setLayoutProperty(id, "visibility", "none");
    }
    this.#map.setTerrain(null);
    this.forget();
  }

  /** Has the next swap ask for its tiles again, even if they are the same. */
  forget() {
    this.#shown = { picture: "", features: "" };
    if (this.#map.getSource(TERRAIN)) this.#map.refreshTiles(TERRAIN);
  }

  /**
   * The new picture loads over the old one, which goes once it is covered.
   * @param {Tiles} tiles
   * @param {Frame} frame
   */
  async showPicture(tiles, frame) {
    const [map, source] = [this.#map, sourceFor(tiles, frame)];
    if (source.tiles[0] === this.#shown.picture) return;
    this.#shown.picture = source.tiles[0];
    const old = `picture-${this.#pictureCount}`;
    const id = `picture-${++this.#pictureCount}`;
    map.addSource(id, { type: "raster", tileSize: 256, ...source });
    const above = map.getLayer(OVERLAYS[0].id)?.id;
    map.addLayer({ id, type: "raster", source: id, paint: { "raster-fade-duration": 0 } }, above);
    await this.#loaded(id);
    if (!map.getLayer(old)) return;
    map.removeLayer(old);
    map.removeSource(old);
  }

  /**
   * @param {Tiles | undefined} tiles
   * @param {Frame} frame
   */
  async showFeatures(tiles, frame) {
    const [map, source] = [this.#map, tiles && sourceFor(tiles, frame)];
    if (source && source.tiles[0] === this.#shown.features) return;
    this.#shown.features = source?.tiles[0] ?? "";
    if (map.getSource(FEATURES)) {
      for (const { id } of OVERLAYS) map.removeLayer(id);
      map.removeSource(FEATURES);
    }
    if (!source) return;
    map.addSource(FEATURES, { type: "vector", ...source });
    for (const layer of OVERLAYS) map.addLayer(layer);
    await this.#loaded(FEATURES);
  }

  /**
   * A source that is kept holds its old heights until the new ones arrive.
   * @param {Tiles | undefined} tiles none for a flat map
   * @param {Frame} frame
   * @param {number} exaggeration
   */
  async showTerrain(tiles, frame, exaggeration) {
    const [map, source] = [this.#map, tiles && sourceFor(tiles, frame)];
    /** @type {RasterDEMTileSource | undefined} */
    const old = map.getSource(TERRAIN);
    if (old && (old.minzoom !== source?.minzoom || old.maxzoom !== source.maxzoom)) {
      map.setTerrain(null);
      map.removeSource(TERRAIN);
    } else if (old && source && old.tiles[0] !== source.tiles[0]) {
      await this.#loaded(TERRAIN); // or a tile still on its way could land after its successor
      old.setTiles(source.tiles);
    }
    if (!source) return;
    if (!map.getSource(TERRAIN)) {
      const encoding = "terrarium";
      map.addSource(TERRAIN, { type: "raster-dem", encoding, tileSize: 256, ...source });
    }
    this.exaggerate(exaggeration);
    await this.#loaded(TERRAIN);
  }

  /** @param {number} exaggeration */
  exaggerate(exaggeration) {
    if (!this.#map.getSource(TERRAIN)) return;
    const current = this.#map.getTerrain()?.exaggeration ?? Infinity;
    if (Math.abs(current - exaggeration) <= EXAGGERATION_SLACK * exaggeration) return;
    this.#map.setTerrain({ source: TERRAIN, exaggeration });
  }
}
