/** The controls for one map's settings, all built from the catalog. */
import { lookSchemas, without, worldSchemas } from "./catalog.js";
import { element, find } from "./dom.js";
import { choiceField, Field } from "./field.js";
import { FieldList, refuseAmong } from "./field-list.js";
import { isLevel } from "./scene.js";
import { presetOf, settingsFrom, withAlgorithm, withValue } from "./settings.js";

/** @import { State } from "./address.js" */
/** @import { Problem } from "./api.js" */
/** @import { Catalog, Schemas } from "./catalog.js" */
/** @import { Settings } from "./settings.js" */

const NO_PRESET = "(custom)";

export class Panel {
  #catalog;
  #listeners;
  /** @type {Settings} */
  #settings = {};
  #preset;
  #algorithm;
  #seed;
  #style;
  #world = new FieldList(this.#set.bind(this));
  #look = new FieldList(this.#set.bind(this));
  #overlays = [...find("#overlays", HTMLElement).querySelectorAll("input")];

  /**
   * @param {Catalog} catalog
   * @param {object} listeners
   * @param {(settings: Settings, gesture?: string) => void} listeners.onEdit
   * @param {(name: string) => void} listeners.onPreset
   * @param {(changes: Partial<State>) => void} listeners.onChange
   */
  constructor(catalog, listeners) {
    this.#catalog = catalog;
    this.#listeners = listeners;
    this.#preset = this.#presetField();
    this.#seed = this.#seedField();
    this.#algorithm = choiceField("algorithm", Object.keys(catalog.algorithms), (algorithm) =>
      listeners.onEdit(withAlgorithm(catalog, this.#settings, algorithm)),
    );
    this.#style = choiceField("style", Object.keys(catalog.styles), (style) =>
      listeners.onEdit(settingsFrom(catalog, { ...this.#settings, style })),
    );
    const choices = [this.#preset, this.#algorithm, this.#seed, this.#style];
    find("#choices", HTMLElement).append(...choices.map((field) => field.element));
    find("#terrain", HTMLElement).append(this.#world.element);
    find("#look", HTMLElement).append(this.#look.element);
    find("#sides", HTMLElement).addEventListener("change", () => {
      listeners.onChange({ editing: Number(find("#sides :checked", HTMLInputElement).value) });
    });
    find("#overlays", HTMLElement).addEventListener("change", () => {
      const checked = this.#overlays.filter((box) => box.checked);
      listeners.onChange({ overlays: checked.map((box) => box.value) });
    });
  }

  #presetField() {
    const names = Object.keys(this.#catalog.presets);
    const field = choiceField("preset", [NO_PRESET, ...names], (name) => {
      if (name === NO_PRESET) this.#showChoices();
      else this.#listeners.onPreset(name);
    });
    field.element.hidden = names.length === 0;
    return field;
  }

  #seedField() {
    const { seed } = Object.values(this.#catalog.algorithms)[0].parameters;
    const field = new Field("seed", seed, (value) => this.#set("seed", value));
    const label = "Random seed";
    const dice = element("button", { class: "icon", "aria-label": label, title: label }, "⚄");
    dice.addEventListener("click", () => this.#set("seed", `${Math.floor(Math.random() * 1e6)}`));
    field.addButton(dice);
    return field;
  }

  /**
   * @param {string} name
   * @param {string} value
   * @param {boolean} [isSliding]
   */
  #set(name, value, isSliding) {
    this.#listeners.onEdit(withValue(this.#settings, name, value), isSliding ? name : undefined);
  }

  /**
   * @param {State} state
   * @param {Settings} resolved the values in force when the server last accepted any
   * @param {Problem | undefined} problem to show beside the control at fault
   */
  show(state, resolved, problem) {
    const [catalog, settings] = [this.#catalog, state.sides[state.editing]];
    this.#settings = settings;
    this.#showChoices();
    this.#showSwitches(state);
    this.#seed.show(settings.seed);
    // A guide is painted, and a base is a file.
    const world = without(worldSchemas(catalog, settings), "seed", "guide", "base", "base_range");
    const look = lookSchemas(catalog, settings);
    const lift = isLevel(catalog, state, settings) ? ["lift"] : [];
    this.#world.show(ownFirst(world, catalog), settings, resolved);
    this.#look.show(without(look, ...lift), settings, resolved);
    refuseAmong(new Map([["seed", this.#seed]]), problem);
    this.#world.refuse(problem);
    this.#look.refuse(problem);
  }

  #showChoices() {
    const { presets, algorithms, styles } = this.#catalog;
    const { algorithm, style } = this.#settings;
    const preset = presetOf(this.#catalog, this.#settings) ?? NO_PRESET;
    this.#preset.show(preset);
    this.#preset.describe(presets[preset]?.description ?? "Worlds to start from.");
    this.#algorithm.show(algorithm);
    this.#algorithm.describe(algorithms[algorithm]?.description ?? "");
    this.#style.show(style);
    this.#style.describe(styles[style]?.description ?? "");
  }

  /** @param {State} state */
  #showSwitches({ sides, editing, overlays }) {
    find("#sides", HTMLElement).hidden = sides.length === 1;
    find(`#sides [value="${editing}"]`, HTMLInputElement).checked = true;
    const hasRivers = sides.some(({ algorithm }) => this.#catalog.algorithms[algorithm]?.rivers);
    for (const box of this.#overlays) {
      box.disabled = box.value === "rivers" && !hasRivers;
      box.checked = overlays.includes(box.value) && !box.disabled;
    }
  }
}

/**
 * Puts what gives an algorithm its character before what every algorithm has.
 * @param {Schemas} schemas
 * @param {Catalog} catalog
 */
function ownFirst(schemas, catalog) {
  const algorithms = Object.values(catalog.algorithms);
  const rank = (/** @type {string} */ name) =>
    Number(algorithms.every(({ parameters }) => name in parameters));
  return Object.fromEntries(Object.entries(schemas).sort(([a], [b]) => rank(a) - rank(b)));
}
