/** One map, which follows some settings, with its scale bar and readout. */
import { asProblem, fetchTiles, Problem } from "./api.js";
import { element } from "./dom.js";
import { EDGE_LATITUDE, metresPerPixel, trueExaggeration } from "./geometry.js";
import { latestOnly } from "./latest.js";
import { Layers } from "./layers.js";
import { LngLat, Map as MapLibre, NavigationControl } from "./maplibre-gl.mjs";
import { clamp } from "./numbers.js";
import { Readout } from "./readout.js";
import { ScaleBar } from "./scale-bar.js";
import { worldOf } from "./settings.js";

/** @import { Camera, Degrees } from "./geometry.js" */
/** @import { Catalog, Settings } from "./settings.js" */

/**
 * What a map shows: the last settings that the server accepted.
 * @typedef {object} Scene
 * @property {Settings} settings
 * @property {Settings} world the part of them that decides the terrain
 * @property {Settings} resolved with every default filled in
 * @property {number} extent
 */

const MIN_ZOOM = -2;
const MAX_ZOOM = 24;
const MAX_PITCH = 80;
const SKY = { "sky-color": "#7fb0de", "horizon-color": "#e3edf3", "fog-color": "#cfdde8" };

/** Such as a tile that failed. Unlike a refused value, it is left behind by moving on. */
class MapProblem extends Problem {}

/** @param {HTMLElement} container */
function createMap(container) {
  const map = new MapLibre({
    container,
    style: { version: 8, sources: {}, layers: [], sky: { ...SKY, "fog-ground-blend": 0.85 } },
    attributionControl: false,
    renderWorldCopies: false,
    minZoom: MIN_ZOOM,
    maxZoom: MAX_ZOOM,
    maxPitch: MAX_PITCH,
    // The usual rule fills the screen with map, and so never shows a whole world.
    transformConstrain: ({ lng, lat }, zoom) => ({
      center: new LngLat(clamp(lng, -180, 180), clamp(lat, -EDGE_LATITUDE, EDGE_LATITUDE)),
      zoom: clamp(zoom, MIN_ZOOM, MAX_ZOOM),
    }),
  });
  return map.addControl(new NavigationControl({ visualizePitch: true }));
}

export class Pane {
  element = element("div", { class: "pane" });
  /** @type {Scene | undefined} */
  scene;
  /** @type {Problem | undefined} why the latest settings are not on show */
  problem;

  #catalog;
  #onNews;
  #layers;
  #styleLoaded;
  #scaleBar = new ScaleBar();
  #readout = new Readout();

  show = latestOnly(this.#load.bind(this), (busy) => {
    this.element.setAttribute("aria-busy", String(busy));
  });

  /**
   * @param {HTMLElement} parent
   * @param {string} name
   * @param {Catalog} catalog
   * @param {() => void} onNews called when `scene` or `problem` has changed
   */
  constructor(parent, name, catalog, onNews) {
    this.#catalog = catalog;
    this.#onNews = onNews;
    parent.append(this.element);
    this.map = createMap(this.element);
    this.map.getCanvas().setAttribute("aria-label", name);
    this.#layers = new Layers(this.map);
    this.#styleLoaded = this.map.once("style.load");
    const legend = element("div", { class: "legend floating" });
    legend.append(element("b", { class: "side-name" }, name));
    legend.append(this.#scaleBar.element, this.#readout.element);
    this.element.append(legend);

    this.map.on("zoom", () => this.#showScale());
    this.map.on("moveend", () => this.#layers.exaggerate(this.#exaggeration()));
    this.map.on("error", ({ error }) => this.#report(new MapProblem(error.message)));
    this.map.on("movestart", () => {
      if (this.problem instanceof MapProblem) this.#report(undefined);
    });
  }

  /** @returns {Camera} */
  get camera() {
    const { map } = this;
    const [center, zoom] = [map.getCenter(), map.getZoom()];
    return { center, zoom, bearing: map.getBearing(), pitch: map.getPitch() };
  }

  /** @param {Degrees} degrees */
  measure(degrees) {
    if (this.scene) this.#readout.show(this.scene, degrees, this.map.getZoom());
  }

  /**
   * @param {Settings} settings
   * @param {boolean} solid
   */
  async #load(settings, solid) {
    const world = worldOf(this.#catalog, settings);
    const tiles = await fetchLayers(settings, world, solid).catch(asProblem);
    if (tiles instanceof Problem) return this.#report(tiles);
    await this.#styleLoaded;

    const { resolved } = tiles.picture;
    this.scene = { settings, world, resolved, extent: Number(resolved.extent) };
    this.#report(undefined);
    this.#showScale();
    this.measure(this.map.getCenter());
    await Promise.all([
      this.#layers.showTerrain(tiles.terrain, this.#exaggeration()),
      this.#layers.showPicture(tiles.picture),
    ]);
  }

  /** @param {Problem | undefined} problem */
  #report(problem) {
    this.problem = problem;
    this.#onNews();
  }

  #showScale() {
    if (this.scene) this.#scaleBar.show(metresPerPixel(this.map.getZoom(), this.scene.extent));
  }

  #exaggeration() {
    if (!this.scene) return 1;
    const { extent, resolved } = this.scene;
    const times = resolved.exaggeration === "auto" ? 1 : Number(resolved.exaggeration);
    return trueExaggeration(this.map.getCenter().lat, extent) * times;
  }
}

/**
 * @param {Settings} settings
 * @param {Settings} world
 * @param {boolean} solid
 */
async function fetchLayers(settings, world, solid) {
  const density = devicePixelRatio > 1 ? 2 : 1;
  const picture = await fetchTiles(solid ? { ...settings, lift: 0 } : settings, density);
  const heights = { ...world, encoding: "terrarium", sea: "flat" };
  return { picture, terrain: solid ? await fetchTiles(heights, 1) : undefined };
}
