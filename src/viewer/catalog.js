/** The parts of /v1/catalog that the viewer reads, and the schemas that apply to some settings. */

/** @import { Values } from "./api.js" */
/** @import { Settings } from "./settings.js" */

/**
 * @typedef {object} Schema
 * @property {string | string[]} type
 * @property {string} description
 * @property {string | number | boolean} [default]
 * @property {boolean} [derived] whether the default follows other values
 * @property {number} [minimum]
 * @property {number} [maximum]
 * @property {number} [exclusiveMinimum]
 * @property {number} [exclusiveMaximum]
 * @property {(string | number)[]} [enum]
 * @property {{properties: Schemas}} [items]
 */

/** @typedef {Record<string, Schema>} Schemas */
/** @typedef {{description: string, revision: number, parameters: Schemas}} Choice */

/**
 * What can be drawn on a world, in shares of its extent.
 * @typedef {{least_radius: number, least_river: number, margin: number}} Easel
 */

/**
 * @typedef {object} Traits an algorithm's
 * @property {number} revision
 * @property {boolean} planet
 * @property {boolean} rivers
 * @property {string[]} places
 * @property {Easel} [guide]
 */

/**
 * @typedef {object} Engine
 * @property {string} title
 * @property {number[]} sizes
 * @property {number} default
 * @property {number} [step] that each side is a multiple of, if it need not be square
 * @property {[number, number]} [spacing]
 * @property {number} [widest]
 * @property {string} steps
 */

/**
 * @typedef {object} Catalog
 * @property {string} version
 * @property {Record<string, Choice & Traits>} algorithms
 * @property {Record<string, Choice>} styles
 * @property {Record<string, Choice>} views
 * @property {Record<string, {classes?: string[]}>} layers
 * @property {Record<string, Engine>} engines
 * @property {Record<string, {description: string, parameters: Values}>} presets
 */

/**
 * @param {Catalog} catalog
 * @param {Settings} settings
 * @returns {Schemas}
 */
export function worldSchemas(catalog, settings) {
  return catalog.algorithms[settings.algorithm]?.parameters ?? {};
}

/**
 * A view's parameters apart from `scale`, which follows the screen.
 * @param {Catalog} catalog
 * @param {string} view
 */
export function viewSchemas(catalog, view) {
  return without(catalog.views[view].parameters, "scale");
}

/**
 * @param {Catalog} catalog
 * @param {Settings} settings
 * @returns {Schemas}
 */
export function lookSchemas(catalog, settings) {
  return { ...catalog.styles[settings.style]?.parameters, ...viewSchemas(catalog, "map") };
}

/**
 * @param {Catalog} catalog
 * @param {Settings} settings
 * @returns {Schemas}
 */
export function allSchemas(catalog, settings) {
  return { ...worldSchemas(catalog, settings), ...lookSchemas(catalog, settings) };
}

/**
 * The values that some schemas describe.
 * @template Value
 * @param {Readonly<Record<string, Value>>} values
 * @param {Schemas} schemas
 */
export function describedBy(values, schemas) {
  const entries = Object.entries(values);
  return Object.fromEntries(entries.filter(([name]) => Object.hasOwn(schemas, name)));
}

/**
 * @template Value
 * @param {Readonly<Record<string, Value>>} values
 * @param {...string} names
 */
export function without(values, ...names) {
  return Object.fromEntries(Object.entries(values).filter(([name]) => !names.includes(name)));
}
