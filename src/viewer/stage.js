/** The maps on screen: one, or two that move together. */
import { fetchFacts } from "./api.js";
import { degreesOf, zoomForWorld } from "./geometry.js";
import { Pane } from "./pane.js";

/** @import { State } from "./address.js" */
/** @import { Camera, Degrees } from "./geometry.js" */
/** @import { Scene } from "./pane.js" */
/** @import { Catalog } from "./settings.js" */

export const NAMES = ["Map A", "Map B"];
export const SOLID_PITCH = 60;

/** How much of a world a flight to a landmark ends up showing: a fifth, or at most this. */
const LANDMARK_SPAN = 80e3; // metres

export class Stage {
  /** @type {Pane[]} Map B is kept once it is made, since tiles may be on their way to it. */
  panes = [];
  #container;
  #catalog;
  #listeners;
  #shown = 1;
  #following = false;

  /**
   * @param {HTMLElement} container
   * @param {Catalog} catalog
   * @param {{onNews: () => void, onMoved: () => void}} listeners
   */
  constructor(container, catalog, listeners) {
    this.#container = container;
    this.#catalog = catalog;
    this.#listeners = listeners;
    this.#addPane();
  }

  get camera() {
    return this.panes[0].camera;
  }

  get #visible() {
    return this.panes.slice(0, this.#shown);
  }

  #addPane() {
    const { onNews, onMoved } = this.#listeners;
    const pane = new Pane(this.#container, NAMES[this.panes.length], this.#catalog, onNews);
    this.panes.push(pane);
    pane.map.on("move", () => this.#follow(pane));
    pane.map.on("mousemove", ({ lngLat }) => this.#measure(lngLat));
    pane.map.on("click", ({ lngLat }) => this.#measure(lngLat));
    pane.map.on("moveend", ({ originalEvent }) => {
      if (this.#following) return;
      if (!(originalEvent instanceof MouseEvent)) this.#measure(pane.camera.center);
      onMoved();
    });
  }

  /** @param {Pane} leader */
  #follow(leader) {
    if (this.#following || !this.#visible.includes(leader)) return;
    this.#following = true;
    for (const pane of this.#visible) if (pane !== leader) pane.map.jumpTo(leader.camera);
    this.#following = false;
  }

  /** @param {Degrees} degrees */
  #measure(degrees) {
    for (const pane of this.#visible) pane.measure(degrees);
  }

  /** @param {State} state */
  show({ sides, solid }) {
    if (sides.length !== this.#shown) this.#split(sides.length);
    sides.forEach((settings, side) => this.panes[side].show(settings, solid));
  }

  /** @param {number} count */
  #split(count) {
    const { camera } = this;
    if (this.panes.length < count) this.#addPane();
    this.#shown = count;
    this.panes[1].element.hidden = count === 1;
    this.jumpTo(camera);
    for (const pane of this.#visible) pane.map.resize();
  }

  /** @param {Camera} camera */
  jumpTo(camera) {
    this.panes[0].map.jumpTo(camera);
  }

  /** @param {boolean} solid */
  tilt(solid) {
    this.panes[0].map.easeTo(solid ? { pitch: SOLID_PITCH } : { pitch: 0, bearing: 0 });
  }

  /**
   * The camera that sees tile 0/0/0 from above.
   * @param {"fill" | "fit"} manner whether it covers the map or lies within it
   * @returns {Camera}
   */
  overview(manner) {
    const { clientWidth, clientHeight } = this.panes[0].element;
    const pixels = (manner === "fill" ? Math.max : Math.min)(clientWidth, clientHeight);
    return { center: { lng: 0, lat: 0 }, zoom: zoomForWorld(pixels), bearing: 0, pitch: 0 };
  }

  /** @param {Partial<Camera>} camera */
  flyTo(camera) {
    this.panes[0].map.flyTo({ ...camera, maxDuration: 4000, speed: 2.5 });
  }

  /**
   * @param {Scene} scene
   * @param {string} landmark a word that `center` takes
   * @returns {Promise<Pick<Camera, "center" | "zoom">>}
   */
  async find({ world, extent }, landmark) {
    const position = await fetchFacts({ ...world, center: landmark, width: 1, spacing: 1 });
    const span = Math.min(extent / 5, LANDMARK_SPAN);
    const zoom = zoomForWorld((this.panes[0].element.clientWidth * extent) / span);
    return { center: degreesOf(position, extent), zoom };
  }
}
