/** Talks to the server. Every URL is relative to the page, so any path prefix works. */

/** @import { Catalog } from "./settings.js" */
/** @import { Position } from "./geometry.js" */
/** @typedef {Record<string, string | number | boolean>} Values */

/**
 * A set of tiles, as the server understood it.
 * @typedef {object} Tiles
 * @property {string} template
 * @property {number} maxzoom
 * @property {Record<string, string>} resolved every value in force, defaults included
 */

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
  const pairs = Object.entries(values).map(([name, value]) => [name, String(value)]);
  const query = new URLSearchParams(pairs).toString();
  return `${new URL("v1/", document.baseURI)}${path}${query && "?"}${query}`;
}

/** @returns {never} */
function lostContact() {
  throw new Problem("The server cannot be reached.");
}

/**
 * @param {string} path
 * @param {Values} [values]
 * @param {RequestInit} [options]
 */
async function request(path, values, options) {
  const response = await fetch(urlOf(path, values), options).catch(lostContact);
  if (response.ok) return response;
  if (response.headers.get("Content-Type") !== "application/problem+json") {
    throw new Problem(`The server answered with status ${response.status}.`);
  }
  const { detail, parameter } = await response.json().catch(lostContact);
  throw new Problem(detail, parameter);
}

/**
 * @param {string} path
 * @param {Values} [values]
 */
async function requestJson(path, values) {
  return (await request(path, values)).json().catch(lostContact);
}

/** @returns {Promise<Catalog>} */
export function fetchCatalog() {
  return requestJson("catalog");
}

/**
 * Checks some values and resolves their defaults, with no terrain generated.
 * @param {Values} values
 * @param {1 | 2} density
 * @returns {Promise<Tiles>}
 */
export async function fetchTiles(values, density) {
  const described = await requestJson("tile.json", { ...values, scale: density });
  const { tiles, maxzoom, parameters } = described;
  const resolved = Object.fromEntries(
    Object.entries(parameters).map(([name, value]) => [
      name,
      typeof value === "string" ? value : JSON.stringify(value),
    ]),
  );
  // `v` changes whenever the server would draw otherwise, which keeps old tiles out of new maps.
  const v = new URL(tiles[0]).searchParams.get("v");
  const query = v ? { ...values, v } : values;
  return {
    // The document's own address for them is right only if the server knows its public URL.
    template: urlOf(`tiles/{z}/{x}/{y}${density === 2 ? "@2x" : ""}.png`, query),
    maxzoom,
    resolved,
  };
}

/**
 * @param {Values} values
 * @returns {Promise<number>}
 */
export async function fetchElevation(values) {
  return (await requestJson("point", values)).points[0].elevation;
}

/** @param {Values} values */
export async function fetchImage(values) {
  return (await request("image.png", values)).blob().catch(lostContact);
}

/**
 * A heightmap's first position and its range. One byte is asked for, since a refusal of HEAD
 * would come with no message.
 * @param {Values} values
 * @returns {Promise<Position & {min: number, max: number}>}
 */
export async function fetchFacts(values) {
  const response = await request("heightmap.r16", values, {
    headers: { Range: "bytes=0-0" },
    cache: "no-store",
  });
  await response.arrayBuffer().catch(lostContact);
  const fact = (/** @type {string} */ name) => Number(response.headers.get(`X-Terrain-${name}`));
  return { x: fact("X"), y: fact("Y"), min: fact("Min"), max: fact("Max") };
}
