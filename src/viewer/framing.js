/** Where the server's camera must stand to see what a map shows. */
import { fetchHeaders, fetchSample } from "./api.js";
import { FINEST_SPACING, radians } from "./geometry.js";
import { clamp, roundFor, significant } from "./numbers.js";
import { pictureArea } from "./spot.js";

/** @import { Schemas } from "./catalog.js" */
/** @import { Spot } from "./spot.js" */

/** Degrees from overhead, for a map that looks nearly straight down. */
const USUAL_TILT = 58;
const LEAST_TILT = 20;

const SURVEY_SIZE = 65;

/**
 * The height to look at, and from how far. A tilted map has its own. For a flat one, all of the
 * ground in view must fit, from its lowest to its highest.
 * @param {Spot} spot
 * @param {number} rise metres in the picture for one of elevation
 */
async function aimFor(spot, rise) {
  const { world, down, camera } = spot;
  const lens = Math.tan(radians(camera.fov / 2));
  if (camera.pitch >= LEAST_TILT) {
    const height = rise * (await surfaceAt(spot, spot.x, spot.y));
    return { height, distance: down / 2 / lens, tilt: radians(camera.pitch) };
  }
  const survey = { ...world, ...pictureArea(spot, SURVEY_SIZE), sea: "flat", range: "fit" };
  const headers = await fetchHeaders("heightmap.r16", survey);
  const [low, high] = ["Min", "Max"].map((end) => rise * Number(headers.get(`X-Terrain-${end}`)));
  const tilt = radians(USUAL_TILT);
  const upright = down * Math.cos(tilt) + (high - low) * Math.sin(tilt);
  const distance = Math.max(upright / lens + down * Math.sin(tilt), down / lens) / 2;
  return { height: (low + high) / 2, distance, tilt };
}

/**
 * @param {Spot} spot
 * @param {number} x
 * @param {number} y
 */
async function surfaceAt({ world, down }, x, y) {
  const spacing = Math.max(down / 200, FINEST_SPACING);
  return (await fetchSample({ ...world, x, y, spacing, sea: "flat" })).elevation;
}

/**
 * @param {Spot} spot
 * @param {Schemas} schemas the camera's
 */
export async function eyeFor(spot, schemas) {
  const { minimum = 0, maximum = Infinity } = schemas.altitude;
  const rise = Number(spot.scene.resolved.exaggeration) || 1;
  const { height, distance, tilt } = await aimFor(spot, rise);
  const heading = Math.round(spot.camera.bearing);
  const back = Math.min(distance, maximum / Math.cos(tilt)) * Math.sin(tilt);
  const x = roundFor(spot.x - back * Math.sin(radians(heading)), back / 1000);
  const y = roundFor(spot.y + back * Math.cos(radians(heading)), back / 1000);
  const ground = rise * (await surfaceAt(spot, x, y));
  // Where the eye would be inside a hill, it rises and looks down more.
  const above = Math.max(height + back / Math.tan(tilt) - ground, distance / 10);
  const altitude = clamp(significant(above, 3), minimum, maximum);
  const pitch = roundFor(Math.atan2(height - ground - altitude, back) / radians(1), 0.1);
  return { center: `${x},${y}`, altitude, heading, pitch, fov: Math.round(spot.camera.fov) };
}
