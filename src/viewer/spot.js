/** The ground that a map has in view, in round numbers that a request can carry. */
import { FINEST_SPACING } from "./geometry.js";
import { roundFor, significant } from "./numbers.js";

/** @import { Values } from "./api.js" */
/** @import { Pane } from "./pane.js" */
/** @import { Scene } from "./scene.js" */

/**
 * A tilted or turned map counts as if it were seen from above, with north up.
 * @typedef {object} Spot
 * @property {Values} values with the revision, so that they never come to mean another world
 * @property {Values} world the part of them that decides the terrain
 * @property {Scene} scene
 * @property {number} x of the middle
 * @property {number} y
 * @property {number} across metres from west to east
 * @property {number} down metres from north to south
 * @property {{zoom: number, bearing: number, pitch: number, fov: number}} camera
 */

/** @typedef {{center: string, span: number, width: number, height: number}} Area */

/**
 * The middle and the length of what is in view from north to south, in extents. A planet's map
 * ends at its poles.
 * @param {number} middle
 * @param {number} length
 * @param {boolean} isPlanet
 */
function withinPoles(middle, length, isPlanet) {
  if (!isPlanet) return [middle, length];
  const [north, south] = [Math.max(middle - length / 2, 0), Math.min(middle + length / 2, 1)];
  return [(north + south) / 2, south - north];
}

/**
 * @param {Pane} pane
 * @param {Scene} scene
 * @returns {Spot}
 */
export function spotOf({ camera, element, pixel, map }, scene) {
  const { extent, traits } = scene;
  const { revision } = traits;
  const [y, down] = withinPoles(camera.y, element.clientHeight * pixel, traits.planet);
  const across = Math.min(element.clientWidth * pixel, traits.planet ? 1 : Infinity);
  return {
    values: { ...scene.values, revision },
    world: { ...scene.world, revision },
    scene,
    x: roundFor(camera.x * extent, pixel * extent),
    y: roundFor(y * extent, pixel * extent),
    across: significant(across * extent, 4),
    down: significant(down * extent, 4),
    camera: { ...camera, fov: map.getVerticalFieldOfView() },
  };
}

/**
 * All that is in view.
 * @param {Spot} spot
 * @param {number} size samples along the longer side
 * @param {number} [step] that the samples along the shorter side are a multiple of
 * @returns {Area}
 */
export function wholeArea({ x, y, across, down }, size, step = 1) {
  const spacing = Math.max(across, down) / (size - 1);
  const [width, height] = [across, down].map((side) =>
    Math.max(Math.round((side / spacing + 1) / step) * step, step, 2),
  );
  return { center: `${x},${y}`, span: significant(spacing * (width - 1), 6), width, height };
}

/**
 * The largest square in the middle of it.
 * @param {Spot} spot
 * @param {number} size
 */
export function squareArea(spot, size) {
  const side = Math.min(spot.across, spot.down);
  return wholeArea({ ...spot, across: side, down: side }, size);
}

/**
 * All that is in view, with fewer samples if so many would be too close together.
 * @param {Spot} spot
 * @param {number} size
 */
export function pictureArea(spot, size) {
  const most = Math.floor(Math.max(spot.across, spot.down) / (1.001 * FINEST_SPACING)) + 1;
  const area = wholeArea(spot, Math.max(Math.min(size, most), 2));
  return { ...area, span: Math.max(area.span, FINEST_SPACING) };
}

/** @param {Area} area */
export function spacingOf({ span, width }) {
  return span / (width - 1);
}
