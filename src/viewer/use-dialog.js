/** The "Use this" dialog, which shows one of its tabs for the spot that is in view. */
import { find } from "./dom.js";
import { spotOf } from "./spot.js";
import { FilesTab } from "./use-files.js";
import { LinksTab } from "./use-links.js";
import { PictureTab } from "./use-picture.js";

/** @import { Catalog } from "./catalog.js" */
/** @import { Pane } from "./pane.js" */
/** @import { Spot } from "./spot.js" */

export class UseDialog {
  #dialog = find("#use-dialog", HTMLDialogElement);
  /** @type {Record<string, {element: HTMLElement, show: (spot: Spot) => void}>} */
  #tabs;
  /** @type {Spot | undefined} */
  #spot;

  /** @param {Catalog} catalog */
  constructor(catalog) {
    this.#tabs = {
      files: new FilesTab(catalog),
      picture: new PictureTab(catalog),
      links: new LinksTab(),
    };
    find("#use-tabs", HTMLElement).addEventListener("change", () => this.#showTab());
  }

  /**
   * @param {Pane} pane
   * @param {string} name what to call it
   */
  open(pane, name) {
    if (!pane.scene) return;
    pane.map.stop();
    this.#spot = spotOf(pane, pane.scene);
    find("#use-title", HTMLElement).textContent = `Use ${name}`;
    this.#showTab();
    this.#dialog.showModal();
  }

  close() {
    this.#dialog.close();
  }

  #showTab() {
    const tab = this.#tabs[find("#use-tabs :checked", HTMLInputElement).value];
    find("#use-body", HTMLElement).replaceChildren(tab.element);
    if (this.#spot) tab.show(this.#spot);
  }
}
