/** The tab that draws the spot in one of the server's 3D views, in the shape of the map. */
import { asProblem, fetchImage, Problem } from "./api.js";
import { describedBy, viewSchemas, without } from "./catalog.js";
import { element } from "./dom.js";
import { choiceField } from "./field.js";
import { FieldList } from "./field-list.js";
import { eyeFor } from "./framing.js";
import { latestOnly } from "./latest.js";
import { wordsFor } from "./notice.js";
import { Offer } from "./offer.js";
import { Preview } from "./preview.js";
import { textsOf, typed, withValue } from "./settings.js";
import { pictureArea, wholeArea } from "./spot.js";

/** @import { Values } from "./api.js" */
/** @import { Catalog } from "./catalog.js" */
/** @import { Settings } from "./settings.js" */
/** @import { Spot } from "./spot.js" */

const SIZE = 1280;

export class PictureTab {
  #catalog;
  #view;
  /** @type {Spot | undefined} */
  #spot;
  /** @type {Record<string, Settings>} what the user has set for each view, at any spot */
  #settings = {};
  /** @type {Values | undefined} the request that frames the spot, once that is known */
  #framed;
  /** @type {Values | undefined} and with the user's values */
  #request;
  #choice;
  #fields = new FieldList((name, value) => this.#set(name, value));
  #preview = new Preview("The spot in 3D");
  #offer = new Offer();
  #refresh = latestOnly(this.#load.bind(this), (busy) => this.#preview.setBusy(busy));

  /** @param {Catalog} catalog */
  constructor(catalog) {
    this.#catalog = catalog;
    const views = Object.keys(without(catalog.views, "map"));
    this.#view = views[0];
    this.#choice = choiceField("view", views, (view) => {
      this.#view = view;
      this.#start();
    });
    const controls = element("div", {}, this.#choice.element, this.#fields.element);
    const result = element("div", { class: "result" }, this.#preview.element, this.#offer.action);
    const columns = element("div", { class: "columns" }, result, controls);
    this.element = element("div", {}, columns, this.#offer.snippet);
  }

  get #schemas() {
    return viewSchemas(this.#catalog, this.#view);
  }

  /** @param {Spot} spot */
  show(spot) {
    if (spot === this.#spot) return;
    this.#spot = spot;
    this.#start();
  }

  #start() {
    this.#framed = undefined;
    this.#choice.show(this.#view);
    this.#choice.describe(this.#catalog.views[this.#view].description);
    this.#preview.show();
    this.#showOrder();
    this.#refresh();
  }

  /**
   * @param {string} name
   * @param {string} value
   */
  #set(name, value) {
    this.#settings[this.#view] = withValue(this.#settings[this.#view] ?? {}, name, value);
    this.#showOrder();
    this.#refresh();
  }

  #showOrder() {
    const [schemas, settings] = [this.#schemas, this.#settings[this.#view] ?? {}];
    const derived = Object.keys(schemas).filter((name) => schemas[name].derived);
    const usual = Object.fromEntries(derived.map((name) => [name, "derived"]));
    this.#fields.show(schemas, settings, textsOf({ ...usual, ...this.#framed }));
    this.#request = this.#framed && { ...this.#framed, ...typed(settings, schemas) };
    if (this.#request) this.#offer.propose("image.png", this.#request, `terrain-${this.#view}.png`);
    else this.#offer.withdraw();
  }

  /**
   * A camera stands back from the spot, to have it in front. Other views show it as a window.
   * @param {Spot} spot
   * @returns {Promise<Values>}
   */
  async #frame(spot) {
    const [view, schemas] = [this.#view, this.#schemas];
    const look = { ...without(spot.values, "lift"), view };
    if (view === "camera") {
      const { width, height } = wholeArea(spot, SIZE);
      return { ...look, ...(await eyeFor(spot, schemas)), width, height };
    }
    const rotate = Math.round(spot.camera.bearing);
    const turn = describedBy(rotate ? { rotate } : {}, schemas);
    return { ...look, ...turn, ...pictureArea(spot, SIZE) };
  }

  async #load() {
    const [spot, view] = [this.#spot, this.#view];
    if (!spot) return;
    const framed = this.#framed ?? (await this.#frame(spot).catch(asProblem));
    if (spot !== this.#spot || view !== this.#view) return;
    if (framed instanceof Problem) return this.#refuse(framed);
    if (!this.#framed) {
      this.#framed = framed;
      this.#showOrder();
    }
    await this.#draw(/** @type {Values} */ (this.#request));
  }

  /** @param {Values} request */
  async #draw(request) {
    const picture = await fetchImage(request).catch(asProblem);
    if (request !== this.#request) return;
    if (picture instanceof Problem) return this.#refuse(picture);
    this.#fields.refuse(undefined);
    this.#preview.show(picture, `${request.width} × ${request.height}, drawn by the server.`);
    this.#offer.confirm();
  }

  /** @param {Problem} problem */
  #refuse(problem) {
    this.#fields.refuse(problem);
    this.#preview.show();
    this.#offer.withdraw(wordsFor(problem));
  }
}
