/** One map, which shows a scene, with its scale bar and readout. */
import { outageOf } from "./api.js";
import { element } from "./dom.js";
import { EDGE_LATITUDE, Frame, pixelsPerExtent, radians } from "./geometry.js";
import { latestOnly } from "./latest.js";
import { inWorld, Layers } from "./layers.js";
import { LngLat, Map as MapLibre, NavigationControl } from "./maplibre-gl.mjs";
import { clamp } from "./numbers.js";
import { Readout } from "./readout.js";
import { ScaleBar } from "./scale-bar.js";

/** @import { Catalog } from "./catalog.js" */
/** @import { Camera, Degrees, Point } from "./geometry.js" */
/** @import { Scene } from "./scene.js" */

/** @typedef {{x: number, y: number}} Pixel from the map's top left */

const MIN_ZOOM = -1.4; // the least at which tile 0/0/0 is the right one to show
const MAX_ZOOM = 24;
const MAX_PITCH = 80;

/** @type {import("./maplibre-gl.mjs").SkySpecification} */
const SKY = {
  "sky-color": "#7fb0de",
  "horizon-color": "#e3edf3",
  "fog-color": "#cfdde8",
  "fog-ground-blend": 0.85,
  "atmosphere-blend": ["interpolate", ["linear"], ["zoom"], 0, 0.35, 4, 0.2, 6, 0],
};

export class Pane {
  element = element("div", { class: "pane" });
  /** @type {Scene | undefined} */
  scene;
  isBusy = false;

  #frame = new Frame(0);
  #layers;
  #styleLoaded;
  #hasFailed = false;
  #scaleBar = new ScaleBar();
  #readout;
  #swap;

