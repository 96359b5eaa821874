/** The tab that downloads the area in view: as one of the catalog's engine kits, or as one file. */
import { asProblem, fetchHeaders, fetchImage, Problem } from "./api.js";
import { element } from "./dom.js";
import { choiceField } from "./field.js";
import { FieldList } from "./field-list.js";
import { FINEST_SPACING } from "./geometry.js";
import { wordsFor } from "./notice.js";
import { lengthText, significant } from "./numbers.js";
import { Offer } from "./offer.js";
import { Preview } from "./preview.js";
import { pictureArea, spacingOf, squareArea, wholeArea } from "./spot.js";

/** @import { Values } from "./api.js" */
/** @import { Catalog, Engine } from "./catalog.js" */
/** @import { Area, Spot } from "./spot.js" */

/** @typedef {Engine & {path: string, name: string, values?: Values}} Product */

const PREVIEW_SIZE = 512;
const PLAIN = { sizes: [257, 513, 1025, 2049], default: 513, step: 1 };

/** @type {Product[]} */
const FILES = [
  {
    ...PLAIN,
    title: "Mesh",
    path: "mesh.glb",
    name: "terrain.glb",
    steps: "glTF in metres, with its natural colours.",
  },
  {
    ...PLAIN,
    title: "GeoJSON",
    path: "features.geojson",
    name: "terrain.geojson",
    steps: "Rivers, water and contours, as lines and polygons.",
  },
  {
    ...PLAIN,
    sizes: [512, 1024, 2048, 4096, 8192],
    default: 1024,
    title: "GeoTIFF",
    path: "heightmap.tif",
    name: "terrain.tif",
    steps: "Heights in metres, with their position in the file.",
  },
];

/**
 * @param {Catalog} catalog
 * @returns {Product[]}
 */
function kitsIn({ engines }) {
  return Object.entries(engines).map(([engine, rules]) => ({
    ...rules,
    path: "kit.zip",
    name: `terrain-${engine}.zip`,
    values: { engine },
    steps: `${rules.steps}\nThe kit's README has the numbers to type.`,
  }));
}

/**
 * @param {Spot} spot
 * @param {Product} product
 * @param {number} size
 */
function areaFor(spot, { step }, size) {
  return step ? wholeArea(spot, size, step) : squareArea(spot, size);
}

/**
 * What to do if a product cannot have an area.
 * @param {Product} product
 * @param {Area} area
 */
function adviceFor({ title, spacing: [least, most] = [0, Infinity], widest = Infinity }, area) {
  const spacing = spacingOf(area);
  if (spacing < Math.max(least, FINEST_SPACING)) {
    return `Too little ground is in view for ${title}. Zoom out.`;
  }
  const isWide = spacing > most || area.span > widest;
  return isWide ? `Too much ground is in view for ${title}. Zoom in, or choose a place.` : "";
}

/**
 * Steps in Markdown, as paragraphs with their marked words in bold.
 * @param {string} steps
 */
function paragraphsOf(steps) {
  return steps.split(/\n+/).map((line) => {
    const parts = line.split(/\*\*|`/).map((part, i) => (i % 2 ? element("b", {}, part) : part));
    return element("p", {}, ...parts);
  });
}

export class FilesTab {
  #products;
  #product;
  /** @type {Spot | undefined} */
  #spot;
  /** @type {Map<Product, number>} the size that was last chosen for each */
  #sizes = new Map();
  #work = new AbortController();
  #choice;
  #size = new FieldList((_, size) => this.#update(() => this.#sizes.set(this.#product, +size)));
  #preview = new Preview("The area of the file");
  #steps = element("div", { class: "steps hint" });
  #offer = new Offer();

  /** @param {Catalog} catalog */
  constructor(catalog) {
    this.#products = [...kitsIn(catalog), ...FILES];
    this.#product = this.#products[0];
    const titles = this.#products.map(({ title }) => title);
    this.#choice = choiceField("file", titles, (title) => {
      this.#update(() => (this.#product = this.#products[titles.indexOf(title)]));
    });
    const controls = element("div", {}, this.#choice.element, this.#size.element);
    controls.append(this.#offer.action, this.#steps);
    const columns = element("div", { class: "columns" }, this.#preview.element, controls);
    this.element = element("div", {}, columns, this.#offer.snippet);
  }

  /** @param {Spot} spot */
  show(spot) {
    if (spot !== this.#spot) this.#preview.show();
    this.#update(() => (this.#spot = spot));
  }

  /**
   * Offers the sizes that suit the spot, and returns the one nearest to what was chosen.
   * @param {Spot} spot
   */
  #showSizes(spot) {
    const product = this.#product;
    const suitable = product.sizes.filter((n) => !adviceFor(product, areaFor(spot, product, n)));
    const chosen = this.#sizes.get(product) ?? product.default;
    const gap = (/** @type {number} */ size) => Math.abs(size - chosen);
    const [size = chosen] = suitable.toSorted((a, b) => gap(a) - gap(b));
    const description = "Samples along the longer side.";
    const schema = { type: "integer", enum: suitable.length > 0 ? suitable : [size], description };
    this.#size.show({ size: schema }, { size: String(size) }, {});
    return size;
  }

  /** @param {() => void} change */
  #update(change) {
    change();
    const [spot, product] = [this.#spot, this.#product];
    if (!spot) return;
    this.#choice.show(product.title);
    this.#steps.replaceChildren(...paragraphsOf(product.steps));
    const area = areaFor(spot, product, this.#showSizes(spot));
    const advice = adviceFor(product, area);
    const values = { ...spot.world, ...product.values, ...area };
    if (advice) this.#offer.withdraw(advice);
    else this.#offer.propose(product.path, values, product.name);
    this.#work.abort();
    const { signal } = (this.#work = new AbortController());
    this.#preview.setBusy(true);
    const tasks = [this.#showArea(spot, area, signal), advice || this.#check(values, signal)];
    Promise.all(tasks).then(() => signal.aborted || this.#preview.setBusy(false));
  }

  /**
   * @param {Spot} spot
   * @param {Area} area
   * @param {AbortSignal} signal
   */
  async #showArea(spot, area, signal) {
    const [across, down] = [area.span, spacingOf(area) * (area.height - 1)];
    const small = pictureArea({ ...spot, across, down }, PREVIEW_SIZE);
    const picture = await fetchImage({ ...spot.values, ...small, lift: 0 }).catch(asProblem);
    if (signal.aborted) return;
    const sides = [across, down].map((metres) => lengthText(significant(metres, 3))).join(" by ");
    const spacing = lengthText(significant(spacingOf(area), 3));
    const caption = `The middle of the map: ${sides}, with samples ${spacing} apart.`;
    this.#preview.show(picture instanceof Problem ? undefined : picture, caption);
  }

  /**
   * @param {Values} values
   * @param {AbortSignal} signal
   */
  async #check(values, signal) {
    const answer = await fetchHeaders(this.#product.path, values, signal).catch(asProblem);
    if (signal.aborted) return;
    if (answer instanceof Problem) this.#offer.withdraw(wordsFor(answer));
    else this.#offer.confirm();
  }
}
