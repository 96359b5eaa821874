/** "Use this": what it hands over is what was on screen, and works where it is pasted. */
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { describe, it } from "node:test";

import { assertClose, useRig } from "./harness.js";
import { choose, colourCount, decode, field, press, settled, type } from "./pages.js";

const SEED = `it's "$(touch oops)" & {z} \\ 山`;
const ADDRESS = `/#${new URLSearchParams({ algorithm: "perlin", seed: SEED, map: "3/0/45" })}`;
const [X, Y, PIXEL] = [40960, 32768, 16]; // what that address looks at

/** Runs a line in an empty folder, where it must leave one file, and returns that. */
function fileMadeBy(line) {
  const folder = mkdtempSync(`${tmpdir()}/terraind-`);
  try {
    execFileSync("sh", ["-c", line], { cwd: folder, stdio: "pipe" });
    const names = readdirSync(folder);
    assert.equal(names.length, 1);
    return readFileSync(`${folder}/${names[0]}`);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

async function openTab(page, name) {
  await settled(page);
  await press(page, "Use this");
  await page.getByRole("radio", { name }).check();
  await settled(page);
}

/** Also checks that the curl line gives the same bytes. */
async function download(page) {
  const started = page.waitForEvent("download");
  await page.getByRole("link", { name: "Download" }).click();
  const file = await started;
  const [name, path] = [file.suggestedFilename(), await file.path()];
  const bytes = readFileSync(path);
  assert.ok(bytes.equals(fileMadeBy(await page.getByLabel("curl").inputValue())));
  return { name, path, bytes };
}

async function importNumbers(page) {
  const values = await page.locator("dd").allTextContents();
  const names = await page.locator("dt").allTextContents();
  return Object.fromEntries(names.map((name, i) => [name, values[i]]));
}

function pngSize(bytes) {
  return [bytes.readUInt32BE(16), bytes.readUInt32BE(20)];
}

/** How each engine turns its file and the numbers typed into metres. */
const ENGINES = {
  Unity: (typed) => ({
    name: "terrain-1025x1025.raw",
    side: Number(typed.Resolution),
    spacing: typed["Terrain Size X and Z"] / (typed.Resolution - 1),
    southFirst: true,
    metres: (value) => Number(typed["Position Y"]) + (value / 65535) * typed["Terrain Size Y"],
  }),
  Unreal: (typed) => ({
    name: "terrain-1009x1009.r16",
    side: parseInt(typed.Resolution),
    spacing: typed["Scale X and Y"] / 100,
    metres: (value) => (+typed["Location Z"] + ((value - 32768) / 128) * typed["Scale Z"]) / 100,
  }),
  Godot: (typed) => {
    const [min, max] = typed["R16 Range"].split(" to ").map(Number);
    return {
      name: "terrain-1024x1024.r16",
      side: parseInt(typed["R16 Size"]),
      spacing: Number(typed["Vertex Spacing"]),
      metres: (value) => min + (value / 65535) * (max - min),
    };
  },
};

describe("Use this", () => {
  const rig = useRig();

  it("copies links that lead to the world on show", () =>
    rig.visit(
      ADDRESS,
      async (page) => {
        await openTab(page, "Links");
        const copy = async (label) => {
          const snippet = page.locator(".snippet", { has: page.getByLabel(label) });
          await snippet.getByRole("button", { name: "Copy" }).click();
          await snippet.getByText("Copied").waitFor();
          return page.evaluate(() => navigator.clipboard.readText());
        };
        const etagOf = async (template) =>
          (await fetch(template.replace("{z}/{x}/{y}", "1/0/1"))).headers.get("ETag");
        const etag = async (values) =>
          (await rig.get("/v1/tiles/1/0/1.png", { seed: SEED, ...values })).headers.get("ETag");
        const json = async (label) => (await fetch(await copy(label))).json();

        const heights = await etag({ encoding: "terrarium", sea: "flat" });
        assert.equal(await etagOf(await copy("Tile URL")), await etag());
        assert.equal(await etagOf((await json("TileJSON")).tiles[0]), await etag());
        assert.equal(await etagOf(await copy("Elevation tiles")), heights);
        const { sources } = await json("MapLibre style");
        assert.equal(await etagOf(sources.terrain.tiles[0]), heights);

        const body = await copy("JSON body");
        const image = await fetch(`${rig.base}/v1/image`, { method: "POST", body });
        assert.ok(fileMadeBy(await copy("curl")).equals(Buffer.from(await image.arrayBuffer())));
        assert.equal(JSON.parse(body).center, `${X},${Y}`);
      },
      { permissions: ["clipboard-read", "clipboard-write"] },
    ));

  it("names the algorithm's revision in all that it offers", () =>
    rig.visit(ADDRESS, async (page) => {
      const { revision } = (await (await rig.get("/v1/catalog")).json()).algorithms.perlin;
      const named = new RegExp(`[?&]revision=${revision}(&|$)|"revision":${revision}[,}]`);
      await openTab(page, "Links");
      for (const [tab, count] of [["Links", 6], ["Heightmap", 2], ["Picture", 2]]) {
        await page.getByRole("radio", { name: tab }).check();
        await settled(page);
        const offers = await page
          .locator("#use-body :is(textarea, a)")
          .evaluateAll((all) => all.map((offer) => offer.value ?? offer.href));
        assert.equal(offers.length, count);
        for (const offer of offers) assert.match(offer, named);
      }
    }));

  for (const [program, importer] of Object.entries(ENGINES)) {
    it(`gives ${program} a file and numbers that rebuild the ground in view`, () =>
      rig.visit(ADDRESS, async (page) => {
        await openTab(page, "Heightmap");
        await choose(page, "program", program);
        const { name, side, spacing, southFirst, metres } = importer(await importNumbers(page));
        const file = await download(page);
        assert.deepEqual([file.name, file.bytes.length], [name, 2 * side * side]);
        const { height } = await page.locator(".pane").boundingBox();
        assertClose((spacing * (side - 1)) / (height * PIXEL), 1, 0.005);

        for (const [column, row] of [[0, 0], [side - 1, 100], [300, side - 1]]) {
          const x = X + (column - (side - 1) / 2) * spacing;
          const y = Y + (row - (side - 1) / 2) * spacing * (southFirst ? -1 : 1);
          const value = file.bytes.readUInt16LE(2 * (row * side + column));
          assertClose(metres(value), await rig.elevation({ seed: SEED, x, y, spacing }), 0.2);
        }
      }));
  }

  it("gives a GeoTIFF of all that is in view", () =>
    rig.visit(ADDRESS, async (page) => {
      await openTab(page, "Heightmap");
      await choose(page, "program", "GeoTIFF");
      await choose(page, "size", "512");
      const { path } = await download(page);
      const { size, cornerCoordinates } = JSON.parse(execFileSync("gdalinfo", ["-json", path]));
      assert.equal(size.join(" × "), (await importNumbers(page)).Size);
      assert.equal(size[0], 512);
      const { width, height } = await page.locator(".pane").boundingBox();
      const [west, north] = cornerCoordinates.upperLeft;
      assertClose(west, X - 32768 - (width / 2) * PIXEL, 2 * PIXEL);
      assertClose(north, (height / 2) * PIXEL, 2 * PIXEL);
    }));

  it("offers no file that the server would refuse", () =>
    rig.visit(
      "/#algorithm=perlin&map=13/0/0",
      async (page) => {
        await openTab(page, "Heightmap");
        await choose(page, "size", "4097");
        await page.getByRole("dialog").getByText(/is a spacing of/).waitFor();
        assert.equal(await page.getByRole("link", { name: "Download" }).count(), 0);
      },
      { expected: /status of 400/ },
    ));

  it("draws the spot in orbit and from a camera", () =>
    rig.visit(
      ADDRESS,
      async (page) => {
        await openTab(page, "Picture");
        for (const view of ["orbit", "camera"]) {
          await choose(page, "view", view);
          const { name, bytes } = await download(page);
          assert.deepEqual([name, ...pngSize(bytes)], [`terrain-${view}.png`, 1280, 720]);
          assert.ok(colourCount(await decode(page, bytes)) > 50);
          assert.equal(await page.getByAltText("The spot").evaluate((i) => i.naturalWidth), 1280);
        }
        await type(page, "fov", "500");
        await field(page, "fov").getByText(/fov must be/).waitFor();
      },
      { expected: /status of 400/ },
    ));
});