  /**
   * @param {HTMLElement} parent
   * @param {string} name
   * @param {Catalog} catalog
   * @param {import("./stage.js").Listeners} listeners
   */
  constructor(parent, name, catalog, { onOutage, onRemark, onRest }) {
    parent.append(this.element);
    this.map = this.#createMap();
    this.map.getCanvas().setAttribute("aria-label", name);
    this.#layers = new Layers(this.map);
    this.#styleLoaded = this.map.once("style.load");
    this.#swap = latestOnly(this.#load.bind(this), (busy) => {
      this.isBusy = busy;
      this.element.setAttribute("aria-busy", String(busy));
      if (!busy) onRest();
    });
    this.#readout = new Readout(catalog);
    const legend = element("div", { class: "legend floating" });
    legend.append(element("b", { class: "side-name" }, name));
    legend.append(this.#scaleBar.element, this.#readout.element);
    this.element.append(legend);
    // In 3D, MapLibre changes its zoom without a word, so only a frame is sure to be news.
    this.map.on("render", () => this.scene && this.#scaleBar.show(this.scene.extent * this.pixel));
    this.map.on("moveend", () => this.#layers.exaggerate(this.#exaggeration()));
    this.map.on("error", ({ error }) => {
      this.#hasFailed = true;
      const status = "status" in error ? Number(error.status) : 0;
      if (status >= 400 && status < 500) onRemark(`The server refuses some tiles (${status}).`);
      else onOutage(outageOf(status));
    });
  }

  #createMap() {
    const map = new MapLibre({
      container: this.element,
      style: { version: 8, sources: {}, layers: [], sky: SKY },
      attributionControl: false,
      minZoom: -2,
      maxZoom: MAX_ZOOM,
      maxPitch: MAX_PITCH,
      transformRequest: inWorld,
      transformConstrain: (center, zoom) => this.#constrain(center, zoom),
    });
    return map.addControl(new NavigationControl({ visualizePitch: true }));
  }

  /**
   * The usual rule fills the screen with map, and so never shows a whole world. A globe of one size
   * has a lower zoom nearer a pole.
   * @param {Degrees} center
   * @param {number} zoom
   */
  #constrain({ lng, lat }, zoom) {
    const latitude = clamp(lat, -EDGE_LATITUDE, EDGE_LATITUDE);
    const polar = this.scene?.isGlobe ? 1 + Math.log2(Math.cos(radians(latitude))) : 0;
    return {
      center: new LngLat(this.scene?.traits.planet ? lng : clamp(lng, -180, 180), latitude),
      zoom: clamp(zoom, MIN_ZOOM + this.#frame.levels + polar, MAX_ZOOM),
    };
  }

  /** @returns {Camera} */
  get camera() {
    const { map } = this;
    const { x, y } = this.#frame.pointOf(map.getCenter().wrap());
    const zoom = map.getZoom() - this.#frame.levels;
    return { x, y, zoom, bearing: map.getBearing(), pitch: map.getPitch() };
  }

  /** Extents across a pixel in the middle of the map. */
  get pixel() {
    return 1 / pixelsPerExtent(this.camera.zoom);
  }

  /**
   * A camera as this pane's MapLibre takes it.
   * @param {Camera} camera
   */
  optionsFor({ x, y, zoom, bearing, pitch }) {
    const center = this.#frame.degreesOf({ x, y });
    return { center, zoom: zoom + this.#frame.levels, bearing, pitch };
  }

  /**
   * @param {Point} point
   * @returns {Pixel}
   */
  pixelOf(point) {
    const degrees = this.#frame.degreesOf(point);
    degrees.lng += 360 * Math.round((this.map.getCenter().lng - degrees.lng) / 360);
    return this.map.project(degrees);
  }

  /**
   * The ground at a pixel, unless that shows the sky or the margin.
   * @param {Pixel} pixel
   * @returns {Point | undefined}
   */
  pointAt({ x, y }) {
    const degrees = this.map.unproject([x, y]);
    const point = this.#frame.pointOf(degrees.wrap());
    const back = this.map.project(degrees);
    const isOff = Math.abs(degrees.lat) > EDGE_LATITUDE || Math.hypot(back.x - x, back.y - y) > 4;
    const isSky = y < this.element.clientHeight / 2 && this.#isBehind(point);
    return isOff || isSky ? undefined : point;
  }

  /**
   * A line of sight into the sky meets the ground only behind the eye.
   * @param {Point} point
   */
  #isBehind(point) {
    const { x, y, bearing, pitch } = this.camera;
    const east = point.x - x - (this.scene?.traits.planet ? Math.round(point.x - x) : 0);
    const ahead = east * Math.sin(radians(bearing)) - (point.y - y) * Math.cos(radians(bearing));
    const lens = Math.tan(radians(this.map.getVerticalFieldOfView() / 2));
    const distance = (this.element.clientHeight / 2 / lens) * this.pixel;
    return pitch > 0 && ahead < -distance * Math.sin(radians(pitch));
  }

  /** @param {Point | undefined} point */
  measure(point) {
    if (this.scene) this.#readout.show(this.scene, point, this.camera.zoom);
  }

  /** @param {Scene} scene */
  show(scene) {
    const { camera } = this;
    const frame = scene.traits.planet ? new Frame(0) : Frame.around(scene.picture.maxzoom);
    this.scene = scene;
    if (frame.levels !== this.#frame.levels) {
      this.#frame = frame;
      this.#layers.blank();
      this.map.jumpTo(this.optionsFor(camera));
    }
    this.element.classList.toggle("hazy", Boolean(scene.terrain) && !scene.isGlobe);
    this.#swap(scene, frame);
  }

  /**
   * @param {Scene} scene
   * @param {Frame} frame
   */
  async #load(scene, frame) {
    await this.#styleLoaded;
    const type = scene.isGlobe ? "globe" : "mercator";
    if (type !== (this.map.getProjection()?.type ?? "mercator")) this.map.setProjection({ type });
    if (scene.traits.planet !== this.map.getRenderWorldCopies()) {
      this.map.setRenderWorldCopies(scene.traits.planet);
    }
    if (this.#hasFailed) this.#layers.forget();
    this.#hasFailed = false;
    this.measure(this.camera);
    await Promise.all([
      this.#layers.showTerrain(scene.terrain, frame, this.#exaggeration()),
      this.#layers.showPicture(scene.picture, frame),
      this.#layers.showFeatures(scene.features, frame),
    ]);
  }

  #exaggeration() {
    if (!this.scene) return 1;
    const { extent, resolved } = this.scene;
    const times = resolved.exaggeration === "auto" ? 1 : Number(resolved.exaggeration);
    return this.#frame.trueExaggeration(this.camera, extent) * times;
  }
}
