/** A picture from /v1/image, with a caption. The last one stays up until the next has come. */
import { element } from "./dom.js";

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
   * @param {Blob} [picture] none to clear it
   * @param {string} [caption]
   */
  show(picture, caption = "") {
    URL.revokeObjectURL(this.#image.src);
    if (picture) this.#image.src = URL.createObjectURL(picture);
    else this.#image.removeAttribute("src");
    this.#caption.textContent = caption;
  }
}
