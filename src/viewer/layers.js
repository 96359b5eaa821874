/** Swaps the tiles on a map without ever showing an empty one. One swap runs at a time. */

/** @import { Map as MapLibre, RasterDEMTileSource } from "./maplibre-gl.mjs" */
/** @import { Tiles } from "./api.js" */

const TERRAIN = "terrain";

/** Rebuilding the terrain is not free, so smaller changes of exaggeration than this are let go. */
const EXAGGERATION_SLACK = 0.02;

/** @param {Tiles} tiles */
function sourceFor({ template, maxzoom }) {
  return { tiles: [template], maxzoom, tileSize: 256 };
}

export class Layers {
  #map;
  #pictureCount = 0;
  #pictureTemplate = "";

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

  /**
   * The new picture loads over the old one, which goes once it is covered.
   * @param {Tiles} tiles
   */
  async showPicture(tiles) {
    if (tiles.template === this.#pictureTemplate) return;
    this.#pictureTemplate = tiles.template;
    const old = `picture-${this.#pictureCount}`;
    const id = `picture-${++this.#pictureCount}`;
    this.#map.addSource(id, { type: "raster", ...sourceFor(tiles) });
    this.#map.addLayer({ id, type: "raster", source: id, paint: { "raster-fade-duration": 0 } });
    await this.#loaded(id);
    if (!this.#map.getLayer(old)) return;
    this.#map.removeLayer(old);
    this.#map.removeSource(old);
  }

  /**
   * A source that is kept holds its old heights until the new ones arrive.
   * @param {Tiles | undefined} tiles none for a flat map
   * @param {number} exaggeration
   */
  async showTerrain(tiles, exaggeration) {
    /** @type {RasterDEMTileSource | undefined} */
    const source = this.#map.getSource(TERRAIN);
    if (source && source.maxzoom !== tiles?.maxzoom) {
      this.#map.setTerrain(null);
      this.#map.removeSource(TERRAIN);
    } else if (source && tiles && source.tiles[0] !== tiles.template) {
      await this.#loaded(TERRAIN); // or a tile still on its way could land after its successor
      source.setTiles([tiles.template]);
    }
    if (!tiles) return;
    if (!this.#map.getSource(TERRAIN)) {
      const encoding = "terrarium";
      this.#map.addSource(TERRAIN, { type: "raster-dem", encoding, ...sourceFor(tiles) });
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
