/** The control for one parameter, chosen from its schema, with room for the server's refusal. */
import { element, newId } from "./dom.js";
import { roundFor } from "./numbers.js";
import { Slider } from "./slider.js";
import { titleOf } from "./text.js";

/** @import { Schema } from "./catalog.js" */

/** @typedef {(value: string, isSliding?: boolean) => void} OnChange is given "" for the default */

/** @param {Schema} schema */
function inputFor(schema) {
  const choices = schema.type === "boolean" ? ["false", "true"] : schema.enum;
  if (!choices) return element("input", { type: "text", autocomplete: "off", spellcheck: "false" });
  return element("select", {}, ...choices.map((choice) => new Option(String(choice))));
}

export class Field {
  #schema;
  #input;
  #row;
  #hint;
  #refusal = element("p", { class: "refusal", id: newId() });
  /** @type {{slider: Slider, reset: HTMLButtonElement} | undefined} */
  #numeric;

  /**
   * @param {string} name
   * @param {Schema} schema
   * @param {OnChange} onChange
   */
  constructor(name, schema, onChange) {
    this.#schema = schema;
    this.#hint = element("p", { class: "hint", id: newId() }, schema.description);
    this.#input = inputFor(schema);
    this.#input.id = newId();
    this.#input.setAttribute("aria-describedby", `${this.#hint.id} ${this.#refusal.id}`);
    this.#input.addEventListener("input", () => this.#setTyping(!("options" in this.#input)));
    this.#input.addEventListener("blur", () => this.#setTyping(false));
    this.#input.addEventListener("change", () => {
      this.#setTyping(false);
      onChange(this.#input.value);
    });

    const label = element("label", { for: this.#input.id, title: name }, titleOf(name));
    this.#row = element("div", { class: "row" }, label, this.#input);
    this.element = element("div", { class: "field", "data-name": name });
    this.element.append(this.#row, this.#hint, this.#refusal);
    if (schema.minimum !== undefined && !schema.enum) this.#addSlider(titleOf(name), onChange);
  }

  /** @param {boolean} isTyping */
  #setTyping(isTyping) {
    this.#input.toggleAttribute("data-typing", isTyping);
  }

  /**
   * @param {string} title
   * @param {OnChange} onChange
   */
  #addSlider(title, onChange) {
    const slider = new Slider(this.#schema, (value) => onChange(value, true));
    slider.element.setAttribute("aria-label", title);
    slider.element.setAttribute("aria-describedby", this.#hint.id);
    const reset = element("button", { class: "quiet", "aria-label": `Reset ${title}` }, "↺");
    reset.addEventListener("click", () => {
      slider.element.focus(); // since the button is about to be hidden
      onChange("");
    });
    this.#input.classList.add("number");
    this.#input.before(reset);
    this.#row.after(slider.element);
    this.#numeric = { slider, reset };
  }

  /** @param {HTMLButtonElement} button */
  addButton(button) {
    this.#row.append(button);
  }

  /**
   * @param {string | undefined} value what the user set
   * @param {string} [usual] the default, where it depends on other values
   */
  show(value, usual = String(this.#schema.default ?? "")) {
    if (this.#input instanceof HTMLSelectElement) {
      this.#input.value = value ?? usual;
      // The server reads other spellings too, such as 1 for true.
      if (this.#input.selectedIndex < 0) this.#input.value = usual;
      return;
    }
    // A reply that arrives while someone types must not undo the typing.
    if (!this.#input.hasAttribute("data-typing")) this.#input.value = value ?? "";
    const isLong = this.#numeric && usual.length > 9;
    this.#input.placeholder = isLong ? String(roundFor(Number(usual), Number(usual) / 1e4)) : usual;
    if (!this.#numeric) return;
    this.#numeric.slider.show(value ?? usual);
    this.#numeric.reset.hidden = value === undefined;
  }

  /** @param {string} text */
  describe(text) {
    this.#hint.textContent = text;
  }

  /** @param {string} message empty if the value is accepted */
  refuse(message) {
    this.#refusal.textContent = message;
  }
}

/**
 * A field that chooses among names.
 * @param {string} name
 * @param {(string | number)[]} choices
 * @param {(value: string) => void} onChange
 */
export function choiceField(name, choices, onChange) {
  return new Field(name, { type: "string", enum: choices, description: "" }, onChange);
}
