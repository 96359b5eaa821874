/** The ground that a map has in view, in round numbers that a request can carry. */
import { metresPerPixel, positionOf } from "./geometry.js";
import { roundFor, significant } from "./numbers.js";
import { allSchemas, typed } from "./settings.js";

/** @import { Values } from "./api.js" */
/** @import { Pane, Scene } from "./pane.js" */
/** @import { Catalog } from "./settings.js" */

/**
 * A tilted or turned map counts as if it were seen from above, with north up.
 * @typedef {object} Spot
 * @property {Values} settings with the revision, so that they never come to mean another world
 * @property {Values} world the part of them that decides the terrain
 * @property {number} x of the middle
 * @property {number} y
 * @property {number} across metres from west to east
 * @property {number} down metres from north to south
 * @property {number} bearing
 */

/**
 * @param {Catalog} catalog
 * @param {Pane} pane
 * @param {Scene} scene
 * @returns {Spot}
 */
export function spotOf(catalog, { camera, element }, { settings, world, extent }) {
  const schemas = allSchemas(catalog, settings);
  const { revision } = catalog.algorithms[settings.algorithm];
  const pixel = metresPerPixel(camera.zoom, extent);
  const { x, y } = positionOf(camera.center, extent);
  return {
    settings: { ...typed(settings, schemas), revision },
    world: { ...typed(world, schemas), revision },
    x: roundFor(x, pixel),
    y: roundFor(y, pixel),
    across: significant(element.clientWidth * pixel, 3),
    down: significant(element.clientHeight * pixel, 3),
    bearing: Math.round(camera.bearing),
  };
}

/**
 * The window parameters of all that is in view.
 * @param {Spot} spot
 * @param {number} size samples along the longer side
 */
export function wholeWindow({ x, y, across, down }, size) {
  const samples = (/** @type {number} */ side) =>
    Math.max(Math.round(((size - 1) * side) / Math.max(across, down)), 1) + 1;
  return { center: `${x},${y}`, span: across, width: samples(across), height: samples(down) };
}

/**
 * Those of the largest square in the middle of it.
 * @param {Spot} spot
 * @param {number} size
 */
export function squareWindow(spot, size) {
  const side = Math.min(spot.across, spot.down);
  return wholeWindow({ ...spot, across: side, down: side }, size);
}
