/** The recipes of docs/web-maps.md, as they are written, from another origin. */

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { describe, it } from "node:test";

import { validateStyleMin } from "@maplibre/maplibre-gl-style-spec";

import {
  assertClose,
  BINARY,
  EARTH_EXTENT,
  EXTENT,
  ROOT,
  startFileServer,
  useRig,
} from "./harness.js";
import { colourCount, middleOf } from "./pages.js";

const RECIPES = readFileSync(`${ROOT}docs/web-maps.md`, "utf8");
const ISLAND = { algorithm: "island", seed: 7 };
const PLANET = { algorithm: "continents", seed: 7 };

function codeUnder(heading, language) {
  const section = RECIPES.split(`# ${heading}\n`)[1].split("\n## ")[0];
  return section.match(new RegExp(`\`\`\`${language}\n(.*?)\`\`\``, "s"))?.[1] ?? "";
}

const toWorld = new Function(`return ${codeUnder("Longitude and latitude to x and y", "js")}`)();

async function assertDrawn(page) {
  assert.ok(colourCount(await middleOf(page, "#map")) > 500);
}

function mapLibreLoaded(page) {
  return page.waitForFunction(() => window.recipeMap?.isStyleLoaded() && window.recipeMap.loaded());
}

/** In a world of the default extent. */
function degreesOf(x, y) {
  const lat = (Math.atan(Math.sinh(Math.PI * (1 - (2 * y) / EXTENT))) * 180) / Math.PI;
  return { lng: (x / EXTENT - 0.5) * 360, lat };
}

describe("the recipe for", () => {
  const rig = useRig();

  async function mountainsOf(world) {
    const { x, y } = await rig.point({ ...world, center: "mountains" });
    return [x, y];
  }

  /** Runs a recipe's commands, and serves its page with one line added to reach its map. */
  async function follow(heading, steps, options) {
    const folder = mkdtempSync(`${tmpdir()}/terraind-`);
    const html = codeUnder(heading, "html")
      .replaceAll("http://127.0.0.1:8080", rig.base)
      .replace(/<\/script>\s*$/, "window.recipeMap = map;</script>");
    writeFileSync(`${folder}/index.html`, html);
    const commands = codeUnder(heading, "sh").replaceAll("terraind ", `'${BINARY}' `);
    execFileSync("sh", ["-ec", commands], { cwd: folder, stdio: "pipe" });
    const site = await startFileServer(folder);
    const viewport = { width: 400, height: 300 };
    try {
      const origins = [site.base, rig.base];
      await rig.visit(`${site.base}/index.html`, steps, { origins, viewport, ...options });
    } finally {
      site.stop();
      rmSync(folder, { recursive: true });
    }
  }

  it("each style passes MapLibre's validator", async () => {
    for (const values of [
      { format: "png" },
      { format: "webp", quality: 60, exaggeration: "auto", size: 512 },
      { format: "mvt", ...PLANET },
      { format: "mvt", features: "water", max_elevation: -10 },
    ]) {
      const style = await (await rig.get("/v1/style.json", values)).json();
      assert.deepEqual(validateStyleMin(style), []);
    }
  });

  it("a topographic map draws every layer", () =>
    follow("A topographic map", async (page) => {
      await mapLibreLoaded(page);
      await assertDrawn(page);
      const center = degreesOf(...(await mountainsOf(ISLAND)));
      const drawn = await page.evaluate(async (summit) => {
        const map = window.recipeMap;
        const layers = [];
        for (const camera of [{ zoom: 0 }, { center: summit, zoom: 5 }]) {
          await map.jumpTo(camera).once("idle");
          layers.push(...map.queryRenderedFeatures().map(({ layer }) => layer.id));
        }
        return [...new Set(layers)].sort();
      }, center);
      assert.deepEqual(drawn, ["contours", "heights", "rivers", "shores", "water"]);
    }));

  it("PMTiles draws from a static server alone", () =>
    follow("With no server", async (page) => {
      await mapLibreLoaded(page);
      await assertDrawn(page);
      assert.ok(await page.evaluate(() => window.recipeMap.queryRenderedFeatures().length > 20));
    }));

  it("OpenLayers draws WebP and vector tiles", () =>
    follow("OpenLayers", async (page) => {
      const kinds = await page.evaluate(async () => {
        const map = window.recipeMap;
        await new Promise((done) => map.once("rendercomplete", done).target.render());
        const extent = map.getView().calculateExtent();
        const features = map.getLayers().item(1).getFeaturesInExtent(extent);
        return [...new Set(features.map((feature) => feature.get("layer")))].sort();
      });
      assert.deepEqual(kinds, ["rivers", "water"]);
      await assertDrawn(page);
    }));

  it("deck.gl draws meshes with no cracks", () =>
    follow("deck.gl", async (page) => {
      await page.waitForFunction(() => window.recipeMap?.props.layers[0].isLoaded);
      const { shared, crack } = await page.evaluate(() => {
        const heights = new Map();
        const found = { shared: 0, crack: 0 };
        for (const { index, content } of window.recipeMap.props.layers[0].state.tileset.tiles) {
          const positions = content?.attributes.positions.value ?? [];
          for (let at = 0; at < positions.length; at += 3) {
            const place = `${index.z} ${positions[at]} ${positions[at + 1]}`;
            found.shared += heights.has(place);
            const step = positions[at + 2] - (heights.get(place) ?? positions[at + 2]);
            found.crack = Math.max(found.crack, Math.abs(step));
            heights.set(place, positions[at + 2]);
          }
        }
        return found;
      });
      assert.ok(shared > 200);
      assert.equal(crack, 0);
      await assertDrawn(page);
    }));

  it("CesiumJS shows a globe whose heights agree with /v1/point", () =>
    follow("CesiumJS", async (page) => {
      await page.waitForFunction(() => {
        const { globe } = window.recipeMap?.scene ?? {};
        return globe?.tilesLoaded && globe.getHeight(window.Cesium.Cartographic.ZERO) !== undefined;
      });
      await assertDrawn(page);
      const [x, y] = await mountainsOf(PLANET);
      const { lng, lat } = degreesOf((x / EARTH_EXTENT) * EXTENT, (y / EARTH_EXTENT) * EXTENT);
      const height = await page.evaluate(async (degrees) => {
        const { Cartographic, sampleTerrain } = window.Cesium;
        const places = [Cartographic.fromDegrees(...degrees)];
        return (await sampleTerrain(window.recipeMap.terrainProvider, 18, places))[0].height;
      }, [lng, lat]);
      assertClose(height, await rig.elevation({ ...PLANET, x, y, spacing: 2.4 }), 3);
    }));

  it("MapLibre draws terrain whose heights agree with /v1/point", () =>
    follow("MapLibre", async (page) => {
      await page.waitForFunction(() => window.recipeMap?.getTerrain() && window.recipeMap.loaded());
      assert.ok(colourCount(await middleOf(page, "#map")) > 500);

      // This close, the tiles hold all the detail of /v1/point's default spacing of 1 m.
      const spot = degreesOf(...(await mountainsOf(ISLAND)));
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
