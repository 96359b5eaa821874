/**
 * A file to download, and the curl line for it. Both follow the controls at once, so a click that
 * ends some typing gets what was typed. They are withdrawn if the server then refuses the file.
 */
import { urlOf } from "./api.js";
import { element } from "./dom.js";
import { curlLine, Snippet } from "./snippet.js";

/** @import { Values } from "./api.js" */

export class Offer {
  #link = element("a", { class: "button primary" }, "Download");
  #refusal = element("p", { class: "refusal", role: "alert" });
  #curl = new Snippet("curl", "The same from a shell.");
  #isChecked = false;
  #isWanted = false;

  action = element("div", { class: "offer" }, this.#refusal, this.#link);
  snippet = this.#curl.element;

  constructor() {
    this.#link.addEventListener("click", (event) => {
      this.#isWanted = !this.#isChecked;
      if (this.#isWanted) event.preventDefault();
    });
  }

  /**
   * @param {string} path
   * @param {Values} values
   * @param {string} name
   */
  propose(path, values, name) {
    this.#isChecked = this.#isWanted = false;
    this.#refusal.textContent = "";
    this.#link.href = urlOf(path, values);
    this.#link.download = name;
    this.#curl.show(curlLine(path, values, name));
  }

  /** The server will serve it. A click that came too early for that is made again. */
  confirm() {
    this.#isChecked = true;
    if (this.#isWanted) this.#link.click();
  }

  /** @param {string} [reason] */
  withdraw(reason = "") {
    this.#refusal.textContent = reason;
    this.#link.removeAttribute("href");
    this.#curl.show("");
  }
}
