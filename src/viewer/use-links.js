/** The tab with addresses for web maps, and a request for scripts. */
import { urlOf } from "./api.js";
import { element } from "./dom.js";
import { curlLine, Snippet } from "./snippet.js";
import { wholeWindow } from "./spot.js";

/** @import { Spot } from "./spot.js" */

const TILE = "tiles/{z}/{x}/{y}.png";
const IMAGE_SIZE = 1600;

export class LinksTab {
  element = element("div");

  /** @param {Spot} spot */
  show(spot) {
    const { settings, world } = spot;
    const heights = { ...world, encoding: "terrarium", sea: "flat" };
    const body = { ...settings, ...wholeWindow(spot, IMAGE_SIZE) };
    const snippets = [
      new Snippet("Tile URL", "For Leaflet, OpenLayers or QGIS.", urlOf(TILE, settings)),
      new Snippet("Elevation tiles", "In the Terrarium encoding.", urlOf(TILE, heights)),
      new Snippet("TileJSON", "The tiles with their zoom range.", urlOf("tile.json", settings)),
      new Snippet("MapLibre style", "The world in 3D.", urlOf("style.json", settings)),
      new Snippet("JSON body", "This area, for /v1/image or /v1/heightmap.", JSON.stringify(body)),
      new Snippet("curl", "Saves this area as a picture.", curlLine("image.png", body, "map.png")),
    ];
    this.element.replaceChildren(...snippets.map((snippet) => snippet.element));
  }
}
