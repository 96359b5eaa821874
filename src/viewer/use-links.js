/** The tab with addresses for web maps, and requests for scripts. */
import { urlOf } from "./api.js";
import { element } from "./dom.js";
import { clamp, roundFor } from "./numbers.js";
import { HEIGHTS } from "./scene.js";
import { curlLine, Snippet } from "./snippet.js";
import { pictureArea } from "./spot.js";
import { asText, shellWord } from "./text.js";

/** @import { Spot } from "./spot.js" */

const TILE = "tiles/{z}/{x}/{y}.png";
const IMAGE_SIZE = 1600;

/** Zooms that an export has beyond the tiles on show, which is some hundreds of tiles. */
const EXPORT_DEPTH = 2;

/**
 * A file of tiles holds only tile 0/0/0's square. A folder holds any.
 * @param {Spot} spot
 */
function exportLine({ values, scene, x, y, across, down, camera }) {
  const edges = [x - across / 2, y - down / 2, x + across / 2, y + down / 2];
  const step = across / 1000;
  const inside = edges.map((edge) => clamp(roundFor(edge, step), 0, scene.extent));
  const fits = edges.every((edge, i) => Math.abs(edge - inside[i]) <= step);
  const area = fits ? inside : edges.map((edge) => roundFor(edge, step));
  const zoom = clamp(Math.round(camera.zoom + 1) + EXPORT_DEPTH, 0, scene.picture.maxzoom);
  const options = ["-o", fits ? "map.pmtiles" : "map", "--zoom", `0-${zoom}`, `--area=${area}`];
  const pairs = Object.entries(values).map(([name, value]) => `${name}=${asText(value)}`);
  return ["terraind", "export", ...options, ...pairs].map(shellWord).join(" ");
}

export class LinksTab {
  element = element("div");

  /** @param {Spot} spot */
  show(spot) {
    const { values, world } = spot;
    const body = { ...values, ...pictureArea(spot, IMAGE_SIZE) };
    const [heights, vectors] = [{ ...world, ...HEIGHTS }, { ...world, format: "mvt" }];
    const snippets = [
      new Snippet("Tile URL", "For Leaflet, OpenLayers or QGIS.", urlOf(TILE, values)),
      new Snippet("Elevation tiles", "In the Terrarium encoding.", urlOf(TILE, heights)),
      new Snippet("TileJSON", "The tiles with their zoom range.", urlOf("tile.json", values)),
      new Snippet("MapLibre style", "The world in 3D.", urlOf("style.json", values)),
      new Snippet("Vector style", "A topographic map to recolour.", urlOf("style.json", vectors)),
      new Snippet("Export", "This area's tiles, to host with no server.", exportLine(spot)),
      new Snippet("JSON body", "This area, for /v1/image or /v1/heightmap.", JSON.stringify(body)),
      new Snippet("curl", "Saves this area as a picture.", curlLine("image.png", body, "map.png")),
    ];
    this.element.replaceChildren(...snippets.map((snippet) => snippet.element));
  }
}
