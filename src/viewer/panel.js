/** The controls for one map's settings, all built from the catalog. */
import { element } from "./dom.js";
import { choiceField, Field } from "./field.js";
import { FieldList, refuseAmong } from "./field-list.js";
import {
  presetOf,
  settingsFrom,
  styleSchemas,
  viewSchemas,
  withAlgorithm,
  withValue,
  worldSchemas,
} from "./settings.js";

/** @import { Problem } from "./api.js" */
/** @import { Catalog, Schemas, Settings } from "./settings.js" */

const NO_PRESET = "(custom)";

export class Panel {
  #catalog;
  #onChange;
  /** @type {Settings} */
  #settings = {};
  #preset;
  #algorithm;
  #seed;
  #style;
  #world = new FieldList((name, value) => this.#set(name, value));
  #look = new FieldList((name, value) => this.#set(name, value));

  /**
   * @param {HTMLElement} container
   * @param {Catalog} catalog
   * @param {(settings: Settings) => void} onChange
   */
  constructor(container, catalog, onChange) {
    this.#catalog = catalog;
    this.#onChange = onChange;
    this.#preset = this.#presetField();
    this.#seed = this.#seedField();
    this.#algorithm = choiceField("algorithm", Object.keys(catalog.algorithms), (algorithm) =>
      onChange(withAlgorithm(catalog, this.#settings, algorithm)),
    );
    this.#style = choiceField("style", Object.keys(catalog.styles), (style) =>
      onChange(settingsFrom(catalog, { ...this.#settings, style })),
    );
    container.append(
      ...[this.#preset, this.#algorithm, this.#seed, this.#style].map((field) => field.element),
      element("h2", {}, "Terrain"),
      this.#world.element,
      element("h2", {}, "Look"),
      this.#look.element,
    );
  }

  #presetField() {
    const { presets } = this.#catalog;
    const field = choiceField("preset", [NO_PRESET, ...Object.keys(presets)], (name) => {
      if (name !== NO_PRESET) this.#onChange(settingsFrom(this.#catalog, presets[name].parameters));
    });
    field.element.hidden = Object.keys(presets).length === 0;
    return field;
  }

  #seedField() {
    const { seed } = Object.values(this.#catalog.algorithms)[0].parameters;
    const field = new Field("seed", seed, (value) => this.#set("seed", value));
    const label = "Random seed";
    const dice = element("button", { class: "dice", "aria-label": label, title: label }, "⚄");
    dice.addEventListener("click", () => this.#set("seed", `${Math.floor(Math.random() * 1e6)}`));
    field.addButton(dice);
    return field;
  }

  /**
   * @param {string} name
   * @param {string} value
   */
  #set(name, value) {
    this.#onChange(withValue(this.#settings, name, value));
  }

  /**
   * @param {Settings} settings
   * @param {Settings} resolved the values in force when the server last accepted any
   * @param {boolean} solid whether the map is 3D, where there is no lift
   */
  show(settings, resolved, solid) {
    this.#settings = settings;
    this.#showChoices();
    this.#seed.show(settings.seed);

    const world = { ...worldSchemas(this.#catalog, settings) };
    delete world.seed;
    const look = { ...styleSchemas(this.#catalog, settings), ...viewSchemas(this.#catalog, "map") };
    if (solid) delete look.lift;
    this.#world.show(ownFirst(world, this.#catalog), settings, resolved);
    this.#look.show(look, settings, resolved);
  }

  #showChoices() {
    const { presets, algorithms, styles } = this.#catalog;
    const { algorithm, style } = this.#settings;
    const preset = presetOf(this.#catalog, this.#settings) ?? NO_PRESET;
    this.#preset.show(preset);
    this.#preset.describe(presets[preset]?.description ?? "Your own settings.");
    this.#algorithm.show(algorithm);
    this.#algorithm.describe(algorithms[algorithm]?.description ?? "");
    this.#style.show(style);
    this.#style.describe(styles[style]?.description ?? "");
  }

  /**
   * Shows a problem beside the control at fault, and returns whether there is one.
   * @param {Problem | undefined} problem
   */
  refuse(problem) {
    const fixed = { algorithm: this.#algorithm, seed: this.#seed, style: this.#style };
    return [
      refuseAmong(new Map(Object.entries(fixed)), problem),
      this.#world.refuse(problem),
      this.#look.refuse(problem),
    ].includes(true);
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
