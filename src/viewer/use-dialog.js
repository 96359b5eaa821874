/** The "Use this" dialog, which shows one of its tabs for the spot that is in view. */
import { find } from "./dom.js";
import { spotOf } from "./spot.js";
import { HeightmapTab } from "./use-heightmap.js";
import { LinksTab } from "./use-links.js";
import { PictureTab } from "./use-picture.js";

/** @import { Pane } from "./pane.js" */
/** @import { Catalog } from "./settings.js" */
/** @import { Spot } from "./spot.js" */

export class UseDialog {
  #catalog;
  /** @type {Record<string, {element: HTMLElement, show: (spot: Spot) => void}>} */
  #tabs;
  /** @type {Spot | undefined} */
  #spot;

  /** @param {Catalog} catalog */
  constructor(catalog) {
    this.#catalog = catalog;
    this.#tabs = {
      links: new LinksTab(),
      heightmap: new HeightmapTab(),
      picture: new PictureTab(catalog),
    };
    find("#use-tabs", HTMLElement).addEventListener("change", () => this.#showTab());
  }

  /** @param {Pane} pane */
  open(pane) {
    if (!pane.scene) return;
    this.#spot = spotOf(this.#catalog, pane, pane.scene);
    this.#showTab();
    find("#use-dialog", HTMLDialogElement).showModal();
  }

  #showTab() {
    const tab = this.#tabs[find("#use-tabs :checked", HTMLInputElement).value];
    find("#use-body", HTMLElement).replaceChildren(tab.element);
    if (this.#spot) tab.show(this.#spot);
  }
}
