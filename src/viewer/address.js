/**
 * The page's state as the fragment of its address:
 *
 *     #algorithm=island&revision=1&b.algorithm=perlin&b.revision=1&3d=true&map=3/10/20/0/60
 *
 * Plain names are map A's settings and revision, and those after `b.` are map B's. `map` is the
 * zoom, latitude, longitude, bearing and pitch.
 */
import { clamp } from "./numbers.js";
import { OPENING_SETTINGS, revisionOf, settingsFrom } from "./settings.js";

/** @import { Camera } from "./geometry.js" */
/** @import { Catalog, Settings } from "./settings.js" */

/**
 * @typedef {object} State
 * @property {Settings[]} sides one, or two to compare
 * @property {(string | undefined)[]} foreign for each side, the revision that its link named if
 *   that is not this server's, until the side is edited
 * @property {number} editing the side that the controls show
 * @property {boolean} solid whether the terrain is 3D
 */

const SECOND = "b.";
const PREFIXES = ["", SECOND];

/**
 * @param {string | null} text
 * @returns {Camera | undefined}
 */
function readCamera(text) {
  const numbers = text?.split("/").map(Number) ?? [];
  if (numbers.length < 3 || !numbers.every(Number.isFinite)) return undefined;
  const [zoom, lat, lng, bearing = 0, pitch = 0] = numbers;
  return { zoom, center: { lng, lat: clamp(lat, -90, 90) }, bearing, pitch };
}

/** @param {Camera} camera */
function writeCamera({ zoom, center, bearing, pitch }) {
  const places = clamp(Math.ceil(zoom * Math.log10(2)) + 3, 3, 15); // far below a pixel
  const texts = [
    zoom.toFixed(3),
    center.lat.toFixed(places),
    center.lng.toFixed(places),
    bearing.toFixed(1),
    pitch.toFixed(1),
  ];
  return texts.map(Number).join("/");
}

/**
 * @param {Catalog} catalog
 * @param {Settings} settings
 * @param {string | null} named
 */
function foreignRevision(catalog, settings, named) {
  return named && Number(named) !== revisionOf(catalog, settings) ? named : undefined;
}

/**
 * @param {Catalog} catalog
 * @param {string} fragment
 * @returns {{state: State, camera: Camera | undefined}}
 */
export function readAddress(catalog, fragment) {
  const query = new URLSearchParams(fragment.replace(/^#/, ""));
  const opening = query.has("algorithm") ? {} : OPENING_SETTINGS;
  const sides = [settingsFrom(catalog, { ...opening, ...Object.fromEntries(query) })];
  const second = [...query]
    .filter(([name]) => name.startsWith(SECOND))
    .map(([name, value]) => [name.slice(SECOND.length), value]);
  if (second.length > 0) sides.push(settingsFrom(catalog, Object.fromEntries(second)));

  const foreign = sides.map((settings, side) =>
    foreignRevision(catalog, settings, query.get(`${PREFIXES[side]}revision`)),
  );
  const editing = query.get("edit") === "b" ? sides.length - 1 : 0;
  const solid = query.get("3d") === "true";
  return { state: { sides, foreign, editing, solid }, camera: readCamera(query.get("map")) };
}

/**
 * @param {Catalog} catalog
 * @param {State} state
 * @param {Camera} camera
 */
export function writeAddress(catalog, { sides, foreign, editing, solid }, camera) {
  const query = new URLSearchParams();
  sides.forEach((settings, side) => {
    const revision = foreign[side] ?? revisionOf(catalog, settings);
    for (const [name, value] of Object.entries({ ...settings, revision })) {
      if (value !== undefined) query.set(PREFIXES[side] + name, String(value));
    }
  });
  if (editing === 1) query.set("edit", "b");
  if (solid) query.set("3d", "true");
  return `#${query}&map=${writeCamera(camera)}`;
}
