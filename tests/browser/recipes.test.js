/** The web map recipes of docs/clients.md, as they are written, from another origin. */
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { describe, it } from "node:test";

import { assertClose, degreesOf, EXTENT, ROOT, startSite, useRig } from "./harness.js";
import { colourCount, middleOf } from "./pages.js";

const CLIENTS = readFileSync(`${ROOT}docs/clients.md`, "utf8");
const ISLAND = { algorithm: "island", seed: 7 };
const TYPES = { css: "text/css", js: "text/javascript", mjs: "text/javascript", png: "image/png" };

function codeUnder(heading) {
  return CLIENTS.split(`# ${heading}\n`)[1].match(/```\w+\n(.*?)```/s)[1];
}

const toWorld = new Function(`return ${codeUnder("Longitude and latitude to x and y")}`)();

describe("the recipe for", () => {
  const rig = useRig();

  /** Serves a recipe beside node_modules, with one line added to reach its map. */
  async function follow(heading, steps, options) {
    const html = codeUnder(heading)
      .replaceAll("http://127.0.0.1:8080", rig.base)
      .replace(/<\/script>\s*$/, "window.recipeMap = map;</script>");
    const site = await startSite((request, response) => {
      const { pathname } = new URL(request.url, site.base);
      const isLibrary = pathname.startsWith("/node_modules/");
      response.setHeader("Content-Type", TYPES[pathname.split(".").pop()] ?? "text/html");
      response.end(isLibrary ? readFileSync(ROOT + pathname) : html);
    });
    const viewport = { width: 400, height: 300 };
    try {
      await rig.visit(site.base, steps, { origins: [site.base, rig.base], viewport, ...options });
    } finally {
      site.stop();
    }
  }

  it("MapLibre draws terrain whose heights agree with /v1/point", () =>
    follow("MapLibre", async (page) => {
      await page.waitForFunction(() => window.recipeMap?.getTerrain() && window.recipeMap.loaded());
      assert.ok(colourCount(await middleOf(page, "#map")) > 500);

      // This close, the tiles hold all the detail of /v1/point's default spacing of 1 m.
      const spot = degreesOf(...(await rig.mountains(ISLAND)));
      await page.evaluate(async (center) => {
        await window.recipeMap.jumpTo({ center, zoom: 9, pitch: 0 }).once("idle");
      }, spot);
      await page.locator("#map").click();
      const shown = parseFloat(await page.locator(".maplibregl-popup-content").textContent());
      const place = toWorld(spot.lng, spot.lat, EXTENT);
      assertClose(shown, await rig.elevation({ ...ISLAND, ...place }), 1);
    }));

  it("Leaflet draws retina tiles, and goes on past the deepest zoom", () =>
    follow(
      "Leaflet",
      async (page) => {
        const tilesAt = (zoom) =>
          page.waitForFunction((part) => {
            const tiles = [...document.querySelectorAll(".leaflet-tile")];
            const isDone = (tile) =>
              tile.src.includes(part) && tile.naturalWidth === 512 && tile.style.opacity === "1";
            return tiles.length > 0 && tiles.every(isDone);
          }, `/tiles/${zoom}/`);
        await tilesAt(2);
        assert.ok(colourCount(await middleOf(page, "#map")) > 500);

        const { maxzoom } = await (await rig.get("/v1/tile.json", ISLAND)).json();
        await page.evaluate((zoom) => void window.recipeMap.setZoom(zoom), maxzoom + 2);
        await tilesAt(maxzoom);
      },
      { deviceScaleFactor: 2 },
    ));
});
