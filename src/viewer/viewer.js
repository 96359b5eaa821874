/** Holds the page's state, and keeps the maps, the controls and the address in step with it. */
import { readAddress, writeAddress } from "./address.js";
import { asProblem, Problem } from "./api.js";
import { find } from "./dom.js";
import { Panel } from "./panel.js";
import { revisionOf } from "./settings.js";
import { NAMES, SOLID_PITCH, Stage } from "./stage.js";
import { UseDialog } from "./use-dialog.js";

/** @import { State } from "./address.js" */
/** @import { Catalog, Settings } from "./settings.js" */

/** Browsers limit how often a page may rewrite its address. */
const ADDRESS_DELAY = 350; // milliseconds

/**
 * @param {string} selector
 * @param {(button: HTMLButtonElement) => void} action
 */
function onClick(selector, action) {
  for (const button of document.querySelectorAll(selector)) {
    if (button instanceof HTMLButtonElement) button.addEventListener("click", () => action(button));
  }
}

export class Viewer {
  #catalog;
  #panel;
  #dialog;
  /** @type {State} */
  #state;
  #addressTimer = 0;

  /** @param {Catalog} catalog */
  constructor(catalog) {
    this.#catalog = catalog;
    this.#state = readAddress(catalog, location.hash).state;
    this.#panel = new Panel(find("#controls", HTMLElement), catalog, (next) => this.#edit(next));
    this.#dialog = new UseDialog(catalog);
    this.stage = new Stage(find("#panes", HTMLElement), catalog, {
      onNews: () => this.#showControls(),
      onMoved: () => this.#saveAddress(),
    });
    find("#version", HTMLElement).textContent = `Version ${catalog.version}`;
    this.#listen();
    this.#loadAddress();
  }

  get #pane() {
    return this.stage.panes[this.#state.editing];
  }

  #listen() {
    addEventListener("hashchange", () => this.#loadAddress());
    onClick("#solid", () => this.#toggleSolid());
    onClick("#compare", () => this.#toggleComparison());
    onClick("#use", () => this.#dialog.open(this.#pane));
    onClick("#overview", () => this.stage.flyTo(this.stage.overview("fit")));
    onClick("#places [value]", ({ value }) => this.#visit(value));
    onClick("#show-settings", (button) => {
      button.setAttribute("aria-expanded", String(button.getAttribute("aria-expanded") !== "true"));
    });
    find("#sides", HTMLElement).addEventListener("change", () => {
      this.#update({ editing: Number(find("#sides :checked", HTMLInputElement).value) });
    });
  }

  #loadAddress() {
    const { state, camera } = readAddress(this.#catalog, location.hash);
    this.#update(state);
    this.stage.jumpTo(camera ?? this.stage.overview("fill"));
  }

  #saveAddress() {
    clearTimeout(this.#addressTimer);
    this.#addressTimer = setTimeout(() => {
      history.replaceState(null, "", writeAddress(this.#catalog, this.#state, this.stage.camera));
    }, ADDRESS_DELAY);
  }

  /** @param {Partial<State>} changes */
  #update(changes) {
    this.#state = { ...this.#state, ...changes };
    this.stage.show(this.#state);
    this.#showControls();
    this.#saveAddress();
  }

  #showControls() {
    const { sides, editing, solid } = this.#state;
    const { scene, problem } = this.#pane;
    find("#solid", HTMLElement).setAttribute("aria-pressed", String(solid));
    find("#compare", HTMLElement).setAttribute("aria-pressed", String(sides.length > 1));
    find("#use", HTMLButtonElement).disabled = !scene;
    find("#sides", HTMLElement).hidden = sides.length === 1;
    find(`#sides [value="${editing}"]`, HTMLInputElement).checked = true;

    this.#panel.show(sides[editing], scene?.resolved ?? {}, solid);
    // The notice is for what no control in sight can show.
    const isShown = this.#panel.refuse(problem) && find("#panel", HTMLElement).offsetHeight > 0;
    const other = sides.length > 1 ? this.stage.panes[1 - editing].problem : undefined;
    notify((isShown ? undefined : problem) ?? other ?? this.#otherWorlds());
  }

  /** Says which maps do not show the world that their link meant. */
  #otherWorlds() {
    const { sides, foreign } = this.#state;
    const sentences = sides.flatMap((settings, side) => {
      const own = revisionOf(this.#catalog, settings);
      if (foreign[side] === undefined || own === undefined) return [];
      return (
        `${sides.length > 1 ? `${NAMES[side]}: ` : ""}This server's world is not the one in the ` +
        `link, which is for revision ${foreign[side]} of ${settings.algorithm}. ` +
        `You are seeing revision ${own}.`
      );
    });
    return sentences.length > 0 ? new Problem(sentences.join(" ")) : undefined;
  }

  /** @param {Settings} settings */
  #edit(settings) {
    const { sides, foreign, editing } = this.#state;
    // One algorithm's close-up is likely to be open sea in another.
    if (sides.length === 1 && settings.algorithm !== sides[0].algorithm) {
      this.stage.jumpTo({ ...this.stage.overview("fill"), pitch: this.stage.camera.pitch });
    }
    this.#update({
      sides: sides.with(editing, settings),
      foreign: foreign.with(editing, undefined),
    });
  }

  #toggleSolid() {
    this.#update({ solid: !this.#state.solid });
    this.stage.tilt(this.#state.solid);
  }

  /** Map B starts as a copy, and the map being edited is the one that stays. */
  #toggleComparison() {
    const { sides, foreign, editing } = this.#state;
    const kept = sides[editing];
    const next = sides.length === 1 ? [kept, kept] : [kept];
    this.#update({
      sides: next,
      foreign: next.map(() => foreign[editing]),
      editing: next.length - 1,
    });
  }

  /** @param {string} landmark */
  async #visit(landmark) {
    const { scene } = this.#pane;
    if (!scene) return;
    const buttons = find("#places", HTMLElement);
    buttons.setAttribute("aria-busy", "true");
    const place = await this.stage.find(scene, landmark).catch(asProblem);
    buttons.setAttribute("aria-busy", "false");
    if (place instanceof Problem) return notify(place);
    this.#showControls();
    this.stage.flyTo({ ...place, pitch: this.#state.solid ? SOLID_PITCH : 0 });
  }
}

/** @param {Error | undefined} problem */
export function notify(problem) {
  find("#notice", HTMLElement).textContent = problem?.message ?? "";
}
