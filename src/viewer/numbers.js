/** Rounds numbers and writes them for people. */

/**
 * @param {number} value
 * @param {number} low
 * @param {number} high
 */
export function clamp(value, low, high) {
  return Math.min(Math.max(value, low), high);
}

/**
 * @param {number} value
 * @param {number} digits
 */
export function significant(value, digits) {
  return Number(value.toPrecision(digits));
}

/**
 * Rounds to as few decimal places as can show a step.
 * @param {number} value
 * @param {number} step
 */
export function roundFor(value, step) {
  return Number(value.toFixed(clamp(-Math.floor(Math.log10(step)), 0, 20))) + 0; // never -0
}

/**
 * The largest of 1, 2 or 5 times a power of ten that is within a limit.
 * @param {number} limit
 */
export function roundNumberWithin(limit) {
  const power = 10 ** Math.floor(Math.log10(limit));
  return power * ([5, 2].find((factor) => factor * power <= limit) ?? 1);
}

/** @param {number} value */
export function grouped(value) {
  return value.toLocaleString("en", { maximumFractionDigits: 6 });
}

/** @param {number} metres */
export function lengthText(metres) {
  return metres >= 1000 ? `${grouped(metres / 1000)} km` : `${grouped(metres)} m`;
}
