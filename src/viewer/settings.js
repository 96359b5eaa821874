/**
 * The values that a user has set for one map.
 *
 * Settings are never changed in place. They hold text as it was typed, for the server to judge,
 * and leave out what was not set, because some defaults depend on other values.
 */
import { allSchemas, describedBy, without, worldSchemas } from "./catalog.js";
import { asText, plainName } from "./text.js";

/** @import { Values } from "./api.js" */
/** @import { Catalog, Schema, Schemas } from "./catalog.js" */

/** @typedef {Readonly<Record<string, string>>} Settings */

/** @type {Settings} */
export const OPENING_SETTINGS = { algorithm: "continents", seed: "7", style: "natural" };

/** What the API takes when nothing says. */
const API_DEFAULTS = { algorithm: "perlin", style: "outline" };

/**
 * @param {(string | number)[]} known
 * @param {string} name
 */
function spelling(known, name) {
  return known.map(String).find((word) => plainName(word) === plainName(name)) ?? name;
}

/**
 * @param {Values} values
 * @returns {Settings}
 */
export function textsOf(values) {
  const given = Object.entries(values).filter(([, value]) => value !== null);
  return Object.fromEntries(given.map(([name, value]) => [plainName(name), asText(value)]));
}

/**
 * Some values, over those of the preset that they name.
 * @param {Catalog} catalog
 * @param {Values} values
 * @returns {Settings}
 */
export function withPreset(catalog, values) {
  const given = textsOf(values);
  const preset = catalog.presets[spelling(Object.keys(catalog.presets), given.preset ?? "")];
  if (!preset?.parameters) return given;
  return { ...textsOf(preset.parameters), ...without(given, "preset") };
}

/**
 * Settings from a link or a file, without the names that a map has no use for. An unknown preset
 * stays, for the server to refuse.
 * @param {Catalog} catalog
 * @param {Values} values
 * @returns {Settings}
 */
export function settingsFrom(catalog, values) {
  const given = withPreset(catalog, values);
  const { algorithm, style } = { ...API_DEFAULTS, ...given };
  const choices = {
    algorithm: spelling(Object.keys(catalog.algorithms), algorithm),
    style: spelling(Object.keys(catalog.styles), style),
    ...(given.preset && { preset: given.preset }),
  };
  const schemas = allSchemas(catalog, choices);
  const own = Object.entries(describedBy(given, schemas))
    .filter(([, text]) => text !== "" && text !== "[]")
    .map(([name, text]) => [name, spelling(schemas[name].enum ?? [], text)]);
  return { ...choices, ...Object.fromEntries(own) };
}

/**
 * @param {Settings} settings
 * @param {string} name
 * @param {string} value empty for the default
 * @returns {Settings}
 */
export function withValue(settings, name, value) {
  return value.trim() === "" ? without(settings, name) : { ...settings, [name]: value };
}

/**
 * Another algorithm keeps the seed and the look. Its other ranges and defaults are its own.
 * @param {Catalog} catalog
 * @param {Settings} settings
 * @param {string} algorithm
 */
export function withAlgorithm(catalog, settings, algorithm) {
  const own = Object.keys(without(worldSchemas(catalog, settings), "seed"));
  return settingsFrom(catalog, { ...without(settings, ...own), algorithm });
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
 * @param {Settings} one
 * @param {Settings} other
 */
export function areSame(one, other) {
  return Object.keys({ ...one, ...other }).every((name) => one[name] === other[name]);
}

/**
 * The preset that gives exactly these settings, if one does.
 * @param {Catalog} catalog
 * @param {Settings} settings
 */
export function presetOf(catalog, settings) {
  const names = Object.keys(catalog.presets);
  return names.find((preset) => areSame(settingsFrom(catalog, { preset }), settings));
}

/**
 * What is not of its schema's type stays text, for the server to refuse.
 * @param {string} text
 * @param {Schema | undefined} schema
 * @returns {unknown}
 */
function typedValue(text, schema) {
  if (!schema || schema.type === "string") return text;
  try {
    const value = JSON.parse(text);
    return value === null || Math.abs(value) === Infinity ? text : value;
  } catch {
    return text;
  }
}

/**
 * Settings with numbers as numbers and lists as lists, as people write JSON.
 * @param {Settings} settings
 * @param {Schemas} schemas
 * @returns {Values}
 */
export function typed(settings, schemas) {
  const entries = Object.entries(settings);
  return Object.fromEntries(entries.map(([name, text]) => [name, typedValue(text, schemas[name])]));
}
