/** A picture from /v1/image, with a caption. The last one stays up until the next has come. */
import { fetchImage } from "./api.js";
import { element } from "./dom.js";

/** @import { Values } from "./api.js" */

export class Preview {
  #image;
  #caption = element("figcaption", { class: "hint" });

  /** @param {string} description */
  constructor(description) {
    this.#image = element("img", { alt: description });
    this.element = element("figure", { class: "preview" }, this.#image, this.#caption);
  }

  /** @param {boolean} busy */
  setBusy(busy) {
    this.element.setAttribute("aria-busy", String(busy));
  }

  /**
   * @param {Values} values
   * @param {string} caption
   */
  async show(values, caption) {
    const picture = await fetchImage(values);
    URL.revokeObjectURL(this.#image.src);
    this.#image.src = URL.createObjectURL(picture);
    this.#caption.textContent = caption;
  }
}
