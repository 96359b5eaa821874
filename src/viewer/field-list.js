/** The fields for a set of schemas. They are rebuilt only when it changes, so the focus stays. */
import { element } from "./dom.js";
import { Field } from "./field.js";
import { wordsFor } from "./notice.js";

/** @import { Problem } from "./api.js" */
/** @import { Schemas } from "./catalog.js" */
/** @import { Settings } from "./settings.js" */

export class FieldList {
  element = element("div");
  /** @type {Map<string, Field>} */
  #fields = new Map();
  #builtFor = "";
  #onChange;

  /** @param {(name: string, value: string, isSliding?: boolean) => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
  }

  /**
   * @param {Schemas} schemas
   * @param {Settings} settings
   * @param {Settings} defaults those that differ from the schemas'
   */
  show(schemas, settings, defaults) {
    const wanted = JSON.stringify(schemas);
    if (wanted !== this.#builtFor) this.#build(schemas);
    this.#builtFor = wanted;
    for (const [name, field] of this.#fields) field.show(settings[name], defaults[name]);
  }

  /** @param {Schemas} schemas */
  #build(schemas) {
    this.#fields.clear();
    for (const [name, schema] of Object.entries(schemas)) {
      this.#fields.set(name, new Field(name, schema, this.#onChange.bind(null, name)));
    }
    this.element.replaceChildren(...[...this.#fields.values()].map((field) => field.element));
  }

  /**
   * Shows a problem beside the field at fault.
   * @param {Problem | undefined} problem
   */
  refuse(problem) {
    refuseAmong(this.#fields, problem);
  }
}

/**
 * @param {Map<string, Field>} fields
 * @param {Problem | undefined} problem
 */
export function refuseAmong(fields, problem) {
  for (const [name, field] of fields) {
    field.refuse(problem?.parameter === name ? wordsFor(problem) : "");
  }
}
