/**
 * The values that a user has set for one map, and what the catalog says of them.
 *
 * Settings are never changed in place. They hold text as it was typed, for the server to judge,
 * and leave out what was not set, because some defaults depend on other values.
 */

/** @import { Values } from "./api.js" */
/** @typedef {Readonly<Record<string, string>>} Settings */

/**
 * @typedef {object} Schema
 * @property {string | string[]} type
 * @property {string} description
 * @property {string | number | boolean} [default]
 * @property {boolean} [derived] whether the default follows other values
 * @property {number} [minimum]
 * @property {number} [maximum]
 * @property {(string | number)[]} [enum]
 */

/** @typedef {Record<string, Schema>} Schemas */
/** @typedef {{description: string, revision: number, parameters: Schemas}} Choice */
/** @typedef {Record<string, Choice>} Choices */

/**
 * @typedef {object} Catalog
 * @property {string} version
 * @property {Choices} algorithms
 * @property {Choices} styles
 * @property {Choices} views
 * @property {Record<string, {description: string, parameters: Values}>} presets
 */

/** @type {Settings} */
export const OPENING_SETTINGS = { algorithm: "continents", seed: "7", style: "relief" };

/** What the API takes when a preset does not say. */
const API_DEFAULTS = { algorithm: "perlin", style: "outline" };

/**
 * Names as the server compares them.
 * @param {string} name
 */
function plainName(name) {
  return name.trim().toLowerCase().replaceAll("-", "_");
}

/**
 * @param {Choices} choices
 * @param {string} name
 */
function spelling(choices, name) {
  return Object.keys(choices).find((known) => plainName(known) === plainName(name)) ?? name;
}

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
 * @returns {Schemas}
 */
export function viewSchemas(catalog, view) {
  const { parameters } = catalog.views[view];
  return Object.fromEntries(Object.entries(parameters).filter(([name]) => name !== "scale"));
}

/**
 * @param {Catalog} catalog
 * @param {Settings} settings
 * @returns {Schemas}
 */
export function styleSchemas(catalog, settings) {
  return catalog.styles[settings.style]?.parameters ?? {};
}

/**
 * @param {Catalog} catalog
 * @param {Settings} settings
 * @returns {Schemas}
 */
export function allSchemas(catalog, settings) {
  return {
    ...worldSchemas(catalog, settings),
    ...styleSchemas(catalog, settings),
    ...viewSchemas(catalog, "map"),
  };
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
 * A list is JSON text, as it is in a query.
 * @param {unknown} value
 */
function asText(value) {
  return Array.isArray(value) ? JSON.stringify(value) : String(value);
}

/**
 * Settings from a preset or a link, without the names that a map has no use for.
 * @param {Catalog} catalog
 * @param {Values} values
 * @returns {Settings}
 */
export function settingsFrom(catalog, values) {
  const entries = Object.entries(values).filter(([, value]) => value !== null);
  const texts = entries.map(([name, value]) => [plainName(name), asText(value)]);
  const given = Object.fromEntries(texts);
  const choices = {
    algorithm: spelling(catalog.algorithms, given.algorithm ?? API_DEFAULTS.algorithm),
    style: spelling(catalog.styles, given.style ?? API_DEFAULTS.style),
  };
  return { ...choices, ...describedBy(given, allSchemas(catalog, choices)) };
}

/**
 * @param {Settings} settings
 * @param {string} name
 * @param {string} value empty for the default
 * @returns {Settings}
 */
export function withValue(settings, name, value) {
  const changed = { ...settings, [name]: value };
  if (value.trim() === "") delete changed[name];
  return changed;
}

/**
 * Another algorithm keeps the seed and the look. Its other ranges and defaults are its own.
 * @param {Catalog} catalog
 * @param {Settings} settings
 * @param {string} algorithm
 */
export function withAlgorithm(catalog, settings, algorithm) {
  const world = worldSchemas(catalog, settings);
  const kept = Object.entries(settings).filter(([name]) => name === "seed" || !(name in world));
  return settingsFrom(catalog, { ...Object.fromEntries(kept), algorithm });
}

/**
 * The part that decides the terrain, which is all that data needs.
 * @param {Catalog} catalog
 * @param {Settings} settings
 * @returns {Settings}
 */
export function worldOf(catalog, settings) {
  const own = describedBy(settings, worldSchemas(catalog, settings));
  return { algorithm: settings.algorithm, ...own };
}

/**
 * This server's revision of the algorithm, unless it has no such algorithm.
 * @param {Catalog} catalog
 * @param {Settings} settings
 * @returns {number | undefined}
 */
export function revisionOf(catalog, settings) {
  return catalog.algorithms[settings.algorithm]?.revision;
}

/**
 * The preset that gives exactly these settings, if one does.
 * @param {Catalog} catalog
 * @param {Settings} settings
 */
export function presetOf(catalog, settings) {
  const print = (/** @type {Settings} */ some) => JSON.stringify(Object.entries(some).sort());
  return Object.keys(catalog.presets).find(
    (name) => print(settingsFrom(catalog, catalog.presets[name].parameters)) === print(settings),
  );
}

/**
 * Settings with numbers as numbers, as people write JSON.
 * @param {Settings} settings
 * @param {Schemas} schemas
 * @returns {Values}
 */
export function typed(settings, schemas) {
  return Object.fromEntries(
    Object.entries(settings).map(([name, text]) => {
      const isNumber = schemas[name]?.minimum !== undefined && Number.isFinite(Number(text));
      return [name, isNumber ? Number(text) : text];
    }),
  );
}
