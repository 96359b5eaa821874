/** The position and the elevation of one spot on a map. */
import { asProblem, fetchElevation } from "./api.js";
import { element } from "./dom.js";
import { metresPerPixel, positionOf } from "./geometry.js";
import { latestOnly } from "./latest.js";
import { grouped, roundFor } from "./numbers.js";

/** @import { Degrees } from "./geometry.js" */
/** @import { Scene } from "./pane.js" */

const FINEST_SPACING = 0.01;

export class Readout {
  #position = element("span", { class: "position" });
  #elevation = element("span", { class: "elevation" });
  #caveat = element("span", { class: "hint" });
  element = element("div", { class: "readout" }, this.#position, this.#elevation, this.#caveat);

  /** Both numbers change together, so they always belong to one spot. */
  show = latestOnly(this.#measure.bind(this));

  /**
   * @param {Scene} scene
   * @param {Degrees} degrees
   * @param {number} zoom
   */
  async #measure({ world, extent, resolved }, degrees, zoom) {
    // At the spacing of the tiles on show, this is the ground that they show.
    const spacing = Math.max(metresPerPixel(Math.round(zoom), extent), FINEST_SPACING);
    const exact = positionOf(degrees, extent);
    const [x, y] = [exact.x, exact.y].map((metres) => roundFor(metres, spacing));
    const elevation = await fetchElevation({ ...world, x, y, spacing }).catch(asProblem);
    this.#position.textContent = `x ${grouped(x)} · y ${grouped(y)}`;
    this.#elevation.textContent =
      typeof elevation === "number" ? `elevation ${grouped(roundFor(elevation, spacing))} m` : "";
    // A lifted picture draws high ground north of where it is.
    this.#caveat.textContent = Number(resolved.lift) > 0 ? "before lift" : "";
  }
}
