/** Turns what the user does into proposals, and has the whole page follow the store. */
import { foreignRevision, readAddress, writeAddress } from "./address.js";
import { find, onClick } from "./dom.js";
import { outageWords, showNotice, wordsFor } from "./notice.js";
import { PaintBar } from "./paint-bar.js";
import { cleanSlate, rescaled, withShape } from "./painting.js";
import { Panel } from "./panel.js";
import { Places } from "./places.js";
import { revisionOf, settingsFrom, withPreset } from "./settings.js";
import { NAMES, Stage } from "./stage.js";
import { Store } from "./store.js";
import { Trail } from "./trail.js";
import { UseDialog } from "./use-dialog.js";

/** @import { State } from "./address.js" */
/** @import { Values } from "./api.js" */
/** @import { Catalog } from "./catalog.js" */
/** @import { Settings } from "./settings.js" */
/** @import { Proposal } from "./store.js" */

export class Viewer {
  #catalog;
  #store;
  #trail;
  #panel;
  #places;
  #paintBar;
  #dialog;
  /** Something to say that is no part of the state, until the next change. */
  #remark = "";

  /** @param {Catalog} catalog */
  constructor(catalog) {
    this.#catalog = catalog;
    this.#store = new Store(catalog, {
      onAccept: (proposal, adopt) => this.#accept(proposal, adopt),
      onNews: () => this.#show(),
    });
    this.#trail = new Trail(() => this.#address(), () => this.#recall());
    this.#panel = new Panel(catalog, {
      onEdit: (settings, gesture) => this.#editPanel(settings, gesture),
      onPreset: (preset) => this.#open({ preset }),
      onChange: (changes) => this.#change(changes),
    });
    this.#paintBar = new PaintBar(catalog, {
      onSlate: () => this.#open(cleanSlate(this.#settings)),
      onLoad: (values) => this.#open(values),
      onRemark: (remark) => this.#say(remark),
      onBrush: () => this.#show(),
    });
    this.stage = new Stage(find("#panes", HTMLElement), catalog, {
      onMoved: () => this.#store.isRecalling || this.#trail.rewrite(),
      onOutage: (outage) => this.#store.stumble(outage),
      onRest: () => this.#show(),
      onShape: (side, shape) => this.#edit(withShape(this.#state.sides[side], shape), { side }),
      onRemark: (remark) => this.#say(remark),
    });
    this.#places = new Places({
      onOverview: () => this.#change({ solid: false }, { arrive: () => this.stage.flyHome() }),
      onFound: (point, span) => this.#flyTo(point, span),
      onRemark: (remark) => this.#say(remark),
    });
    this.#dialog = new UseDialog(catalog);
    find("#version", HTMLElement).textContent = `Version ${catalog.version}`;
    this.#listen();
    this.#recall();
  }

  get #state() {
    return this.#store.wanted;
  }

  get #settings() {
    return this.#state.sides[this.#state.editing];
  }

  /** @returns {import("./scene.js").Scene | undefined} */
  get #scene() {
    return this.#store.scenes[this.#state.editing];
  }

  #address() {
    return writeAddress(this.#catalog, this.#store.accepted ?? this.#state, this.stage.camera);
  }

  #listen() {
    onClick("#undo", () => this.#undo());
    onClick("#redo", () => this.#trail.step(1));
    onClick("#solid", () => this.#toggleSolid());
    onClick("#globe", () => this.#change({ globe: !this.#state.globe }));
    onClick("#compare", () => this.#toggleComparison());
    onClick("#dismiss", () => this.#change({}));
    onClick("#show-settings", () => this.#toggleTray("settings"));
    onClick("#paint", () => this.#toggleTray("paint"));
    onClick("#use", () => {
      const { sides, editing } = this.#state;
      this.#dialog.open(this.stage.panes[editing], sides.length > 1 ? NAMES[editing] : "this");
    });
    addEventListener("keydown", (event) => this.#onKey(event));
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const key = event.key.toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || event.altKey || !["z", "y"].includes(key)) return;
    // What is being typed has an undo of its own.
    if (document.querySelector("dialog[open], input[data-typing]:focus")) return;
    event.preventDefault();
    if (key === "y" || event.shiftKey) this.#trail.step(1);
    else this.#undo();
  }

  /** A change that still waits for the server is the last one made. */
  #undo() {
    if (!this.#store.isRecalling && this.#isNew(this.#state)) this.#store.cancel();
    else this.#trail.step(-1);
  }

  /** @param {State} state */
  #isNew(state) {
    const { accepted } = this.#store;
    const print = (/** @type {State} */ some) => writeAddress(this.#catalog, some);
    return !accepted || print({ ...state, editing: accepted.editing }) !== print(accepted);
  }

  #recall() {
    const { state, camera, named } = readAddress(this.#catalog, location.hash);
    this.#remark = "";
    this.#dialog.close();
    this.#places.cancel();
    const arrive = () => (camera ? this.stage.jumpTo(camera) : this.#start(named));
    this.#store.propose({ state, isRecalled: true, arrive });
  }

  /**
   * Goes to where a preset or a file says, or else shows its whole world.
   * @param {Settings} values
   */
  #start({ center, span }) {
    this.stage.jumpHome();
    if (center && this.#scene) this.#places.visit(this.#scene, center, Number(span) || undefined);
  }

  /**
   * @param {Partial<State>} changes
   * @param {Omit<Proposal, "state">} [manner]
   */
  #change(changes, manner) {
    this.#remark = "";
    this.#store.propose({ state: { ...this.#state, ...changes }, ...manner });
  }

  /**
   * @param {Proposal} proposal
   * @param {() => void} adopt
   */
  #accept({ state, isRecalled, gesture, arrive }, adopt) {
    const apply = () => {
      adopt();
      this.stage.show(this.#store.scenes);
      arrive?.();
    };
    if (!isRecalled && this.#store.accepted && (arrive || this.#isNew(state))) {
      return this.#trail.record(apply, gesture);
    }
    apply();
    this.#trail.rewrite();
  }

  /**
   * @param {Settings} settings
   * @param {{side?: number, revision?: string} & Omit<Proposal, "state">} [manner]
   */
  #edit(settings, { side = this.#state.editing, revision, ...manner } = {}) {
    const { sides, foreign } = this.#state;
    const changes = {
      sides: sides.with(side, settings),
      foreign: foreign.with(side, foreignRevision(this.#catalog, settings, revision)),
      editing: side,
    };
    this.#change(changes, manner);
  }

  /**
   * @param {Settings} settings
   * @param {string} [gesture]
   */
  #editPanel(settings, gesture) {
    // One algorithm's close-up is likely to be open sea in another.
    if (settings.algorithm !== this.#settings.algorithm) {
      const { guide } = this.#settings;
      this.#open(settings);
      return this.#say(guide ? "The painting stays with its own world. Undo goes back to it." : "");
    }
    const usual = Number(this.#catalog.algorithms[settings.algorithm].parameters.extent.default);
    this.#edit(rescaled(settings, this.#settings, usual), { gesture });
  }

  /**
   * Starts on another world.
   * @param {Values} values
   */
  #open(values) {
    const named = withPreset(this.#catalog, values);
    const settings = settingsFrom(this.#catalog, named);
    const arrive = this.#state.sides.length === 1 ? () => this.#start(named) : undefined;
    this.#edit(settings, { revision: named.revision, arrive });
  }

  /**
   * A flight down from the globe ends in 3D.
   * @param {import("./geometry.js").Point} point
   * @param {number} span extents across the map
   */
  #flyTo(point, span) {
    const solid = this.#state.solid || Boolean(this.#scene?.isGlobe);
    this.#change({ solid }, { arrive: () => this.stage.flyTo(point, span) });
  }

  #toggleSolid() {
    this.#change({ solid: !this.#state.solid }, { arrive: () => this.stage.tilt() });
  }

  /** Map B starts as a copy, and the map being edited is the one that stays. */
  #toggleComparison() {
    const { sides, foreign, editing } = this.#state;
    const next = sides.length === 1 ? [this.#settings, this.#settings] : [this.#settings];
    const editingNext = next.length - 1;
    this.#change({ sides: next, foreign: next.map(() => foreign[editing]), editing: editingNext });
  }

  /**
   * A phone has room for one of them under the map. Paint needs a world that takes a guide.
   * @param {"settings" | "paint"} name
   */
  #toggleTray(name) {
    const { dataset } = document.body;
    dataset.tray = dataset.tray === name ? "" : name;
    const { guide } = this.#catalog.algorithms[this.#settings.algorithm] ?? {};
    if (dataset.tray === "paint" && !guide) this.#open(cleanSlate(this.#settings));
    this.#show();
  }

  /** @param {string} remark */
  #say(remark) {
    this.#remark = remark;
    this.#show();
  }

  #show() {
    const { refusals, outage, isPending } = this.#store;
    const [state, scene, { tray }] = [this.#state, this.#scene, document.body.dataset];
    const problems = refusals.filter(({ side }) => side === state.editing);
    this.#panel.show(state, scene?.resolved ?? {}, problems.at(-1)?.problem);
    this.#places.show(scene);
    this.#paintBar.show(tray === "paint", this.#settings);
    this.stage.setBrush(this.#paintBar.brush, !isPending);
    this.#showButtons();
    const main = find("main", HTMLElement);
    main.setAttribute("aria-busy", String(isPending && !outage));
    main.classList.toggle("stale", Boolean(outage) && this.#isNew(state));
    const passing = [
      ...refusals.map(({ side, problem }) => this.#about(side) + wordsFor(problem)),
      ...(this.#remark ? [this.#remark] : []),
    ];
    const lasting = [...(outage ? [outageWords(outage)] : []), ...this.#otherWorlds()];
    showNotice([...passing, ...lasting], passing.length > 0);
  }

  #showButtons() {
    const [{ sides, solid, globe }, { tray }] = [this.#state, document.body.dataset];
    const button = (/** @type {string} */ id) => find(`#${id}`, HTMLButtonElement);
    button("solid").ariaPressed = String(solid);
    button("globe").ariaPressed = String(globe);
    button("globe").hidden = !this.#store.scenes.some(({ traits }) => traits.planet);
    button("compare").ariaPressed = String(sides.length > 1);
    button("show-settings").ariaExpanded = String(tray === "settings");
    button("paint").ariaExpanded = String(tray === "paint");
    button("undo").ariaDisabled = String(!this.#trail.canUndo);
    button("redo").ariaDisabled = String(!this.#trail.canRedo);
    button("use").disabled = !this.#scene || Boolean(this.#store.outage);
  }

  /** @param {number} side */
  #about(side) {
    return this.#state.sides.length > 1 ? `${NAMES[side]}: ` : "";
  }

  /** Says which maps do not show the world that their link meant. */
  #otherWorlds() {
    const { sides, foreign } = this.#state;
    return sides.flatMap((settings, side) => {
      const own = revisionOf(this.#catalog, settings);
      if (foreign[side] === undefined || own === undefined) return [];
      return (
        `${this.#about(side)}This server's world is not the one that was saved, which is ` +
        `revision ${foreign[side]} of ${settings.algorithm}. You are seeing revision ${own}.`
      );
    });
  }
}
