/** The tab that draws the spot in one of the server's 3D views. */
import { asProblem, urlOf } from "./api.js";
import { element } from "./dom.js";
import { choiceField } from "./field.js";
import { FieldList } from "./field-list.js";
import { latestOnly } from "./latest.js";
import { clamp, roundFor, significant } from "./numbers.js";
import { Preview } from "./preview.js";
import { describedBy, typed, viewSchemas, withValue } from "./settings.js";
import { curlLine, Snippet } from "./snippet.js";

/** @import { Values } from "./api.js" */
/** @import { Catalog, Schemas, Settings } from "./settings.js" */
/** @import { Spot } from "./spot.js" */

/** @typedef {{spot: Spot, view: string, settings: Settings}} Order */

const SIZE = { width: 1280, height: 720 };

/** A camera's place, as shares of the width of the area in view. */
const STAND_BACK = 0.4;
const STAND_ABOVE = 0.1;

/**
 * The view's values that make it face as the map does.
 * @param {Spot} spot
 * @param {Schemas} schemas
 * @returns {Settings}
 */
function startingSettings({ settings, across, bearing }, schemas) {
  const { minimum = 0, maximum = Infinity } = schemas.altitude ?? {};
  const altitude = clamp(significant(across * STAND_ABOVE, 2), minimum, maximum);
  /** @type {Values} */
  const turn = bearing === 0 ? {} : { rotate: bearing, heading: bearing };
  const values = describedBy({ ...settings, ...turn, altitude }, schemas);
  return Object.fromEntries(Object.entries(values).map(([name, value]) => [name, String(value)]));
}

/**
 * A camera stands back from the spot, to have it in front. Other views show it as a window.
 * @param {Order} order
 * @returns {Values}
 */
function placeFor({ spot: { x, y, across }, view, settings }) {
  if (view !== "camera") return { center: `${x},${y}`, span: across };
  const heading = ((Number(settings.heading) || 0) * Math.PI) / 180;
  const back = across * STAND_BACK;
  const eye = [x - back * Math.sin(heading), y + back * Math.cos(heading)];
  return { center: eye.map((metres) => roundFor(metres, across / 1000)).join(",") };
}

export class PictureTab {
  #catalog;
  #views;
  #view;
  /** @type {Order | undefined} */
  #order;
  #fields = new FieldList((name, value) => this.#set(name, value));
  #preview = new Preview("The spot in 3D");
  #refusal = element("p", { class: "refusal", role: "alert" });
  #link = element("a", { class: "button primary" }, "Download");
  #curl = new Snippet("curl", "The same picture from a shell.");
  #draw = latestOnly(this.#load.bind(this), (busy) => this.#preview.setBusy(busy));

  /** @param {Catalog} catalog */
  constructor(catalog) {
    this.#catalog = catalog;
    this.#views = Object.keys(catalog.views).filter((view) => view !== "map");
    this.#view = choiceField("view", this.#views, (view) => {
      if (this.#order) this.#start(this.#order.spot, view);
    });
    const result = element("div", {}, this.#preview.element, this.#refusal);
    result.append(this.#link, this.#curl.element);
    const controls = element("div", {}, this.#view.element, this.#fields.element);
    this.element = element("div", { class: "columns" }, result, controls);
  }

  /** @param {Spot} spot */
  show(spot) {
    if (spot !== this.#order?.spot) this.#start(spot, this.#order?.view ?? this.#views[0]);
  }

  /**
   * @param {Spot} spot
   * @param {string} view
   */
  #start(spot, view) {
    this.#view.show(view);
    this.#view.describe(this.#catalog.views[view].description);
    this.#place({ spot, view, settings: startingSettings(spot, viewSchemas(this.#catalog, view)) });
  }

  /**
   * @param {string} name
   * @param {string} value
   */
  #set(name, value) {
    if (!this.#order) return;
    this.#place({ ...this.#order, settings: withValue(this.#order.settings, name, value) });
  }

  /** @param {Order} order */
  #place(order) {
    this.#order = order;
    const schemas = viewSchemas(this.#catalog, order.view);
    const derived = Object.keys(schemas).filter((name) => schemas[name].derived);
    const defaults = Object.fromEntries(derived.map((name) => [name, "derived"]));
    this.#fields.show(schemas, order.settings, defaults);
    this.#link.removeAttribute("href");
    this.#draw(order);
  }

  /** @param {Order} order */
  #requestFor(order) {
    const { spot, view, settings } = order;
    const ofMap = viewSchemas(this.#catalog, "map");
    const look = Object.entries(spot.settings).filter(([name]) => !(name in ofMap));
    const own = typed(settings, viewSchemas(this.#catalog, view));
    return { ...Object.fromEntries(look), view, ...own, ...placeFor(order), ...SIZE };
  }

  /** @param {Order} order */
  async #load(order) {
    const request = this.#requestFor(order);
    const caption = `${SIZE.width} × ${SIZE.height}, drawn by the server.`;
    const problem = (await this.#preview.show(request, caption).catch(asProblem)) ?? undefined;
    if (order !== this.#order) return;
    this.#refusal.textContent = this.#fields.refuse(problem) ? "" : (problem?.message ?? "");
    if (problem) return this.#curl.show("");
    this.#link.href = urlOf("image.png", request);
    this.#link.download = `terrain-${order.view}.png`;
    this.#curl.show(curlLine("image.png", request, this.#link.download));
  }
}
