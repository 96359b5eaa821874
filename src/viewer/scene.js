/** What one map shows: some settings that the server has accepted, with their tiles. */
import { fetchTileSet, Outage, Problem, urlOf } from "./api.js";
import { allSchemas, without } from "./catalog.js";
import { textsOf, typed, worldOf } from "./settings.js";

/** @import { State } from "./address.js" */
/** @import { TileSet, Values } from "./api.js" */
/** @import { Catalog, Traits } from "./catalog.js" */
/** @import { Settings } from "./settings.js" */

/** @typedef {{template: string, maxzoom: number}} Tiles */

/**
 * @typedef {object} Scene
 * @property {Values} values the settings as a URL can hold them, with any painting as a token
 * @property {Values} world the part of those that decides the terrain
 * @property {Settings} resolved with every default filled in
 * @property {number} extent
 * @property {Traits} traits of its algorithm
 * @property {boolean} isGlobe
 * @property {Tiles} picture
 * @property {Tiles} [terrain]
 * @property {Tiles} [features]
 */

/** What a Problem names when it is 3D that cannot be had. */
export const SOLID = "3d";

export const HEIGHTS = { encoding: "terrarium", sea: "flat" };

/**
 * The document's own address for them is right only if the server knows its public URL. Its `v`
 * changes whenever the server would draw otherwise, which keeps old tiles out of new maps.
 * @param {TileSet} set
 * @param {string} suffix
 * @param {Values} values
 * @returns {Tiles}
 */
function tilesOf({ tiles, maxzoom }, suffix, values) {
  const v = new URL(tiles[0]).searchParams.get("v");
  return { template: urlOf(`tiles/{z}/{x}/{y}${suffix}`, v ? { ...values, v } : values), maxzoom };
}

/** @param {Values} world */
async function fetchTerrain(world) {
  const values = { ...world, ...HEIGHTS };
  const set = await fetchTileSet(values).catch((problem) => {
    if (problem instanceof Outage) throw problem;
    throw new Problem("3D is off, as it cannot show ground over 32 km from the sea's level", SOLID);
  });
  return tilesOf(set, ".png", values);
}

/**
 * @param {Values} world
 * @param {string[]} names
 */
async function fetchFeatures(world, names) {
  const values = { ...world, features: names.join(), sea: "flat" };
  return tilesOf(await fetchTileSet({ ...values, format: "mvt" }), ".mvt", values);
}

/**
 * Whether a side's picture must keep everything at its true position, and so has no lift.
 * @param {Catalog} catalog
 * @param {State} state
 * @param {Settings} settings
 */
export function isLevel(catalog, { solid, globe, overlays }, settings) {
  return solid || overlays.length > 0 || (globe && catalog.algorithms[settings.algorithm]?.planet);
}

/**
 * @param {Catalog} catalog
 * @param {State} state
 * @param {Settings} settings
 * @returns {Promise<Scene>}
 */
export async function fetchScene(catalog, state, settings) {
  const schemas = allSchemas(catalog, settings);
  const level = isLevel(catalog, state, settings) ? { lift: 0 } : {};
  const scale = devicePixelRatio > 1 ? 2 : 1;
  const set = await fetchTileSet({ ...typed(settings, schemas), ...level, scale });
  const token = settings.guide ? { world: set.world } : {};
  const [values, world] = [settings, worldOf(catalog, settings)].map((some) => ({
    ...typed(without(some, "guide"), schemas),
    ...token,
  }));
  const traits = catalog.algorithms[settings.algorithm];
  const overlays = state.overlays.filter((name) => name !== "rivers" || traits.rivers);
  return {
    values,
    world,
    resolved: textsOf(set.parameters),
    extent: Number(set.parameters.extent),
    traits,
    isGlobe: state.globe && traits.planet,
    picture: tilesOf(set, scale === 2 ? "@2x.png" : ".png", { ...values, ...level }),
    terrain: state.solid ? await fetchTerrain(world) : undefined,
    features: overlays.length > 0 ? await fetchFeatures(world, overlays) : undefined,
  };
}
