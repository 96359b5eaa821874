/** "Use this": what it hands over is what was on screen, and works where it is pasted. */
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { describe, it } from "node:test";

import { assertClose, BINARY, useRig } from "./harness.js";
import { choose, colourCount, decode, field, press, settled, step, type } from "./pages.js";

const SEED = `it's "$(touch oops)" & {z} \\ 山`;
const ADDRESS = `/#${new URLSearchParams({ algorithm: "perlin", seed: SEED, map: "3/0/45" })}`;
const [X, Y, PIXEL] = [40960, 32768, 16]; // what that address looks at

const CLIPBOARD = { permissions: ["clipboard-read", "clipboard-write"] };
const REFUSALS = { expected: /status of 400/ };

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

async function requestOf(page) {
  const href = await page.getByRole("link", { name: "Download" }).getAttribute("href");
  return Object.fromEntries(new URL(href).searchParams);
}

function pngSize(bytes) {
  return [bytes.readUInt32BE(16), bytes.readUInt32BE(20)];
}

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

        assert.equal((await json("Vector style")).sources.features.type, "vector");
        const exported = fileMadeBy((await copy("Export")).replace("terraind", `'${BINARY}'`));
        assert.equal(exported.toString("latin1", 0, 7), "PMTiles");
        assertClose((exported.readInt32LE(102) + exported.readInt32LE(110)) / 2e7, 45, 0.1);

        const body = await copy("JSON body");
        const image = await fetch(`${rig.base}/v1/image`, { method: "POST", body });
        assert.ok(fileMadeBy(await copy("curl")).equals(Buffer.from(await image.arrayBuffer())));
        assert.equal(JSON.parse(body).center, `${X},${Y}`);
      },
      CLIPBOARD,
    ));

  it("names the algorithm's revision in all that it offers", () =>
    rig.visit(ADDRESS, async (page) => {
      const { revision } = (await rig.catalog()).algorithms.perlin;
      const named = new RegExp(`[?& ]revision=${revision}(&|$)|"revision":${revision}[,}]`);
      await openTab(page, "Links");
      for (const [tab, count] of [["Links", 8], ["Files", 2], ["Picture", 2]]) {
        await page.getByRole("radio", { name: tab }).check();
        await settled(page);
        const offers = await page
          .locator("#use-body :is(textarea, a)")
          .evaluateAll((all) => all.map((offer) => offer.value ?? offer.href));
        assert.equal(offers.length, count);
        for (const offer of offers) assert.match(offer, named);
      }
    }));

  it("gives each engine of the catalog a kit of the ground in view", () =>
    rig.visit(ADDRESS, async (page) => {
      await openTab(page, "Files");
      const { width, height } = await page.locator(".pane").boundingBox();
      for (const [engine, rules] of Object.entries((await rig.catalog()).engines)) {
        await choose(page, "file", rules.title);
        await choose(page, "size", String(rules.sizes[0]));
        const { name, path } = await download(page);
        assert.equal(name, `terrain-${engine}.zip`);
        assert.match(String(execFileSync("unzip", ["-p", path, "README.md"])), RegExp(rules.title));
        const request = await requestOf(page);
        assert.equal(request.center, `${X},${Y}`);
        assertClose(request.span / PIXEL, rules.square ? height : width, 1);
      }
    }));

  it("takes an engine's rules from the catalog alone", () => {
    const prepare = (page) =>
      page.route("**/v1/catalog", async (route) => {
        const json = await rig.catalog();
        Object.assign(json.engines.unity, { sizes: [33, 65, 129], spacing: [100, 200] });
        await route.fulfill({ json });
      });
    const steps = async (page) => {
      await openTab(page, "Files");
      assert.deepEqual(await field(page, "size").locator("option").allTextContents(), ["65"]);
    };
    return rig.visit(ADDRESS, steps, { prepare });
  });

  it("gives a mesh and GeoJSON", () =>
    rig.visit(ADDRESS, async (page) => {
      await openTab(page, "Files");
      await choose(page, "file", "Mesh");
      assert.equal((await download(page)).bytes.toString("latin1", 0, 4), "glTF");
      await choose(page, "file", "GeoJSON");
      const { features } = JSON.parse((await download(page)).bytes);
      const longitudes = features.flatMap(({ geometry }) =>
        geometry.coordinates.flat(3).filter((_, i) => i % 2 === 0),
      );
      const { width } = await page.locator(".pane").boundingBox();
      assertClose(longitudes.reduce((a, b) => Math.min(a, b)), 45 - (width / 2 / 4096) * 360, 0.2);
    }));

  it("gives a GeoTIFF of all that is in view", () =>
    rig.visit(ADDRESS, async (page) => {
      await openTab(page, "Files");
      await choose(page, "file", "GeoTIFF");
      await choose(page, "size", "512");
      const { path } = await download(page);
      const { size, cornerCoordinates } = JSON.parse(execFileSync("gdalinfo", ["-json", path]));
      assert.equal(size[0], 512);
      const { width, height } = await page.locator(".pane").boundingBox();
      const [west, north] = cornerCoordinates.upperLeft;
      assertClose(west, X - 32768 - (width / 2) * PIXEL, 2 * PIXEL);
      assertClose(north, (height / 2) * PIXEL, 2 * PIXEL);
    }));

  it("at the deepest zoom says to zoom out, and its other offers still work", () =>
    rig.visit("/#algorithm=perlin&map=24/0/0", async (page) => {
      await openTab(page, "Files");
      await choose(page, "file", "Godot Terrain3D");
      await page.getByText("Too little ground is in view for Godot Terrain3D. Zoom out.").waitFor();
      assert.equal(await page.getByRole("link", { name: "Download" }).count(), 0);
      assert.ok(await page.getByRole("button", { name: "Copy" }).isDisabled());
      await page.getByRole("radio", { name: "Links" }).check();
      assert.ok(pngSize(fileMadeBy(await page.getByLabel("curl").inputValue()))[0] > 100);
    }));

  it("zoomed out, holds no ground beyond a planet's poles", () =>
    rig.visit("/#algorithm=continents&extent=1e6&style=landmask&map=-1/0/0", async (page) => {
      await openTab(page, "Links");
      const body = JSON.parse(await page.getByLabel("JSON body").inputValue());
      assert.deepEqual([body.center, body.span, body.width], ["500000,500000", 1e6, body.height]);
    }));

  it("draws the spot in orbit and from a camera, in the shape of the map", () =>
    rig.visit(ADDRESS, async (page) => {
      await openTab(page, "Picture");
      const { width, height } = await page.locator(".pane").boundingBox();
      for (const view of ["orbit", "camera"]) {
        await choose(page, "view", view);
        const { name, bytes } = await download(page);
        assert.deepEqual([name, pngSize(bytes)[0]], [`terrain-${view}.png`, 1280]);
        assertClose(pngSize(bytes)[1], (1280 * height) / width, 2);
        assert.ok(colourCount(await decode(page, bytes)) > 50);
        assert.equal(await page.getByAltText("The spot").evaluate((i) => i.naturalWidth), 1280);
      }
    }));

  it("has a summit in the camera's frame, from a flat map and from a tilted one", async () => {
    const world = { algorithm: "island", seed: 7, center: "mountains" };
    const peak = await rig.point(world);
    const lat = (Math.atan(Math.sinh(Math.PI * (1 - peak.y / 32768))) * 180) / Math.PI;
    const link = `/#algorithm=island&seed=7&map=5.229/${lat}/${(peak.x / 65536 - 0.5) * 360}`;
    for (const turn of ["/0/0", "/100/60&3d=true"]) {
      await rig.visit(link + turn, async (page) => {
        await openTab(page, "Picture");
        await choose(page, "view", "camera");
        const { center, altitude, heading, pitch, fov } = await requestOf(page);
        const [east, south] = center.split(",").map((along, i) => [peak.x, peak.y][i] - along);
        const eye = (await rig.elevation({ ...world, center, sea: "flat" })) + Number(altitude);
        const degrees = (rise, run) => (Math.atan2(rise, run) * 180) / Math.PI;
        assertClose(degrees(peak.elevation - eye, Math.hypot(east, south)), +pitch, 0.4 * fov);
        assertClose(degrees(east, -south), +heading, 1);
      }, { viewport: { width: 400, height: 360 } });
    }
  });

  it("copies and downloads what has just been typed, and shows nothing of what is refused", () =>
    rig.visit(
      ADDRESS,
      async (page) => {
        await openTab(page, "Picture");
        const tilt = field(page, "tilt").getByRole("textbox");
        await tilt.fill("31");
        await press(page, "Copy");
        assert.match(await page.evaluate(() => navigator.clipboard.readText()), /"tilt":31/);
        await tilt.fill("32");
        const started = page.waitForEvent("download");
        await page.getByRole("link", { name: "Download" }).click();
        assert.match((await started).url(), /tilt=32/);
        await type(page, "tilt", "500");
        await field(page, "tilt").getByText(/Tilt must be/).waitFor();
        assert.equal(await page.getByAltText("The spot").getAttribute("src"), null);
        assert.ok(await page.getByRole("button", { name: /^Cop/ }).isDisabled());
      },
      { ...CLIPBOARD, ...REFUSALS },
    ));

  it("keeps its settings, names the map that it took, and closes on Back", () =>
    rig.visit(ADDRESS, async (page) => {
      await openTab(page, "Picture");
      await type(page, "tilt", "20");
      await press(page, "Close");
      await press(page, "Compare");
      await type(page, "seed", "second");
      await press(page, "Use this");
      await page.getByRole("dialog", { name: "Use Map B" }).waitFor();
      const { tilt, seed } = await requestOf(page);
      assert.deepEqual([tilt, seed], ["20", "second"]);
      await step(page, () => page.goBack());
      assert.equal(await page.getByRole("dialog").count(), 0);
    }));
});
