/** The panel, the address and the maps agree, through refusals, outages and the history. */
import assert from "node:assert/strict";
import { describe, it } from "node:test";

import { startDaemon, STILL, useRig } from "./harness.js";
import {
  addressOf, cameras, choose, difference, drag, field, mapSettings, middleOf, notice, press,
  settled, step, type,
} from "./pages.js";

const PERLIN = "/#algorithm=perlin&seed=1&map=1/0/0";
const REFUSALS = { expected: /status of 400/ };
const OUTAGES = /ERR_CONNECTION|ERR_EMPTY|Failed to fetch|status of 503/;

/** A value as the panel, the address and the map being edited have it. */
async function everywhere(page, name) {
  const shown = await field(page, name).locator("select, [type=text]").inputValue();
  const [prefix, side] = addressOf(page).edit ? ["b.", 1] : ["", 0];
  const values = [shown, addressOf(page)[prefix + name], (await mapSettings(page))[side][name]];
  return [...new Set(values.map((value) => value ?? ""))];
}

describe("the state", () => {
  const rig = useRig();

  it("never holds a refused value, whose message stays in sight", () =>
    rig.visit(
      PERLIN,
      async (page) => {
        await settled(page);
        const before = await middleOf(page);
        await type(page, "exaggeration", "500");
        const message = "Exaggeration must be auto or a number from 0 to 100, not 500.";
        assert.equal(await field(page, "exaggeration").locator(".refusal").textContent(), message);
        assert.equal(await notice(page), message);
        assert.deepEqual(await everywhere(page, "exaggeration"), [""]);
        assert.equal(difference(await middleOf(page), before), 0);
        await type(page, "seed", "2");
        assert.deepEqual([await notice(page), await everywhere(page, "seed")], ["", ["2"]]);
      },
      REFUSALS,
    ));

  it("keeps map B, and not A, after B has had a refusal", () =>
    rig.visit(
      PERLIN,
      async (page) => {
        await settled(page);
        await press(page, "Compare");
        await type(page, "seed", "2");
        await type(page, "min_elevation", "9000");
        assert.match(await notice(page), /^Map B: Max elevation .* above min elevation \(9000\)/);
        await press(page, "Compare");
        assert.deepEqual(await everywhere(page, "seed"), ["2"]);
      },
      REFUSALS,
    ));

  it("says in its own words why a world cannot be in 3D", () =>
    rig.visit(
      `${PERLIN}&max_elevation=50000&3d=true`,
      async (page) => {
        await settled(page);
        assert.match(await notice(page), /^3D is off, as it cannot show ground over 32 km/);
        assert.equal(await page.locator("#solid").getAttribute("aria-pressed"), "false");
        await press(page, "Dismiss");
        assert.equal(await notice(page), "");
      },
      REFUSALS,
    ));

  it("catches up by itself when the server is back", async () => {
    let daemon = await startDaemon();
    const { base } = daemon;
    const outage = async (page, action) => {
      await daemon.stop();
      await action();
      await page.getByText("The server cannot be reached. Trying again…").waitFor();
      daemon = await startDaemon(new URL(base).host);
      await page.locator("#notice:empty").waitFor({ state: "attached" });
      await settled(page);
    };
    const steps = async (page) => {
      await settled(page);
      await outage(page, async () => {
        await type(page, "seed", "2");
        await page.locator("main.stale").waitFor();
      });
      assert.deepEqual(await everywhere(page, "seed"), ["2"]);
      await outage(page, async () => {
        for (let i = 0; i < 2; i++) await drag(page, [250, 0], [-250, 0]);
      });
      const recovered = await middleOf(page);
      const [{ x }] = await cameras(page);
      await page.waitForURL(() => {
        const { square = "0", map } = addressOf(page);
        return Math.abs(parseInt(square) + map.split("/")[2] / 360 + 0.5 - x) < 1e-5;
      });
      await page.reload();
      await settled(page);
      assert.ok(difference(await middleOf(page), recovered) < 1);
    };
    try {
      await rig.visit(base + PERLIN, steps, { origins: [base], expected: OUTAGES, ...STILL });
    } finally {
      await daemon.stop();
    }
  });

  it("steps back and forth with the browser, the keys and the buttons", () =>
    rig.visit(PERLIN, async (page) => {
      await settled(page);
      await type(page, "seed", "2");
      await press(page, "Random seed");
      await choose(page, "preset", "ridges");
      await step(page, () => page.goBack());
      assert.deepEqual(await everywhere(page, "algorithm"), ["perlin"]);
      await step(page, () => page.keyboard.press("Control+z"));
      assert.deepEqual(await everywhere(page, "seed"), ["2"]);
      await step(page, () => page.getByRole("button", { name: "Undo" }).click());
      assert.deepEqual(await everywhere(page, "seed"), ["1"]);
      assert.equal(await page.locator("#undo").getAttribute("aria-disabled"), "true");
      await step(page, () => page.keyboard.press("Control+Shift+z"));
      assert.deepEqual(await everywhere(page, "seed"), ["2"]);
      await step(page, () => page.goForward());
      await step(page, () => page.getByRole("button", { name: "Redo" }).click());
      assert.deepEqual(await everywhere(page, "algorithm"), ["simplex"]);
    }));

  it("undoes twice while the server is slow, and gives up a change that still waits", () =>
    rig.visit(PERLIN, async (page) => {
      const whileHeld = async (action) => {
        let release;
        const released = new Promise((resolve) => (release = resolve));
        await page.route("**/tile.json", (route) => released.then(() => route.continue()));
        await action();
        release();
        await settled(page);
      };
      await settled(page);
      for (const seed of ["2", "3"]) await type(page, "seed", seed);
      await whileHeld(async () => {
        for (const seed of [2, 1]) {
          await page.keyboard.press("Control+z");
          await page.waitForURL(new RegExp(`seed=${seed}`));
        }
      });
      await whileHeld(async () => {
        await field(page, "preset").locator("select").selectOption("ridges");
        await page.keyboard.press("Control+z");
      });
      assert.deepEqual(await everywhere(page, "seed"), ["1"]);
      await step(page, () => page.goForward());
      assert.deepEqual(await everywhere(page, "seed"), ["2"]);
    }));

  it("takes a slider's whole run as one change", () =>
    rig.visit(
      PERLIN,
      async (page) => {
        await settled(page);
        await page.evaluate(() => void (Date.now = () => 0)); // so that no pause is a long one
        for (const gain of ["0.6", "0.7", "0.8"]) {
          await page.getByRole("slider", { name: "Gain" }).fill(gain);
          await settled(page);
        }
        await step(page, () => page.keyboard.press("Control+z"));
        assert.deepEqual(await everywhere(page, "gain"), [""]);
        await step(page, () => page.goForward());
        assert.deepEqual(await everywhere(page, "gain"), ["0.8"]);
      },
      STILL,
    ));
});
