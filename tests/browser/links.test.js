/** Links outlive servers: those of past releases open, and none passes for another world. */
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { describe, it } from "node:test";

import { assertClose, ROOT, useRig } from "./harness.js";
import { addressOf, cameras, field, mapSettings, notice, press, settled, type } from "./pages.js";

const RELEASED = `${ROOT}tests/released`;
const SMALL = { viewport: { width: 760, height: 320 } }; // 3D is slow without a GPU
const OTHER_WORLD = "This server's world is not the one that was saved";

/** The address, once the page has written its camera there. */
async function address(page, awaited = /map=([^/]+\/){4}/) {
  await page.waitForURL(awaited);
  return addressOf(page);
}

describe("links", () => {
  const rig = useRig();

  /** Makes the page believe in revisions that tell the two algorithms apart. */
  const prepare = (page) =>
    page.route("**/v1/catalog", async (route) => {
      const json = await (await rig.get("/v1/catalog")).json();
      json.algorithms.perlin.revision = 4;
      json.algorithms.simplex.revision = 5;
      await route.fulfill({ json });
    });
  const visit = (link, steps) =>
    rig.visit(`/#${link}&map=0/0/0`, steps, { prepare, expected: /status of 409/, ...SMALL });

  for (const release of readdirSync(RELEASED).filter((name) => /^\d/.test(name))) {
    const samples = JSON.parse(readFileSync(`${RELEASED}/${release}/links.json`, "utf8"));
    for (const [name, sample] of Object.entries(samples)) {
      const steps = async (page) => {
        await settled(page);
        assert.equal(await notice(page), "");
        assert.deepEqual(await mapSettings(page), sample.maps);
        assert.equal(await field(page, "seed").getByRole("textbox").inputValue(), sample.seed);
        const solid = await page.evaluate(() => window.maps().every((map) => map.getTerrain()));
        assert.equal(solid, sample.solid);
        for (const camera of await cameras(page)) {
          for (const [part, value] of Object.entries(sample.camera)) {
            assertClose(camera[part], value, 1e-3);
          }
        }
      };
      it(`of ${release} open as they did: ${name}`, () => rig.visit(sample.link, steps, SMALL));
    }
  }

  it("gain each side's revision", () =>
    visit("algorithm=perlin&b.algorithm=simplex", async (page) => {
      await settled(page);
      const written = await address(page);
      assert.deepEqual([written.revision, written["b.revision"]], ["4", "5"]);
      assert.equal(await notice(page), "");
    }));

  it("with the server's own revisions raise no notice", () =>
    visit("algorithm=perlin&revision=4&b.algorithm=simplex&b.revision=5", async (page) => {
      await settled(page);
      assert.equal(await notice(page), "");
    }));

  it("with another revision say so, until the settings are edited", () =>
    visit("algorithm=perlin&seed=3&revision=2", async (page) => {
      await settled(page);
      assert.match(await notice(page), RegExp(`^${OTHER_WORLD}.* 2 of perlin.*revision 4`));
      const [settings] = await mapSettings(page);
      assert.deepEqual(settings, { algorithm: "perlin", style: "outline", seed: "3" });
      assert.equal((await address(page)).revision, "2");

      await press(page, "Use this");
      await page.getByRole("radio", { name: "Links" }).check();
      assert.equal(JSON.parse(await page.getByLabel("JSON body").inputValue()).revision, 4);
      await press(page, "Close");
      await type(page, "seed", "8");
      assert.equal(await notice(page), "");
      assert.equal((await address(page, /seed=8/)).revision, "4");
    }));

  it("say which side of a comparison has another revision", () =>
    visit("algorithm=perlin&revision=4&b.algorithm=simplex&b.revision=4", async (page) => {
      await settled(page);
      assert.match(await notice(page), RegExp(`^Map B: ${OTHER_WORLD}.* 4 of simplex`));
      await type(page, "seed", "8");
      assert.match(await notice(page), /^Map B/);
      await press(page, "Compare");
      assert.equal(await notice(page), "");
    }));

  it("may name a preset, change one value for map B, and spell a choice in any case", () =>
    visit("preset=Ridges&fractal=Billow&b.seed=8", async (page) => {
      await settled(page);
      const first = { algorithm: "simplex", style: "outline", fractal: "billow", warp: "0.6" };
      assert.deepEqual(await mapSettings(page), [first, { ...first, seed: "8" }]);
      assert.equal(await field(page, "fractal").locator("select").inputValue(), "billow");
    }));

  it("open without the values that the server refuses, and name them", () =>
    rig.visit(
      "/#algorithm=perlin&seed=4&exaggeration=500&gain=0.7&preset=lost&map=0/0/0",
      async (page) => {
        await settled(page);
        const kept = { algorithm: "perlin", style: "outline", seed: "4", gain: "0.7" };
        assert.deepEqual(await mapSettings(page), [kept]);
        assert.match(await notice(page), /"lost".*Exaggeration must be .*500/);
        assert.equal((await address(page)).exaggeration, undefined);
      },
      { expected: /status of 400/, ...SMALL },
    ));

  it("to the map's tiles pass on the TileJSON's v", () => {
    const asked = new Set();
    const mark = async (page) => {
      await page.route("**/v1/tile.json*", async (route) => {
        const json = await (await route.fetch()).json();
        const kind = json.tiles[0].includes("terrarium") ? "heights" : "picture";
        json.tiles = [`${json.tiles[0].replace(/&v=[^&]*/, "")}&v=${kind}`];
        await route.fulfill({ json });
      });
      await page.route("**/v1/tiles/**", (route) => {
        const url = new URL(route.request().url());
        asked.add(`${url.searchParams.get("encoding")} ${url.searchParams.get("v")}`);
        url.searchParams.delete("v");
        return route.continue({ url: url.href });
      });
    };
    const steps = async (page) => {
      await settled(page);
      assert.deepEqual([...asked].sort(), ["null picture", "terrarium heights"]);
    };
    return rig.visit("/#algorithm=perlin&3d=true&map=0/0/0", steps, { prepare: mark, ...SMALL });
  });
});
