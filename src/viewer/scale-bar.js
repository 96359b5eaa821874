/** A scale bar in the world's own metres. MapLibre's would measure the Earth. */
import { element } from "./dom.js";
import { lengthText, roundNumberWithin } from "./numbers.js";

const LONGEST = 150; // pixels

export class ScaleBar {
  element = element("div", { class: "scale-bar", hidden: "" });

  /** @param {number} metresPerPixel */
  show(metresPerPixel) {
    const metres = roundNumberWithin(LONGEST * metresPerPixel);
    this.element.hidden = false;
    this.element.style.width = `${metres / metresPerPixel}px`;
    this.element.textContent = lengthText(metres);
  }
}
