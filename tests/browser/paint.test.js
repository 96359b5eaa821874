/** Painting: each way of drawing, and each way of keeping the result. */
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { describe, it } from "node:test";

import { assertClose, PHONE, useRig } from "./harness.js";
import {
  addressOf, cameras, choose, difference, drag, middleOf, notice, onMap, press, settled, step, type,
} from "./pages.js";

const START = "/#algorithm=perlin&style=relief";

function guideOf(page) {
  return JSON.parse(addressOf(page).guide);
}

async function startPainting(page) {
  await settled(page);
  await press(page, "Paint");
}

async function paint(page, brush, ...points) {
  await page.getByRole("radio", { name: brush, exact: true }).check();
  await drag(page, ...points);
  await settled(page);
}

async function load(page, text) {
  const file = { name: "a.json", mimeType: "application/json", buffer: Buffer.from(text) };
  await page.locator("#painting-file").setInputFiles(file);
  await page.waitForFunction(() => document.querySelector("#painting-file").value === "");
  await settled(page);
}

describe("paint", () => {
  const rig = useRig();

  /** Of the world in the address, in the middle of its square. */
  function middleHeight(page) {
    const { algorithm, extent, guide } = addressOf(page);
    return rig.elevation({ algorithm, extent, guide, x: extent / 2, y: extent / 2, spacing: 50 });
  }

  it("takes a newcomer from the opening page to an island, which a link reproduces", async () => {
    const [link, picture] = await rig.visit("/", async (page) => {
      await startPainting(page);
      await press(page, "Clean slate");
      assert.ok((await middleHeight(page)) < 0);
      await drag(page, [-50, 0], [50, 0]);
      await settled(page);
      assert.ok((await middleHeight(page)) > 0);
      await page.locator(".stroke").waitFor({ state: "detached" });
      await page.mouse.move(0, 0);
      return [page.url(), await middleOf(page)];
    });
    await rig.visit(link, async (page) => {
      await startPainting(page);
      assertClose(difference(await middleOf(page), picture), 0, 1);
    });
  });

  it("shows a stroke at once, over the old ground, until the new has come", () =>
    rig.visit(START, async (page) => {
      await startPainting(page);
      const before = await middleOf(page, ".pane", 40);
      let release;
      const released = new Promise((resolve) => (release = resolve));
      await page.route("**/v1/tiles/**", (route) => released.then(() => route.continue()));
      const asked = page.waitForRequest(/tiles/);
      await drag(page, [-80, 90], [80, 90]);
      await asked;
      assert.ok((await page.locator(".stroke").boundingBox()).width >= 160);
      assert.equal(difference(await middleOf(page, ".pane", 40), before), 0);
      release();
      await page.locator(".stroke").waitFor({ state: "detached" });
    }));

  it("has a brush for every kind of shape, at any size, and undoes a stroke at a time", () =>
    rig.visit(START, async (page) => {
      await startPainting(page);
      const { items } = (await rig.catalog()).algorithms.region.parameters.guide;
      const kinds = items.properties.kind.enum;
      for (const [i, kind] of kinds.entries()) {
        await page.getByLabel("Size").fill(i % 2 ? "4" : "40");
        const y = 14 * i - 84;
        await paint(page, kind[0].toUpperCase() + kind.slice(1), [-40, y], [40, y]);
        assert.equal(await notice(page), "");
      }
      const [, ...strokes] = guideOf(page);
      assert.deepEqual(strokes.map(({ kind }) => kind), kinds);
      assert.ok(strokes[0].radius > 5 * strokes[1].radius);
      await step(page, () => page.keyboard.press("Control+z"));
      assert.deepEqual(guideOf(page).slice(1), strokes.slice(0, -1));
    }));

  it("says when a stroke would have no effect, or one that might surprise", () =>
    rig.visit(START, async (page) => {
      await startPainting(page);
      await paint(page, "River", [0, 0]);
      assert.equal(await notice(page), "Drag a river farther, from its source downhill.");
      await paint(page, "Land", [275, 60]);
      assert.equal(await notice(page), "Paint inside the dashed square.");
      await paint(page, "Move", [0, 0], [60, 0]);
      assert.ok((await cameras(page))[0].x < 0.45);
      assert.equal(guideOf(page).length, 1);
      await paint(page, "Land", [60, 150]);
      assert.equal(await notice(page), "What touches the dashed line goes on beyond it.");
      await choose(page, "algorithm", "perlin");
      assert.match(await notice(page), /^The painting stays with its own world/);
    }));

  it("works with one finger, and leaves two to the map", () =>
    rig.visit(
      START,
      async (page) => {
        await startPainting(page);
        const screen = await page.context().newCDPSession(page);
        const touch = async (phase, ...offsets) => {
          const touchPoints = await Promise.all(offsets.map((offset) => onMap(page, offset)));
          await screen.send("Input.dispatchTouchEvent", { type: phase, touchPoints });
        };
        const [before] = await cameras(page);
        await touch("touchStart", [-40, 0]);
        for (const x of [-20, 0, 20, 40]) await touch("touchMove", [x, 0]);
        await touch("touchEnd");
        await settled(page);
        assert.ok((await middleHeight(page)) > 0);
        assert.deepEqual(await cameras(page), [before]);

        await touch("touchStart", [-20, 0]);
        await touch("touchStart", [-20, 0], [20, 0]);
        for (const x of [30, 45, 60]) await touch("touchMove", [-x, 0], [x, 0]);
        await touch("touchEnd");
        await settled(page);
        assert.ok((await cameras(page))[0].zoom > before.zoom + 0.5);
        assert.equal(guideOf(page).length, 2);
      },
      PHONE,
    ));

  it("works from the keyboard", () =>
    rig.visit(START, async (page) => {
      await startPainting(page);
      for (const key of ["Space", "ArrowRight", "Space"]) {
        await page.getByRole("region", { name: "Map A" }).press(key);
        await settled(page);
      }
      const { points } = guideOf(page)[1];
      assert.deepEqual(points[0], [40000, 40000]);
      assertClose(points.at(-1)[0] / 80000, (await cameras(page))[0].x, 0.015);
    }));

  it("keeps its place when the extent changes, or is refused", () =>
    rig.visit(START, async (page) => {
      await startPainting(page);
      await paint(page, "Land", [0, 0]);
      const [dot] = guideOf(page)[1].points;
      for (const extent of ["600000", "10000", "900"]) await type(page, "extent", extent);
      assert.deepEqual(guideOf(page)[1].points, [dot.map((metres) => metres / 8)]);
    }, { expected: /status of 400/ }));

  it("is saved as the API's JSON, and loaded again", () =>
    rig.visit(
      START,
      async (page) => {
        await startPainting(page);
        await paint(page, "Hills", [-30, 0], [30, 10]);
        const painted = guideOf(page);
        const started = page.waitForEvent("download");
        await press(page, "Save");
        const body = readFileSync(await (await started).path(), "utf8");
        assert.deepEqual(JSON.parse(body).guide, painted);
        const post = (path) => fetch(`${rig.base}/v1/${path}`, { method: "POST", body });
        assert.equal((await post("heightmap?width=9")).status, 200);
        const { world } = await (await post("tile.json")).json();

        for (const text of [`\ufeff${body}`, JSON.stringify(painted), JSON.stringify({ world })]) {
          await press(page, "Clean slate");
          await load(page, text);
          assert.ok((await middleHeight(page)) > 0);
        }
        const before = page.url().split("&map")[0];
        for (const [text, message] of [
          ["{", /^That file is not JSON/],
          ['{"a": 1}', /^That file names no algorithm/],
          ['{"algorithm": "region", "guide": [{"kind": "lake"}]}', /^Stroke 1 of the painting/],
        ]) {
          await load(page, text);
          assert.match(await notice(page), message);
          assert.equal(page.url().split("&map")[0], before);
        }
      },
      { expected: /status of 400/ },
    ));
});
