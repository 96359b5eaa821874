/** The tab that downloads the area in view for a game engine or a GIS. */
import { asProblem, fetchFacts, Problem, urlOf } from "./api.js";
import { element } from "./dom.js";
import { choiceField } from "./field.js";
import { FieldList } from "./field-list.js";
import { latestOnly } from "./latest.js";
import { lengthText } from "./numbers.js";
import { Preview } from "./preview.js";
import { curlLine, Snippet } from "./snippet.js";
import { squareWindow, wholeWindow } from "./spot.js";
import { TARGETS, USUAL_SIZE } from "./targets.js";

/** @import { Spot } from "./spot.js" */
/** @import { Heightmap } from "./targets.js" */

const PREVIEW_SIZE = 512;

/** @typedef {{spot: Spot, program: string, size: number}} Order */

/**
 * @param {Order} order
 * @param {number} size
 */
function windowFor({ spot, program }, size) {
  return (TARGETS[program].square ? squareWindow : wholeWindow)(spot, size);
}

/**
 * Finds the area's own range and widens it to whole metres, which are easy to type.
 * @param {Order} order
 * @returns {Promise<Heightmap>}
 */
async function survey(order) {
  const area = windowFor(order, order.size);
  const facts = await fetchFacts({ ...order.spot.world, ...area, range: "fit" });
  const min = Math.floor(facts.min);
  const max = Math.max(Math.ceil(facts.max), min + 1);
  return { ...area, spacing: area.span / (area.width - 1), min, max };
}

export class HeightmapTab {
  /** @type {Order | undefined} */
  #order;
  #program = choiceField("program", Object.keys(TARGETS), (program) =>
    this.#change({ program, size: TARGETS[program].sizes[USUAL_SIZE] }),
  );
  #size = new FieldList((_, size) => this.#change({ size: Number(size) }));
  #preview = new Preview("The area of the heightmap");
  #numbers = element("dl", { class: "numbers" });
  #refusal = element("p", { class: "refusal", role: "alert" });
  #link = element("a", { class: "button primary" }, "Download");
  #curl = new Snippet("curl", "The same file from a shell.");
  #prepare = latestOnly(this.#load.bind(this), (busy) => this.#preview.setBusy(busy));

  constructor() {
    const controls = element("div", {}, this.#program.element, this.#size.element);
    controls.append(this.#numbers, this.#refusal, this.#link);
    this.#preview.element.classList.add("square");
    const columns = element("div", { class: "columns" }, this.#preview.element, controls);
    this.element = element("div", {}, columns, this.#curl.element);
  }

  /** @param {Spot} spot */
  show(spot) {
    const [[program, { sizes }]] = Object.entries(TARGETS);
    this.#order ??= { spot, program, size: sizes[USUAL_SIZE] };
    this.#change({ spot });
  }

  /** @param {Partial<Order>} changes */
  #change(changes) {
    if (!this.#order) return;
    this.#order = { ...this.#order, ...changes };
    const { program, size } = this.#order;
    const { steps, sizes } = TARGETS[program];
    this.#program.show(program);
    this.#program.describe(steps);
    const schema = { type: "integer", enum: sizes, description: "Samples along the longer side." };
    this.#size.show({ size: schema }, { size: String(size) }, {});

    this.#link.removeAttribute("href");
    this.#numbers.replaceChildren();
    this.#refusal.textContent = "";
    this.#curl.show("");
    this.#prepare(this.#order);
  }

  /** @param {Order} order */
  async #load(order) {
    const heightmap = await this.#showArea(order)
      .then(() => survey(order))
      .catch(asProblem);
    if (order !== this.#order) return;
    if (heightmap instanceof Problem) this.#refusal.textContent = heightmap.message;
    else this.#offer(order, heightmap);
  }

  /** @param {Order} order */
  #showArea(order) {
    const { settings, across, down } = order.spot;
    const area = windowFor(order, PREVIEW_SIZE);
    const caption = TARGETS[order.program].square
      ? `The square in the middle of the map, ${lengthText(area.span)} a side.`
      : `The area of the map, ${lengthText(across)} by ${lengthText(down)}.`;
    return this.#preview.show({ ...settings, ...area, lift: 0 }, caption);
  }

  /**
   * @param {Order} order
   * @param {Heightmap} heightmap
   */
  #offer(order, heightmap) {
    const { extension, numbers, values } = TARGETS[order.program];
    for (const [name, value] of Object.entries(numbers(heightmap))) {
      this.#numbers.append(element("dt", {}, name), element("dd", {}, String(value)));
    }
    const range = `${heightmap.min},${heightmap.max}`;
    const request = { ...order.spot.world, ...windowFor(order, order.size), range, ...values };
    const path = `heightmap.${extension}`;
    this.#link.href = urlOf(path, request);
    this.#link.download = `terrain-${heightmap.width}x${heightmap.height}.${extension}`;
    this.#curl.show(curlLine(path, request, this.#link.download));
  }
}
