/** The menu of places to fly to. Choosing the same kind again finds another of it. */
import { asProblem, fetchHeaders, fetchSample, Problem } from "./api.js";
import { element, find, onClick } from "./dom.js";
import { wordsFor } from "./notice.js";
import { titleOf } from "./text.js";

/** @import { Point } from "./geometry.js" */
/** @import { Scene } from "./scene.js" */

/** How much of a world a flight ends up showing: a third, or at most this. */
const SPAN = 24e3; // metres

/** @type {Record<string, string>} Those whose names do not say enough. */
const TITLES = { mouth: "River's mouth", basins: "Desert basins", land: "Any land" };

/**
 * A place, and a span that has some dry land near its middle: a great lake needs a wide one.
 * @param {Scene} scene
 * @param {import("./api.js").Values} values
 * @param {number} least metres
 */
async function findPlace({ world, extent }, values, least) {
  const { x, y } = await fetchSample(values);
  let span = least;
  for (; span < extent / 8; span *= 3) {
    const middle = { center: `${x},${y}`, span: span / 3, width: 17, layer: "water", range: "fit" };
    const headers = await fetchHeaders("heightmap.r16", { ...world, ...middle });
    if (Number(headers.get("X-Terrain-Min")) === 0) break;
  }
  return { x, y, span };
}

export class Places {
  #menu = find("#places", HTMLDetailsElement);
  #list = find("#places > div", HTMLElement);
  #again = find("#again", HTMLButtonElement);
  #listeners;
  /** @type {Scene | undefined} */
  #scene;
  #last = { kind: "", nth: 0 };
  #searches = 0;

  /**
   * @param {object} listeners
   * @param {() => void} listeners.onOverview
   * @param {(point: Point, span: number) => void} listeners.onFound the span is in extents
   * @param {(remark: string) => void} listeners.onRemark
   */
  constructor(listeners) {
    this.#listeners = listeners;
    onClick("#again", () => this.#choose(this.#last.kind));
    addEventListener("pointerdown", (event) => {
      if (!event.composedPath().includes(this.#menu)) this.#menu.open = false;
    });
    this.#menu.addEventListener("keydown", ({ key }) => key === "Escape" && this.#close());
  }

  #close() {
    if (this.#menu.open) find("#places summary", HTMLElement).focus();
    this.#menu.open = false;
  }

  /** Has any search under way come to nothing. */
  cancel() {
    this.#searches++;
    this.#menu.setAttribute("aria-busy", "false");
  }

  /** @param {Scene | undefined} scene */
  show(scene) {
    const before = this.#scene;
    this.#scene = scene;
    if (JSON.stringify(scene?.world) === JSON.stringify(before?.world)) return;
    this.cancel();
    this.#remember("", 0);
    this.#list.replaceChildren(
      ...["", ...(scene?.traits.places ?? [])].map((kind) => {
        const button = element("button", {}, kind ? (TITLES[kind] ?? titleOf(kind)) : "World");
        button.addEventListener("click", () => this.#choose(kind));
        return button;
      }),
    );
  }

  /**
   * @param {string} kind
   * @param {number} nth
   */
  #remember(kind, nth) {
    this.#last = { kind, nth };
    this.#again.hidden = !kind;
  }

  /** @param {string} kind empty for the whole world */
  #choose(kind) {
    this.#close();
    this.cancel();
    if (kind && this.#scene) return this.visit(this.#scene, kind);
    this.#remember("", 0);
    return this.#listeners.onOverview();
  }

  /**
   * @param {Scene} scene
   * @param {string} center as the API takes it
   * @param {number} [span] metres
   */
  async visit(scene, center, span = Math.min(scene.extent / 3, SPAN)) {
    this.show(scene);
    const isKind = scene.traits.places.includes(center);
    const nth = center === this.#last.kind ? this.#last.nth + 1 : 1;
    const values = { ...scene.world, center, ...(isKind && { nth }) };
    const search = ++this.#searches;
    this.#menu.setAttribute("aria-busy", "true");
    const place = await findPlace(scene, values, span).catch(asProblem);
    if (search !== this.#searches) return;
    this.#menu.setAttribute("aria-busy", "false");
    if (place instanceof Problem) {
      const none = `No such place was found in this world: ${TITLES[center] ?? center}.`;
      return this.#listeners.onRemark(place.parameter === "center" ? none : wordsFor(place));
    }
    this.#remember(isKind ? center : "", nth);
    const point = { x: place.x / scene.extent, y: place.y / scene.extent };
    this.#listeners.onFound(point, place.span / scene.extent);
  }
}
