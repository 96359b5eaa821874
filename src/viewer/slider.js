/** A slider for a numeric parameter, on a scale that suits its range. */
import { element } from "./dom.js";
import { clamp, significant } from "./numbers.js";

/** @import { Schema } from "./catalog.js" */

/**
 * @typedef {object} Scale
 * @property {{min: number, max: number, step: number}} track
 * @property {(position: number) => number} valueAt
 * @property {(value: number) => number} positionOf
 */

const CURVE_STEPS = 200;

/**
 * @param {number} min
 * @param {number} max
 * @param {boolean} whole
 * @returns {Scale}
 */
function straightScale(min, max, whole) {
  const step = whole ? 1 : Number(`1e${Math.floor(Math.log10((max - min) / 50))}`);
  return { track: { min, max, step }, valueAt: Number, positionOf: Number };
}

/**
 * Even near zero and logarithmic beyond `knee`, so it can cross zero.
 * @param {number} min
 * @param {number} max
 * @param {boolean} whole
 * @param {number} knee
 * @returns {Scale}
 */
function curvedScale(min, max, whole, knee) {
  const start = Math.asinh(min / knee);
  const step = (Math.asinh(max / knee) - start) / CURVE_STEPS;
  return {
    track: { min: 0, max: CURVE_STEPS, step: 1 },
    valueAt(position) {
      if (position === CURVE_STEPS) return max;
      const value = significant(knee * Math.sinh(start + position * step), 2);
      return clamp(whole ? Math.round(value) : value, min, max);
    },
    positionOf: (value) => (Math.asinh(value / knee) - start) / step,
  };
}

/** @param {Schema} schema */
function scaleFor(schema) {
  const { type, default: usual, exclusiveMinimum, exclusiveMaximum } = schema;
  const minimum = exclusiveMinimum === undefined ? (schema.minimum ?? 0) : exclusiveMinimum + 1;
  const maximum = exclusiveMaximum === undefined ? (schema.maximum ?? 1) : exclusiveMaximum - 1;
  const whole = type.includes("integer");
  const knee = minimum > 0 ? minimum : Math.abs(Number(usual)) || maximum;
  const isWide = maximum - minimum > 1000 || Math.max(maximum, -minimum) / knee >= 50;
  return isWide
    ? curvedScale(minimum, maximum, whole, knee)
    : straightScale(minimum, maximum, whole);
}

export class Slider {
  #scale;

  /**
   * @param {Schema} schema
   * @param {(value: string) => void} onChange
   */
  constructor(schema, onChange) {
    this.#scale = scaleFor(schema);
    this.element = element("input", { type: "range", ...this.#scale.track });
    this.element.addEventListener("input", () => onChange(String(this.#value())));
  }

  #value() {
    return this.#scale.valueAt(this.element.valueAsNumber);
  }

  /** @param {string} text a number, or a word such as `auto` */
  show(text) {
    this.element.setAttribute("aria-valuetext", text);
    // Several positions may round to one value, and an arrow key must be able to cross them.
    if (Number(text) === this.#value()) return;
    const position = this.#scale.positionOf(Number(text));
    this.element.valueAsNumber = Number.isFinite(position) ? position : this.#scale.track.min;
  }
}
