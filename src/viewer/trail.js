/**
 * The browser's history as the page's undo list. Each change is an entry, and moving the map
 * rewrites the current one.
 */

/** Browsers limit how often a page may rewrite its address. */
const REWRITE_DELAY = 350; // milliseconds

/** Moves of one slider are one change, unless they are this far apart. */
const GESTURE_PAUSE = 1000;

export class Trail {
  #address;
  #timer = 0;
  #gesture = { name: "", time: 0 };

  /** Entries are numbered from where the viewer was opened, so undoing never leaves it. */
  #depth = 0;
  #deepest = 0;
  #isStepping = false;

  /**
   * @param {() => string} address the page's, as it should now be
   * @param {() => void} onRecall called when the address has changed from outside
   */
  constructor(address, onRecall) {
    this.#address = address;
    this.#depth = this.#deepest = history.state ?? 0;
    history.replaceState(this.#depth, "");
    addEventListener("popstate", () => {
      this.#cancel();
      this.#gesture.name = "";
      this.#isStepping = false;
      const isTyped = history.state === null;
      this.#depth = isTyped ? this.#depth + 1 : history.state;
      this.#deepest = isTyped ? this.#depth : Math.max(this.#deepest, this.#depth);
      history.replaceState(this.#depth, "");
      onRecall();
    });
  }

  get canUndo() {
    return this.#depth > 0;
  }

  get canRedo() {
    return this.#depth < this.#deepest;
  }

  #cancel() {
    clearTimeout(this.#timer);
    this.#timer = 0;
  }

  #flush() {
    if (this.#timer) history.replaceState(this.#depth, "", this.#address());
    this.#cancel();
  }

  rewrite() {
    this.#cancel();
    this.#timer = setTimeout(() => this.#flush(), REWRITE_DELAY);
  }

  /**
   * Makes a change in an entry of its own.
   * @param {() => void} change
   * @param {string} [gesture] the slider that made it
   */
  record(change, gesture = "") {
    const [last, time] = [this.#gesture, Date.now()];
    this.#gesture = { name: gesture, time };
    if (gesture && gesture === last.name && time - last.time < GESTURE_PAUSE) {
      change();
      return this.rewrite();
    }
    this.#flush();
    change();
    this.#isStepping = false;
    this.#deepest = ++this.#depth;
    history.pushState(this.#depth, "", this.#address());
  }

  /** @param {-1 | 1} direction */
  step(direction) {
    if (this.#isStepping || !(direction < 0 ? this.canUndo : this.canRedo)) return;
    this.#isStepping = true;
    this.#flush();
    history.go(direction);
  }
}
