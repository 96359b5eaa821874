/**
 * The page's one state. A change is a proposal until the server accepts it, so the maps and the
 * address never hold what it refuses. A refused value is taken back and the rest is tried again.
 * Through an outage, a proposal waits.
 */
import { asProblem, Outage, Problem } from "./api.js";
import { latestOnly } from "./latest.js";
import { fetchScene, SOLID } from "./scene.js";
import { areSame, OPENING_SETTINGS, withValue } from "./settings.js";

/** @import { State } from "./address.js" */
/** @import { Catalog } from "./catalog.js" */
/** @import { Scene } from "./scene.js" */
/** @import { Settings } from "./settings.js" */

/**
 * @typedef {object} Proposal
 * @property {State} state
 * @property {boolean} [isRecalled] it is from the address, and not a change to the last state
 * @property {string} [gesture] the slider that made it
 * @property {() => void} [arrive] moves the maps, once it is accepted
 */

/** @typedef {{side: number, problem: Problem}} Refusal */

export const RETRY_DELAY = 2000; // milliseconds

/**
 * Takes back the value at fault, or else all that differs from some safe settings.
 * @param {Settings} settings
 * @param {Settings} safe
 * @param {string} [name]
 * @returns {Settings | undefined} nothing if there is nothing to take back
 */
function withdrawn(settings, safe, name) {
  if (name && settings[name] !== safe[name]) return withValue(settings, name, safe[name] ?? "");
  return areSame(settings, safe) ? undefined : safe;
}

export class Store {
  /** @type {State | undefined} the last that was accepted */
  accepted;
  /** @type {Scene[]} those of its sides */
  scenes = [];
  /** @type {Refusal[]} since the last proposal */
  refusals = [];
  /** @type {Problem | undefined} */
  outage;

  #catalog;
  #listeners;
  #timer = 0;
  /** @type {Proposal | undefined} */
  #pending;
  #check = latestOnly(this.#ask.bind(this));

  /**
   * @param {Catalog} catalog
   * @param {object} listeners
   * @param {(proposal: Proposal, adopt: () => void) => void} listeners.onAccept calls `adopt`
   * @param {() => void} listeners.onNews called when anything here has changed
   */
  constructor(catalog, listeners) {
    this.#catalog = catalog;
    this.#listeners = listeners;
  }

  /** What the controls show. There is one from the first proposal on. */
  get wanted() {
    return /** @type {State} */ (this.#pending?.state ?? this.accepted);
  }

  get isPending() {
    return this.#pending !== undefined;
  }

  /** Whether the address is ahead of what was accepted. */
  get isRecalling() {
    return Boolean(this.#pending?.isRecalled);
  }

  /** Gives up the change that is waiting. */
  cancel() {
    this.#pending = undefined;
    this.propose({ state: this.wanted });
  }

  /** @param {Proposal} proposal */
  propose(proposal) {
    this.refusals = [];
    this.#pending = { ...proposal, arrive: proposal.arrive ?? this.#pending?.arrive };
    this.#listeners.onNews();
    this.#check();
  }

  /**
   * Reports that the server failed, and keeps trying until it accepts the state again.
   * @param {Problem} outage
   */
  stumble(outage) {
    this.outage = outage;
    this.#pending ??= { state: this.wanted };
    clearTimeout(this.#timer);
    this.#timer = setTimeout(this.#check, RETRY_DELAY);
    this.#listeners.onNews();
  }

  async #ask() {
    const proposal = this.#pending;
    if (!proposal) return;
    const { state } = proposal;
    const answers = await Promise.all(
      state.sides.map((settings) => fetchScene(this.#catalog, state, settings).catch(asProblem)),
    );
    if (proposal !== this.#pending) return;
    const problem = answers.find((answer) => answer instanceof Problem);
    if (problem) return this.#refuse(proposal, { side: answers.indexOf(problem), problem });
    this.#pending = this.outage = undefined;
    this.#listeners.onAccept(proposal, () => {
      this.accepted = state;
      this.scenes = /** @type {Scene[]} */ (answers);
    });
    this.#listeners.onNews();
  }

  /**
   * @param {Proposal} proposal
   * @param {Refusal} refusal
   */
  #refuse(proposal, refusal) {
    const state = refusal.problem instanceof Outage ? undefined : this.#mended(proposal, refusal);
    if (!state) return this.stumble(refusal.problem);
    this.refusals.push(refusal);
    const isUndone = state.sides.every((one, i) => areSame(one, this.accepted?.sides[i] ?? {}));
    const arrive = isUndone && !proposal.isRecalled ? undefined : proposal.arrive;
    this.#pending = { ...proposal, state, arrive };
    this.#check();
  }

  /**
   * @param {Proposal} proposal
   * @param {Refusal} refusal
   * @returns {State | undefined}
   */
  #mended({ state, isRecalled }, { side, problem: { parameter } }) {
    if (parameter === SOLID) return { ...state, solid: false };
    const settings = state.sides[side];
    const before = isRecalled ? undefined : this.accepted;
    const safe = before?.sides[side] ?? before?.sides[0] ?? this.#bare(settings);
    // An edit of the extent has rescaled the painting too.
    const isRescaled = before && parameter === "extent" && settings.guide;
    const mended = withdrawn(settings, safe, isRescaled ? undefined : parameter);
    if (mended) return { ...state, sides: state.sides.with(side, mended) };
    return before === state ? undefined : before;
  }

  /**
   * The choices of some settings, as far as this server has them, with no other values.
   * @param {Settings} settings
   * @returns {Settings}
   */
  #bare({ algorithm, style }) {
    const { algorithms, styles } = this.#catalog;
    return {
      algorithm: Object.hasOwn(algorithms, algorithm) ? algorithm : OPENING_SETTINGS.algorithm,
      style: Object.hasOwn(styles, style) ? style : OPENING_SETTINGS.style,
    };
  }
}
