/** The brushes, their size, and saving and loading. The kinds of brush come from the catalog. */
import { asProblem, Problem } from "./api.js";
import { allSchemas } from "./catalog.js";
import { element, find, onClick } from "./dom.js";
import { wordsFor } from "./notice.js";
import { readPainting } from "./painting.js";
import { revisionOf, typed } from "./settings.js";
import { titleOf } from "./text.js";

/** @import { Values } from "./api.js" */
/** @import { Catalog } from "./catalog.js" */
/** @import { Brush } from "./painting.js" */
/** @import { Settings } from "./settings.js" */

const MOVE = "move";
const FIRST = ["land", "sea", "mountains", "lake", "river"];

/** @type {Record<string, string>} */
const HINTS = {
  [MOVE]: "Drag to move the map.",
  river: "Drag from the river's source, downhill.",
  flat: "Drag to level some ground to build on.",
};

/** @param {Catalog} catalog */
function kindsIn(catalog) {
  const { guide } = Object.values(catalog.algorithms).find((one) => one.guide)?.parameters ?? {};
  const kinds = guide?.items?.properties.kind.enum?.map(String) ?? [];
  return [...new Set([...FIRST, ...kinds, MOVE])];
}

export class PaintBar {
  #catalog;
  #listeners;
  #bar = find("#paint-bar", HTMLElement);
  #size = find("#brush-size", HTMLInputElement);
  /** @type {Settings} */
  #settings = {};

  /**
   * @param {Catalog} catalog
   * @param {object} listeners
   * @param {() => void} listeners.onSlate
   * @param {() => void} listeners.onBrush
   * @param {(values: Values) => void} listeners.onLoad
   * @param {(remark: string) => void} listeners.onRemark
   */
  constructor(catalog, listeners) {
    this.#catalog = catalog;
    this.#listeners = listeners;
    const brushes = kindsIn(catalog).map((kind, i) => {
      const radio = element("input", { type: "radio", name: "brush", value: kind });
      radio.checked = i === 0;
      return element("label", { "data-kind": kind }, radio, titleOf(kind));
    });
    find("#brushes", HTMLElement).append(...brushes);
    this.#size.valueAsNumber = Math.min(innerWidth, innerHeight) / 16;
    this.#bar.addEventListener("input", listeners.onBrush);
    const file = find("#painting-file", HTMLInputElement);
    file.addEventListener("change", () => this.#load(file));
    onClick("#slate", listeners.onSlate);
    onClick("#save", () => this.#save());
    onClick("#load", () => file.click());
  }

  get #kind() {
    return find("#brushes :checked", HTMLInputElement).value;
  }

  /** @returns {Brush | undefined} */
  get brush() {
    if (this.#bar.hidden || this.#kind === MOVE) return undefined;
    return { kind: this.#kind, size: this.#size.valueAsNumber };
  }

  /**
   * @param {boolean} isOpen
   * @param {Settings} settings
   */
  show(isOpen, settings) {
    this.#settings = settings;
    this.#bar.hidden = !isOpen;
    find("#paint-hint", HTMLElement).textContent = this.#hint();
  }

  #hint() {
    const { algorithm, guide } = this.#settings;
    if (!this.#catalog.algorithms[algorithm]?.guide) {
      return `A world of ${algorithm} cannot be painted. Start from a clean slate.`;
    }
    if (!guide) return "Drag on the map to paint, or start an island from a clean slate.";
    return HINTS[this.#kind] ?? `Drag on the map to paint ${this.#kind}.`;
  }

  #save() {
    const [catalog, settings] = [this.#catalog, this.#settings];
    const revision = revisionOf(catalog, settings);
    const text = JSON.stringify({ ...typed(settings, allSchemas(catalog, settings)), revision });
    const lines = `${text.replaceAll('{"kind":', '\n  {"kind":')}\n`;
    const href = `data:application/json,${encodeURIComponent(lines)}`;
    element("a", { href, download: "world.json" }).click();
  }

  /** @param {HTMLInputElement} input */
  async #load(input) {
    const [file] = input.files ?? [];
    if (!file) return;
    const values = await readPainting(file, this.#settings).catch(asProblem);
    input.value = ""; // or the same file, chosen again, would be no change
    if (values instanceof Problem) this.#listeners.onRemark(wordsFor(values));
    else this.#listeners.onLoad(values);
  }
}
