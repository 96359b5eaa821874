/** The programs that a heightmap can be made for: what each reads, and what to type into it. */
import { significant } from "./numbers.js";

/** @import { Values } from "./api.js" */

/**
 * @typedef {object} Heightmap lengths are in metres
 * @property {number} width
 * @property {number} height
 * @property {number} span
 * @property {number} spacing
 * @property {number} min what 0 stands for
 * @property {number} max what 65535 stands for
 */

/**
 * @typedef {object} Target
 * @property {string} extension
 * @property {number[]} sizes
 * @property {boolean} square
 * @property {Values} values any that the request needs
 * @property {string} steps
 * @property {(heightmap: Heightmap) => Record<string, string | number>} numbers
 */

/** @param {number} value */
const short = (value) => significant(value, 7);

/** Which of a target's sizes is offered first. */
export const USUAL_SIZE = 1;

/** @type {Record<string, Target>} */
export const TARGETS = {
  Unity: {
    extension: "raw",
    sizes: [513, 1025, 2049, 4097],
    square: true,
    values: { flip: true },
    steps: "Terrain Settings, Import Raw. For an area over 100 km, zoom in or scale all the sizes.",
    numbers: ({ width, span, min, max }) => ({
      Depth: "Bit 16",
      Resolution: width,
      "Byte Order": "Windows",
      "Flip Vertically": "off",
      "Terrain Size X and Z": span,
      "Terrain Size Y": max - min,
      "Position Y": min,
    }),
  },
  Unreal: {
    extension: "r16",
    sizes: [505, 1009, 2017, 4033, 8129],
    square: true,
    values: {},
    steps: "Landscape mode, Import from File.",
    // At a Z scale of 100, the 16 bits span 512 m around the actor. Lengths are centimetres.
    numbers: ({ width, spacing, min, max }) => ({
      Resolution: `${width} × ${width}`,
      "Scale X and Y": short(spacing * 100),
      "Scale Z": short(((max - min) * 100) / 512),
      "Location Z": ((min + max) / 2) * 100,
    }),
  },
  Godot: {
    extension: "r16",
    sizes: [512, 1024, 2048, 4096],
    square: true,
    values: {},
    steps: "Terrain3D's importer.tscn. Vertex Spacing is on the Terrain3D node.",
    numbers: ({ width, spacing, min, max }) => ({
      "R16 Size": `${width} × ${width}`,
      "R16 Range": `${min} to ${max}`,
      "Vertex Spacing": short(spacing),
    }),
  },
  GeoTIFF: {
    extension: "tif",
    sizes: [512, 1024, 2048, 4096, 8192],
    square: false,
    values: {},
    steps: "Float metres with their position in the file, so there is nothing to type.",
    numbers: ({ width, height, spacing, min, max }) => ({
      Size: `${width} × ${height}`,
      "Pixel size": `${short(spacing)} m`,
      Elevations: `${min} to ${max} m`,
      CRS: "EPSG:3857",
    }),
  },
};
