/** Talks to the server. Every URL is relative to the page, so any path prefix works. */
import { asText } from "./text.js";

/** @import { Catalog } from "./catalog.js" */

/** @typedef {Record<string, unknown>} Values */

/**
 * A set of tiles, as the server understood it.
 * @typedef {object} TileSet
 * @property {number} maxzoom
 * @property {Values} parameters every value in force, defaults included
 * @property {string} world its token
 * @property {string[]} tiles
 */

/** @typedef {{x: number, y: number, elevation: number, water: number, biome: number}} Sample */

/** A request that failed, with the parameter at fault if the server named one. */
export class Problem extends Error {
  /**
   * @param {string} message
   * @param {string} [parameter]
   */
  constructor(message, parameter) {
    super(message);
    this.parameter = parameter;
  }
}

/** A failure that is no fault of the request, which may work later. */
export class Outage extends Problem {}

/**
 * For a `catch`: lets through whatever is not a Problem, since that is a bug.
 * @param {unknown} error
 */
export function asProblem(error) {
  if (error instanceof Problem) return error;
  throw error;
}

/**
 * @param {string} path below /v1/; braces in it are left as they are
 * @param {Values} values
 */
export function urlOf(path, values = {}) {
  const pairs = Object.entries(values).map(([name, value]) => [name, asText(value)]);
  const query = new URLSearchParams(pairs).toString();
  return `${new URL("v1/", document.baseURI)}${path}${query && "?"}${query}`;
}

/** @param {number} [status] none, or 0, if there was no answer */
export function outageOf(status) {
  if (status === 503) return new Outage("The server is busy.");
  return new Outage(status ? `The server failed (${status}).` : "The server cannot be reached.");
}

/** @returns {never} */
function lostContact() {
  throw outageOf();
}

/**
 * @param {string} url
 * @param {RequestInit} [options]
 */
async function request(url, options) {
  const response = await fetch(url, options).catch(lostContact);
  if (response.ok) return response;
  const isOurs = response.headers.get("Content-Type") === "application/problem+json";
  if (!isOurs || response.status >= 500) throw outageOf(response.status);
  const { detail, parameter } = await response.json().catch(lostContact);
  throw new Problem(detail, parameter);
}

/**
 * @param {string} url
 * @param {RequestInit} [options]
 */
async function requestJson(url, options) {
  return (await request(url, options)).json().catch(lostContact);
}

/** @returns {Promise<Catalog>} */
export function fetchCatalog() {
  return requestJson(urlOf("catalog"));
}

/**
 * Checks some values and resolves their defaults, with no terrain generated. They go in a body,
 * since a painting may be too long for a URL.
 * @param {Values} values
 * @returns {Promise<TileSet>}
 */
export function fetchTileSet(values) {
  return requestJson(urlOf("tile.json"), { method: "POST", body: JSON.stringify(values) });
}

/**
 * @param {Values} values
 * @returns {Promise<Sample>}
 */
export async function fetchSample(values) {
  const { points } = await requestJson(urlOf("point", values));
  return points[0];
}

/** @param {Values} values */
export async function fetchImage(values) {
  return (await request(urlOf("image.png", values))).blob().catch(lostContact);
}

/**
 * The headers of a file, which is not downloaded. A refusal of HEAD would come with no message.
 * @param {string} path
 * @param {Values} values
 * @param {AbortSignal} [signal]
 */
export async function fetchHeaders(path, values, signal) {
  const { body, headers } = await request(urlOf(path, values), { cache: "no-store", signal });
  await body?.cancel().catch(lostContact);
  return headers;
}
