/** A painting is the `guide` of some settings. This makes its shapes, and reads it from a file. */
import { fetchTileSet, Problem } from "./api.js";
import { without } from "./catalog.js";
import { clamp, roundFor, significant } from "./numbers.js";
import { textsOf } from "./settings.js";

/** @import { Values } from "./api.js" */
/** @import { Easel } from "./catalog.js" */
/** @import { Point } from "./geometry.js" */
/** @import { Settings } from "./settings.js" */

/** @typedef {{kind: string, size: number}} Brush its size is its radius in pixels */
/** @typedef {{kind: string, points: Point[], radius: number}} Stroke in extents */
/** @typedef {{kind: string, points: number[][], radius?: number, fill?: boolean}} Shape */

/** Metres, at which a stroke of the first brush is wide enough for mountains above the trees. */
const SLATE_EXTENT = 80000;
const LARGEST_FILE = 1 << 20;

/** A river's bed is far narrower than the brush that says where it runs. */
const RIVER_SHARE = 1 / 40;

/**
 * Open sea, in the look of some settings. A lifted picture would not lie under the brush.
 * @param {Settings} settings
 * @returns {Values}
 */
export function cleanSlate({ seed, style }) {
  const corners = [[0, 0], [1, 0], [1, 1], [0, 1]];
  const points = corners.map((corner) => corner.map((along) => along * SLATE_EXTENT));
  return {
    algorithm: "region",
    seed: seed ?? null,
    style: style === "relief" ? style : "natural",
    lift: style === "relief" ? 0 : null,
    extent: SLATE_EXTENT,
    guide: [{ kind: "sea", points, fill: true }],
  };
}

/**
 * @param {Settings} settings that the server has accepted, but for shapes added since
 * @returns {Shape[]}
 */
function shapesOf({ guide = "[]" }) {
  return JSON.parse(guide);
}

/**
 * @param {Settings} settings
 * @param {Shape} shape
 * @returns {Settings}
 */
export function withShape(settings, shape) {
  return { ...settings, guide: JSON.stringify([...shapesOf(settings), shape]) };
}

/**
 * Keeps a painting in its place on the map when the extent changes.
 * @param {Settings} settings
 * @param {Settings} before
 * @param {number} usual the extent that neither may give
 * @returns {Settings}
 */
export function rescaled(settings, before, usual) {
  const factor = Number(settings.extent ?? usual) / Number(before.extent ?? usual);
  if (!settings.guide || factor === 1 || !(factor > 0 && factor < Infinity)) return settings;
  const scaled = (/** @type {number} */ metres) => significant(metres * factor, 7);
  const shapes = shapesOf(settings).map((shape) => ({
    ...shape,
    points: shape.points.map((point) => point.map(scaled)),
    radius: shape.radius && scaled(shape.radius),
  }));
  return { ...settings, guide: JSON.stringify(shapes) };
}

/**
 * The radius in extents of what a brush draws, which is never too small to have an effect.
 * @param {Brush} brush
 * @param {number} pixel extents
 * @param {Easel} easel
 */
export function radiusOf({ kind, size }, pixel, easel) {
  if (kind === "river") return size * pixel * RIVER_SHARE;
  return clamp(size * pixel, easel.least_radius * 1.01, 1); // and so after rounding
}

/** @param {Point} point */
function fromMiddle({ x, y }) {
  return Math.max(Math.abs(x - 0.5), Math.abs(y - 0.5));
}

/**
 * Why a stroke would have no effect, if so.
 * @param {Stroke} stroke
 * @param {Easel} easel
 */
export function faultOf({ kind, points, radius }, { margin, least_river: least }) {
  const reach = 0.5 - margin + radius;
  if (!points.some((point) => fromMiddle(point) < reach)) {
    return "Paint inside the dashed square.";
  }
  const steps = points.slice(1).map(({ x, y }, i) => Math.hypot(x - points[i].x, y - points[i].y));
  const isShort = steps.reduce((sum, step) => sum + step, 0) < 1.1 * least;
  return kind === "river" && isShort ? "Drag a river farther, from its source downhill." : "";
}

/**
 * Whether a stroke reaches the edge of a sheet that has no margin, and so goes on beyond it.
 * @param {Stroke} stroke
 * @param {Easel} easel
 */
export function runsOn({ kind, points, radius }, { margin }) {
  const isAtEdge = points.some((point) => fromMiddle(point) + radius > 0.5);
  return margin === 0 && isAtEdge && !["sea", "river"].includes(kind);
}

/**
 * @param {Stroke} stroke
 * @param {number} extent
 * @returns {Shape}
 */
export function shapeOf({ kind, points, radius }, extent) {
  const pairs = points.map(({ x, y }) =>
    [x, y].map((along) => roundFor(clamp(along, -1, 2) * extent, extent / 4000)),
  );
  return { kind, points: pairs, radius: significant(radius * extent, 3) };
}

/**
 * The values in a file of the API's JSON. A bare list is a guide for the world on show.
 * @param {File} file
 * @param {Settings} settings
 * @returns {Promise<Values>}
 */
export async function readPainting(file, settings) {
  if (file.size > LARGEST_FILE) throw new Problem("That file is over 1 MB, so it is no painting");
  const values = await new Response(file).json().catch((error) => {
    throw new Problem(`That file is not JSON: ${error.message}`);
  });
  if (Array.isArray(values)) return { ...settings, guide: values };
  const given = textsOf(Object(values));
  if (given.base) throw new Problem("The viewer shows a base only from a server's preset");
  if (!(given.algorithm || given.preset || given.world)) {
    throw new Problem("That file names no algorithm, so it is no painting");
  }
  const packed = given.world ? (await fetchTileSet({ world: given.world })).parameters : {};
  return { ...without(packed, "style", "lift"), style: settings.style, ...values };
}
