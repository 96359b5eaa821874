/** The maps: what they draw and measure, and how links and comparison move them. */
import assert from "node:assert/strict";
import { request as forward } from "node:http";
import { describe, it } from "node:test";

import { assertClose, EARTH_EXTENT, EXTENT, startSite, STILL, useRig } from "./harness.js";
import {
  addressOf, cameras, colourCount, decode, difference, drag, field, flyTo, hover, middleOf, notice,
  press, settled, type,
} from "./pages.js";

const SMALL = { viewport: { width: 400, height: 360 } }; // 3D is slow without a GPU

function numberIn(text) {
  return Number(text.replace(/[^-.\d]/g, ""));
}

/** The metres of a pixel, as the scale bar of a map has them. */
async function scaleOf(page, side = 0) {
  const bar = page.locator(".scale-bar").nth(side);
  const text = await bar.textContent();
  const width = await bar.evaluate(({ style }) => parseFloat(style.width));
  return (numberIn(text) * (text.endsWith("km") ? 1000 : 1)) / width;
}

describe("the map", () => {
  const rig = useRig();

  /** How the middle of the map differs from the server's picture of a place. */
  async function differenceFrom(page, [x, y], spacing, values) {
    const window = { x: x - 99.5 * spacing, y: y - 99.5 * spacing, spacing, width: 200 };
    const png = await (await rig.get("/v1/image", { ...values, ...window })).arrayBuffer();
    return difference(await middleOf(page), await decode(page, Buffer.from(png)));
  }

  it("opens on a natural globe, which can be laid flat", () =>
    rig.visit("/", async (page) => {
      const projection = () => page.evaluate(() => window.maps()[0].getProjection().type);
      await settled(page);
      assert.equal(await field(page, "algorithm").locator("select").inputValue(), "continents");
      assert.equal(await field(page, "style").locator("select").inputValue(), "natural");
      assert.equal(await projection(), "globe");
      assert.ok(colourCount(await middleOf(page)) > 500);
      await page.locator(".elevation").waitFor();
      await hover(page, [275, 150]);
      await page.locator(".elevation").waitFor({ state: "detached" });
      await press(page, "Globe");
      assert.equal(await projection(), "mercator");
    }));

  it("flies from the globe down to 3D, with slopes that are true at that latitude", () =>
    rig.visit(
      "/",
      async (page) => {
        await settled(page);
        await flyTo(page, "Alpine");
        const [{ lat, pitch, zoom }] = await cameras(page);
        assert.ok(Math.abs(lat) > 40 && pitch === 60 && zoom > 9);
        const { exaggeration } = await page.evaluate(() => window.maps()[0].getTerrain());
        assertClose(exaggeration / Math.cos((lat * Math.PI) / 180), 1, 0.02);
      },
      { ...SMALL, ...STILL },
    ));

  it("draws the server's own pixels in their place", () =>
    rig.visit("/#algorithm=perlin&seed=3&map=1/0/0", async (page) => {
      await settled(page);
      assertClose(await differenceFrom(page, [EXTENT / 2, EXTENT / 2], 64, { seed: 3 }), 0, 1);
    }));

  it("goes on beyond tile 0/0/0 where the world is endless, and a link goes there too", () =>
    rig.visit("/#algorithm=perlin&seed=3&square=-3/40&map=1/0/0", async (page) => {
      await settled(page);
      const far = [-2.5 * EXTENT, 40.5 * EXTENT];
      assertClose(await differenceFrom(page, far, 64, { seed: 3 }), 0, 1);
      for (let i = 0; i < 3; i++) await drag(page, [0, -200], [0, 200]);
      await settled(page);
      const [{ y }] = await cameras(page);
      assert.ok(y < 40);
      await page.waitForURL(new RegExp(`square=-3/${Math.floor(y)}&`));
    }, STILL));

  it("wraps where the world does", () =>
    rig.visit("/#algorithm=continents&style=hillshade&map=1/0/180", async (page) => {
      await settled(page);
      const [seam, look] = [[0, EARTH_EXTENT / 2], { algorithm: "continents", style: "hillshade" }];
      assertClose(await differenceFrom(page, seam, EARTH_EXTENT / 1024, look), 0, 1);
      await drag(page, [100, 0], [-100, 0]);
      await page.waitForURL(/map=1\/0\/-\d/);
      assert.equal(addressOf(page).square, undefined);
    }, STILL));

  it("has a scale bar that is true for the extent, at any latitude", async () => {
    for (const [extent, latitude] of [[EXTENT, 0], [1000, 70], [EARTH_EXTENT, -60]]) {
      await rig.visit(`/#algorithm=perlin&extent=${extent}&map=3/${latitude}/0`, async (page) => {
        await settled(page);
        assertClose((await scaleOf(page)) / (extent / 4096), 1, 1e-3);
      });
    }
  });

  it("keeps the scale bar true, and two maps together, after a drag in 3D", () =>
    rig.visit(
      "/#algorithm=perlin&max_elevation=9000&b.seed=2&3d=true&map=4/10/10/0/60",
      async (page) => {
        await settled(page);
        await drag(page, [0, -20], [20, 60]);
        await settled(page);
        const [a, b] = await cameras(page);
        assert.notEqual(a.zoom, 4);
        for (const [name, value] of Object.entries(a)) assertClose(b[name], value, 1e-6);
        for (const side of [0, 1]) {
          assertClose((await scaleOf(page, side)) / (EXTENT / 512 / 2 ** a.zoom), 1, 1e-3);
        }
      },
      SMALL,
    ));

  it("tells nothing of the sky", () =>
    rig.visit(
      "/#algorithm=perlin&3d=true&map=4/0/0/0/80",
      async (page) => {
        await settled(page);
        await page.locator(".elevation").waitFor();
        await hover(page, [150, -145]);
        await page.locator(".elevation").waitFor({ state: "detached" });
        await hover(page, [0, 40]);
        await page.locator(".elevation").waitFor();
      },
      SMALL,
    ));

  it("never tells a height of -0", () =>
    rig.visit("/#algorithm=perlin&min_elevation=-0.4&max_elevation=-0.1", async (page) => {
      assert.equal(await page.locator(".elevation").textContent(), "elevation 0 m");
    }));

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
    for (const [x, y] of [[38229, 24810], [37000, 24000], [39500, 25500]]) {
      const [drawn, metres] = await page.evaluate((point) => {
        const [pane] = window.panes();
        const place = (camera) => pane.optionsFor(camera).center;
        const along = place(point).distanceTo(place({ ...point, x: point.x + 1 / 65536 }));
        return [pane.map.queryTerrainElevation(place(point)), along];
      }, { x: x / EXTENT, y: y / EXTENT });
      const { exaggeration } = await page.evaluate(() => window.maps()[0].getTerrain());
      assertClose(exaggeration / metres, 1, 0.02);
      const values = { seed, octaves: 4, min_elevation: 0, x, y };
      assertClose(drawn / exaggeration, await rig.elevation(values), 1);
    }
  }

  it("flies to each place of a kind in turn, and tells the biome and the depth there", () =>
    rig.visit(
      "/#algorithm=island&seed=3&style=hillshade",
      async (page) => {
        await settled(page);
        const { places } = (await rig.catalog()).algorithms.island;
        assert.equal(await page.locator("#places button").count(), 1 + places.length);
        await flyTo(page, "Lake");
        for (const nth of [1, 2]) {
          const lake = await rig.point({ algorithm: "island", seed: 3, center: "lake", nth });
          const [{ x, y }] = await cameras(page);
          assertClose(Math.hypot(x * EXTENT - lake.x, y * EXTENT - lake.y), 0, 0.01);
          await page.locator(".biome", { hasText: "fresh water" }).waitFor();
          assert.ok(numberIn(await page.locator(".depth").textContent()) > 0);
          await press(page, "Another");
        }
        await flyTo(page, "Dunes");
        assert.equal(await notice(page), "No such place was found in this world: dunes.");
      },
      { ...STILL, expected: /status of 400/ },
    ));

  it("lays contours and rivers over a style, and a link keeps them", () =>
    rig.visit("/#algorithm=island&seed=3&style=relief&rivers=true&map=3/0/0", async (page) => {
      const drawn = async () => {
        await settled(page);
        const ids = () => window.maps()[0].queryRenderedFeatures().map(({ layer }) => layer.id);
        return ["contours", "rivers"].filter(Set.prototype.has, new Set(await page.evaluate(ids)));
      };
      assert.deepEqual(await drawn(), ["rivers"]);
      await page.getByLabel("Contours").check();
      assert.deepEqual(await drawn(), ["contours", "rivers"]);
      await page.getByLabel("Rivers").uncheck();
      assert.deepEqual(await drawn(), ["contours"]);
      assert.deepEqual([addressOf(page).contours, addressOf(page).rivers], ["true", undefined]);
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
        for (const [part, value] of Object.entries(a)) assertClose(b[part], value, 1e-9);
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
      await page.getByRole("radio", { name: "Links" }).check();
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
