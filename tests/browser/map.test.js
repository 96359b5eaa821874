/** The maps: what they draw and measure, and how links and comparison move them. */
import assert from "node:assert/strict";
import { request as forward } from "node:http";
import { describe, it } from "node:test";

import { assertClose, degreesOf, EARTH_EXTENT, EXTENT, startSite, useRig } from "./harness.js";
import {
  cameras, colourCount, decode, difference, field, middleOf, press, settled, type,
} from "./pages.js";

const SMALL = { viewport: { width: 400, height: 360 } }; // 3D is slow without a GPU

function numberIn(text) {
  return Number(text.replace(/[^-.\d]/g, ""));
}

describe("the map", () => {
  const rig = useRig();

  it("opens on continents in relief", () =>
    rig.visit("/", async (page) => {
      await settled(page);
      assert.equal(await field(page, "algorithm").locator("select").inputValue(), "continents");
      assert.equal(await field(page, "style").locator("select").inputValue(), "relief");
      assert.ok(colourCount(await middleOf(page)) > 500);
    }));

  it("draws the server's own pixels in their place", () =>
    rig.visit("/#algorithm=perlin&seed=3&map=1/0/0", async (page) => {
      await settled(page);
      const corner = EXTENT / 2 - 99.5 * 64;
      const values = { seed: 3, x: corner, y: corner, spacing: 64, width: 200 };
      const png = Buffer.from(await (await rig.get("/v1/image", values)).arrayBuffer());
      assertClose(difference(await middleOf(page), await decode(page, png)), 0, 1);
    }));

  it("has a scale bar that is true for the extent, at any latitude", async () => {
    for (const [extent, latitude] of [[EXTENT, 0], [1000, 70], [EARTH_EXTENT, -60]]) {
      await rig.visit(`/#algorithm=perlin&extent=${extent}&map=3/${latitude}/0`, async (page) => {
        await settled(page);
        const text = await page.locator(".scale-bar").textContent();
        const metres = numberIn(text) * (text.endsWith("km") ? 1000 : 1);
        const { width } = await page.locator(".scale-bar").boundingBox();
        assertClose(width, metres / (extent / 4096), 0.1);
      });
    }
  });

  it("tells the position and elevation under the pointer", () =>
    rig.visit("/#algorithm=perlin&seed=3&lift=0&map=1/0/0", async (page) => {
      await settled(page);
      const box = await page.locator(".pane").boundingBox();
      await page.mouse.move(box.x + box.width / 2 + 100, box.y + box.height / 2 - 50);
      await page.locator(".position", { hasText: "x 39,168" }).waitFor();
      const [x, y] = (await page.locator(".position").textContent()).split("y").map(numberIn);
      assertClose(y, EXTENT / 2 - 50 * 64, 64);
      const shown = numberIn(await page.locator(".elevation").textContent());
      assertClose(shown, await rig.elevation({ seed: 3, x, y, spacing: 64 }), 0.5);
    }));

  it("in 3D has heights that agree with /v1/point, true to scale, under a flat picture", () =>
    rig.visit(
      "/#algorithm=perlin&seed=3&octaves=4&min_elevation=0&map=3/40/30",
      async (page) => {
        await settled(page);
        await press(page, "3D");
        await assertHeights(page, 3);
        await press(page, "Settings");
        await type(page, "seed", "4");
        await press(page, "Settings");
        await assertHeights(page, 4);

        const { sources, layers } = await page.evaluate(() => window.maps()[0].getStyle());
        assert.equal(layers.length, 1);
        assert.match(sources[layers[0].source].tiles[0], /&lift=0/);
        await press(page, "3D");
        assert.equal(await page.evaluate(() => window.maps()[0].getTerrain()), null);
      },
      SMALL,
    ));

  async function assertHeights(page, seed) {
    const { exaggeration } = await page.evaluate(() => window.maps()[0].getTerrain());
    const [{ lat }] = await cameras(page);
    const trueToScale = (EARTH_EXTENT / EXTENT) * Math.cos((lat * Math.PI) / 180);
    assertClose(exaggeration / trueToScale, 1, 0.02);
    for (const [x, y] of [[38229, 24810], [37000, 24000], [39500, 25500]]) {
      const query = (degrees) => window.maps()[0].queryTerrainElevation(degrees);
      const drawn = (await page.evaluate(query, degreesOf(x, y))) / exaggeration;
      assertClose(drawn, await rig.elevation({ seed, octaves: 4, min_elevation: 0, x, y }), 1);
    }
  }

  it("flies to a landmark", () =>
    rig.visit("/#algorithm=perlin&seed=3", async (page) => {
      await settled(page);
      await press(page, "Mountains");
      const expected = degreesOf(...(await rig.mountains({ seed: 3 })));
      const [camera] = await cameras(page);
      assertClose(camera.lng, expected.lng, 1e-6);
      assertClose(camera.lat, expected.lat, 1e-6);
    }));

  it("compares two settings that move together, and a link restores it all", async () => {
    const look = async (page) => ({
      cameras: await cameras(page),
      pictures: [await middleOf(page, ".pane"), await middleOf(page, ".pane + .pane")],
      seed: await field(page, "seed").getByRole("textbox").inputValue(),
    });
    const [link, first] = await rig.visit("/#algorithm=perlin&map=2/0/0", async (page) => {
      await settled(page);
      await press(page, "Compare");
      await type(page, "seed", "a&b=c #/+%");
      for (const [name, key] of [["Map B", "ArrowRight"], ["Map A", "Shift+ArrowLeft"]]) {
        const [before] = await cameras(page);
        await page.getByRole("region", { name }).press(key);
        await settled(page);
        const [a, b] = await cameras(page);
        assert.notDeepEqual(a, before);
        assert.deepEqual(a, b);
      }
      await page.waitForURL(/\/-15\/0$/);
      return [page.url(), await look(page)];
    });
    assert.ok(difference(...first.pictures) > 5);

    await rig.visit(link, async (page) => {
      await settled(page);
      const second = await look(page);
      assert.equal(second.seed, first.seed);
      for (const side of [0, 1]) {
        for (const [name, value] of Object.entries(first.cameras[side])) {
          assertClose(second.cameras[side][name], value, 1e-3);
        }
        assertClose(difference(second.pictures[side], first.pictures[side]), 0, 1);
      }
      await press(page, "Compare");
      assertClose(difference(await middleOf(page), first.pictures[1]), 0, 1);
    });
  });

  it("makes what it can of a mangled link", () =>
    rig.visit("/#algorithm=Diamond_Square&nonsense=1&__proto__=2&map=99/999/x", async (page) => {
      await settled(page);
      assert.equal(await field(page, "algorithm").locator("select").inputValue(), "diamond-square");
      assert.ok(colourCount(await middleOf(page)) > 20);
    }));

  it("works under a path prefix behind a proxy", async () => {
    const proxy = await startSite((request, response) => {
      const path = request.url.match(/^\/maps\/terrain(\/.*)/)?.[1];
      if (!path) return response.writeHead(404).end();
      const relay = (reply) => reply.pipe(response.writeHead(reply.statusCode, reply.headers));
      forward(rig.base + path, relay).end();
    });
    const steps = async (page) => {
      await settled(page);
      assert.ok(colourCount(await middleOf(page)) > 20);
      await press(page, "Use this");
      const template = await page.getByLabel("Tile URL").inputValue();
      assert.ok(template.startsWith(`${proxy.base}/maps/terrain/v1/tiles/{z}/`), template);
    };
    try {
      const address = `${proxy.base}/maps/terrain/#algorithm=perlin&3d=true`;
      await rig.visit(address, steps, { origins: [proxy.base], ...SMALL });
    } finally {
      proxy.stop();
    }
  });
});
