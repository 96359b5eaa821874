/** Text to take away, with a button that copies it. */
import { urlOf } from "./api.js";
import { element, newId } from "./dom.js";
import { shellWord } from "./text.js";

/** @import { Values } from "./api.js" */

/**
 * @param {string} path
 * @param {Values} values
 * @param {string} file
 */
export function curlLine(path, values, file) {
  const words = ["curl", "--fail", urlOf(path), "-d", JSON.stringify(values), "-o", file];
  return words.map(shellWord).join(" ");
}

export class Snippet {
  #text = element("textarea", { id: newId(), readonly: "", rows: 2, spellcheck: "false" });
  #button = element("button", { "aria-live": "polite" }, "Copy");

  /**
   * @param {string} title
   * @param {string} hint
   * @param {string} [text]
   */
  constructor(title, hint, text = "") {
    const label = element("label", { for: this.#text.id }, title);
    const heading = element("p", {}, label, element("span", { class: "hint" }, hint));
    this.element = element("div", { class: "snippet" }, heading, this.#text, this.#button);
    this.#button.addEventListener("click", () => this.#copy());
    this.#button.addEventListener("blur", () => (this.#button.textContent = "Copy"));
    this.show(text);
  }

  /** @param {string} text */
  show(text) {
    this.#text.value = text;
    this.#button.disabled = text === "";
  }

  /** Browsers keep the clipboard from pages on plain HTTP, apart from localhost. */
  async #copy() {
    try {
      await navigator.clipboard.writeText(this.#text.value);
      this.#button.textContent = "Copied";
    } catch {
      this.#text.focus();
      this.#text.select();
      this.#button.textContent = "Press Ctrl+C";
    }
  }
}
