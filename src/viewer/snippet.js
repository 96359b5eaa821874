/** Text to take away, with a button that copies it. */
import { urlOf } from "./api.js";
import { element, newId } from "./dom.js";

/** @import { Values } from "./api.js" */

/** @param {string} text */
function shellQuoted(text) {
  return `'${text.replaceAll("'", "'\\''")}'`;
}

/**
 * A command for any POSIX shell.
 * @param {string} path
 * @param {Values} values
 * @param {string} file
 */
export function curlLine(path, values, file) {
  const [url, body, output] = [urlOf(path), JSON.stringify(values), file].map(shellQuoted);
  return `curl --fail ${url} -d ${body} -o ${output}`;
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
