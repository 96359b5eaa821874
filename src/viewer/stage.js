/** The maps on screen: one, or two that move together. */
import { zoomForWorld } from "./geometry.js";
import { Painter } from "./painter.js";
import { Pane } from "./pane.js";

/** @import { Problem } from "./api.js" */
/** @import { Catalog } from "./catalog.js" */
/** @import { Camera, Point } from "./geometry.js" */
/** @import { Brush, Shape } from "./painting.js" */
/** @import { Scene } from "./scene.js" */

/**
 * @typedef {object} Listeners
 * @property {() => void} onMoved
 * @property {(outage: Problem) => void} onOutage
 * @property {() => void} onRest a map has all of its scene
 * @property {(side: number, shape: Shape) => void} onShape
 * @property {(remark: string) => void} onRemark
 */

export const NAMES = ["Map A", "Map B"];

const SOLID_PITCH = 60;

/** Of the shorter side of the map, for the equator's length. It allows for the perspective. */
const GLOBE_SIZE = 3.4;

/** The side of the opening planet that has the most to see. */
const GLOBE_FACE = { x: 0.7, y: 0.52 };

export class Stage {
  /** @type {Pane[]} Map B is kept once it is made, since tiles may be on their way to it. */
  panes = [];

  /** @type {Painter[]} */
  #painters = [];
  #container;
  #catalog;
  #listeners;
  #shown = 1;
  /** The pane that was last moved, and its camera when the other last followed it. */
  #lead = { side: 0, camera: "" };
  #isFollowing = false;

  /**
   * @param {HTMLElement} container
   * @param {Catalog} catalog
   * @param {Listeners} listeners
   */
  constructor(container, catalog, listeners) {
    this.#container = container;
    this.#catalog = catalog;
    this.#listeners = listeners;
    this.#addPane();
  }

  get camera() {
    return this.panes[this.#lead.side].camera;
  }

  get #visible() {
    return this.panes.slice(0, this.#shown);
  }

  #addPane() {
    const [side, { onShape, onRemark }] = [this.panes.length, this.#listeners];
    const pane = new Pane(this.#container, NAMES[side], this.#catalog, this.#listeners);
    this.panes.push(pane);
    this.#painters.push(new Painter(pane, (shape) => onShape(side, shape), onRemark));
    pane.map.on("movestart", () => {
      if (!this.#isFollowing && side < this.#shown) this.#lead.side = side;
    });
    pane.map.on("move", () => this.#follow());
    pane.map.on("render", () => this.#follow());
    pane.map.on("mousemove", ({ point }) => this.#measure(pane.pointAt(point)));
    pane.map.on("click", ({ point }) => this.#measure(pane.pointAt(point)));
    pane.map.on("moveend", ({ originalEvent }) => {
      if (!this.#isFollowing && !(originalEvent instanceof MouseEvent)) this.#measure(pane.camera);
    });
  }

  /** @param {() => void} action whose moves lead nothing */
  #quietly(action) {
    this.#isFollowing = true;
    action();
    this.#isFollowing = false;
  }

  #follow() {
    const { camera } = this;
    if (this.#isFollowing || JSON.stringify(camera) === this.#lead.camera) return;
    this.#lead.camera = JSON.stringify(camera);
    const other = this.#visible[1 - this.#lead.side];
    this.#quietly(() => other?.map.jumpTo(other.optionsFor(camera)));
    this.#listeners.onMoved();
  }

  /** @param {Point | undefined} point */
  #measure(point) {
    for (const pane of this.#visible) pane.measure(point);
  }

  /** @param {Scene[]} scenes */
  show(scenes) {
    const [{ camera }, isSplit] = [this, scenes.length !== this.#shown];
    this.#quietly(() => {
      if (this.panes.length < scenes.length) this.#addPane();
      this.#shown = scenes.length;
      this.panes.forEach((pane, side) => (pane.element.hidden = side >= scenes.length));
      scenes.forEach((scene, side) => this.panes[side].show(scene));
      if (isSplit) for (const pane of this.#visible) pane.map.resize();
    });
    if (isSplit) this.jumpTo(camera);
  }

  /**
   * @param {Brush | undefined} brush
   * @param {boolean} isAccepted whether the scenes have every stroke so far
   */
  setBrush(brush, isAccepted) {
    this.#painters.forEach((painter, side) => {
      painter.setBrush(brush);
      if (isAccepted && !this.panes[side].isBusy) painter.dry();
    });
  }

  /** @param {Camera} camera */
  jumpTo(camera) {
    this.#lead = { side: 0, camera: "" };
    this.panes[0].map.jumpTo(this.panes[0].optionsFor(camera));
  }

  /** @param {Camera} camera */
  #fly(camera) {
    const [pane] = this.panes;
    pane.map.flyTo({ ...pane.optionsFor(camera), duration: 2500 });
  }

  get #pitch() {
    return this.panes[0].scene?.terrain ? SOLID_PITCH : 0;
  }

  /** Tilts a 3D map, and looks straight down on a flat one. */
  tilt() {
    this.panes[0].map.easeTo(this.#pitch ? { pitch: this.#pitch } : { pitch: 0, bearing: 0 });
  }

  /**
   * The camera that sees all of the globe or of tile 0/0/0.
   * @returns {Camera}
   */
  get #home() {
    const { element, scene, map } = this.panes[0];
    map.resize();
    const pixels = Math.min(element.clientWidth, element.clientHeight);
    if (scene?.isGlobe) {
      return { ...GLOBE_FACE, zoom: zoomForWorld(GLOBE_SIZE * pixels), bearing: 0, pitch: 0 };
    }
    return { x: 0.5, y: 0.5, zoom: zoomForWorld(pixels), bearing: 0, pitch: this.#pitch };
  }

  jumpHome() {
    this.jumpTo(this.#home);
  }

  flyHome() {
    this.#fly(this.#home);
  }

  /**
   * @param {Point} point
   * @param {number} span extents along the map's longer side
   */
  flyTo(point, span) {
    const { clientWidth, clientHeight } = this.panes[0].element;
    const zoom = zoomForWorld(Math.max(clientWidth, clientHeight) / span);
    this.#fly({ ...point, zoom, bearing: this.camera.bearing, pitch: this.#pitch });
  }
}
