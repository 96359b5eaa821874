/** Paces work behind fast input, such as a slider or the pointer. */

/**
 * Wraps a task so that one call runs at a time. Of the calls made meanwhile, only the last runs.
 * @template {unknown[]} Arguments
 * @param {(...args: Arguments) => Promise<void>} task
 * @param {(busy: boolean) => void} [onBusy]
 * @returns {(...args: Arguments) => Promise<void>}
 */
export function latestOnly(task, onBusy) {
  /** @type {Arguments | undefined} */
  let waiting;
  let running = false;

  return async (...args) => {
    waiting = args;
    if (running) return;
    running = true;
    onBusy?.(true);
    try {
      while (waiting) {
        const next = waiting;
        waiting = undefined;
        await task(...next);
      }
    } finally {
      running = false;
      onBusy?.(false);
    }
  };
}
