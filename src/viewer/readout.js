/** What is at one spot on a map: its position, height, water and biome. */
import { asProblem, fetchSample, Problem } from "./api.js";
import { element } from "./dom.js";
import { FINEST_SPACING, pixelsPerExtent } from "./geometry.js";
import { latestOnly } from "./latest.js";
import { grouped, roundFor, significant } from "./numbers.js";
import { spoken } from "./text.js";

/** @import { Catalog } from "./catalog.js" */
/** @import { Point } from "./geometry.js" */
/** @import { Scene } from "./scene.js" */

export class Readout {
  element = element("div", { class: "readout" });
  #biomes;

  /** All of it changes together, so it always belongs to one spot. */
  show = latestOnly(this.#measure.bind(this));

  /** @param {Catalog} catalog */
  constructor(catalog) {
    this.#biomes = catalog.layers.biome.classes ?? [];
  }

  /**
   * @param {Scene} scene
   * @param {Point | undefined} point none where there is no ground
   * @param {number} zoom
   */
  async #measure({ world, extent, resolved }, point, zoom) {
    if (!point) return this.element.replaceChildren();
    // At the spacing of the tiles on show, this is the ground that they show.
    const spacing = Math.max(extent / pixelsPerExtent(Math.round(zoom)), FINEST_SPACING);
    const [x, y] = [point.x, point.y].map((along) => roundFor(along * extent, spacing));
    const layer = "elevation,water,biome";
    const sample = await fetchSample({ ...world, x, y, spacing, layer }).catch(asProblem);
    if (sample instanceof Problem) return this.element.replaceChildren();
    const depth = sample.water < 10 ? significant(sample.water, 2) : Math.round(sample.water);
    const parts = {
      elevation: `elevation ${grouped(roundFor(sample.elevation, spacing))} m`,
      depth: depth > 0 ? `${grouped(depth)} m deep` : "",
      biome: spoken(this.#biomes[sample.biome] ?? ""),
      position: `x ${grouped(x)} · y ${grouped(y)}`,
      // A lifted picture draws high ground north of where it is.
      hint: Number(resolved.lift) > 0 ? "before lift" : "",
    };
    const shown = Object.entries(parts).filter(([, text]) => text);
    this.element.replaceChildren(...shown.map(([name, t]) => element("span", { class: name }, t)));
  }
}
