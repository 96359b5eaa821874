/**
 * The page's state as the fragment of its address:
 *
 *     #algorithm=island&revision=2&b.algorithm=perlin&b.revision=2&3d=true&map=3/10/20/0/60
 *
 * Plain names are map A's settings and revision, and those after `b.` are map B's. `map` is the
 * zoom, latitude, longitude, bearing and pitch within tile 0/0/0, or within another `square`.
 */
import { Frame } from "./geometry.js";
import { clamp } from "./numbers.js";
import { OPENING_SETTINGS, revisionOf, settingsFrom, withPreset } from "./settings.js";

/** @import { Catalog } from "./catalog.js" */
/** @import { Camera } from "./geometry.js" */
/** @import { Settings } from "./settings.js" */

/**
 * @typedef {object} State
 * @property {Settings[]} sides one, or two to compare
 * @property {(string | undefined)[]} foreign for each side, the revision that its link named if
 *   that is not this server's, until the side is edited
 * @property {number} editing the side that the controls show
 * @property {boolean} solid whether the terrain is 3D
 * @property {boolean} globe whether a planet is shown as one
 * @property {string[]} overlays the features that are laid over the picture
 */

const SECOND = "b.";
const PREFIXES = ["", SECOND];
const OVERLAYS = ["contours", "rivers"];
const SQUARE = new Frame(0);

/**
 * @param {URLSearchParams} query
 * @param {string} name
 */
function numbersIn(query, name) {
  const numbers = query.get(name)?.split("/").map(Number) ?? [];
  return numbers.every(Number.isFinite) ? numbers : [];
}

/**
 * @param {URLSearchParams} query
 * @returns {Camera | undefined}
 */
function readCamera(query) {
  const [zoom, lat, lng, bearing = 0, pitch = 0] = numbersIn(query, "map");
  if (lng === undefined) return undefined;
  const [east = 0, south = 0] = numbersIn(query, "square");
  const { x, y } = SQUARE.pointOf({ lng, lat: clamp(lat, -89, 89) });
  return { x: x + east, y: y + south, zoom, bearing, pitch };
}

/** @param {Camera} camera */
function writeCamera({ x, y, zoom, bearing, pitch }) {
  const square = [x, y].map((along) => (along === 1 ? 0 : Math.floor(along)));
  const { lat, lng } = SQUARE.degreesOf({ x: x - square[0], y: y - square[1] });
  const places = clamp(Math.ceil(zoom * Math.log10(2)) + 3, 3, 15); // far below a pixel
  const texts = [
    zoom.toFixed(3),
    lat.toFixed(places),
    lng.toFixed(places),
    bearing.toFixed(1),
    pitch.toFixed(1),
  ];
  const map = `map=${texts.map(Number).join("/")}`;
  return square.some(Boolean) ? `square=${square.join("/")}&${map}` : map;
}

/**
 * The revision that a link or a file names, if that is not this server's.
 * @param {Catalog} catalog
 * @param {Settings} settings
 * @param {string | null | undefined} named
 */
export function foreignRevision(catalog, settings, named) {
  return named && Number(named) !== revisionOf(catalog, settings) ? named : undefined;
}

/** @param {Settings} values */
function namesAWorld(values) {
  return "algorithm" in values || "preset" in values;
}

/**
 * A side that names no world is a change to the one before it: map B's to A, and A's to the
 * opening one.
 * @param {Catalog} catalog
 * @param {Settings} values
 * @param {Settings} before
 */
function readSide(catalog, values, before) {
  return settingsFrom(catalog, namesAWorld(values) ? values : { ...before, ...values });
}

/**
 * @param {Catalog} catalog
 * @param {string} fragment
 * @returns {{state: State, camera: Camera | undefined, named: Settings}} the last is all that it
 *   says of map A, which may include a place
 */
export function readAddress(catalog, fragment) {
  const query = new URLSearchParams(fragment.replace(/^#/, ""));
  const first = Object.fromEntries(query);
  const sides = [readSide(catalog, first, OPENING_SETTINGS)];
  const second = [...query]
    .filter(([name]) => name.startsWith(SECOND))
    .map(([name, value]) => [name.slice(SECOND.length), value]);
  if (second.length > 0) sides.push(readSide(catalog, Object.fromEntries(second), sides[0]));
  const state = {
    sides,
    foreign: sides.map((settings, side) =>
      foreignRevision(catalog, settings, query.get(`${PREFIXES[side]}revision`)),
    ),
    editing: query.get("edit") === "b" ? sides.length - 1 : 0,
    solid: query.get("3d") === "true",
    globe: query.has("globe") ? query.get("globe") === "true" : !namesAWorld(first),
    overlays: OVERLAYS.filter((name) => query.get(name) === "true"),
  };
  return { state, camera: readCamera(query), named: withPreset(catalog, first) };
}

/**
 * @param {Catalog} catalog
 * @param {State} state
 * @param {Camera} [camera]
 */
export function writeAddress(catalog, { sides, foreign, editing, solid, globe, overlays }, camera) {
  const query = new URLSearchParams();
  sides.forEach((settings, side) => {
    const revision = foreign[side] ?? revisionOf(catalog, settings);
    for (const [name, value] of Object.entries({ ...settings, revision })) {
      query.set(PREFIXES[side] + name, String(value));
    }
  });
  if (editing === 1) query.set("edit", "b");
  for (const name of [solid && "3d", globe && "globe", ...overlays]) {
    if (name) query.set(name, "true");
  }
  // A fragment may hold these as they are, and a painting is mostly made of them.
  const text = String(query).replace(/%(2C|3A|5B|5D)/g, decodeURIComponent);
  return camera ? `#${text}&${writeCamera(camera)}` : `#${text}`;
}
