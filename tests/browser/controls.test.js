/** The controls: where they come from, what they change, and who can reach them. */
import assert from "node:assert/strict";
import { describe, it } from "node:test";

import { assertClose, PHONE, useRig } from "./harness.js";
import {
  choose, difference, field, mapSettings, middleOf, notice, press, settled, type,
} from "./pages.js";

const PERLIN = "/#algorithm=perlin&map=1/0/0";
const REFUSALS = { expected: /status of 400/ };

async function pictureQuery(page) {
  return (await mapSettings(page))[0];
}

describe("the controls", () => {
  const rig = useRig();

  it("cover every algorithm, style and parameter of the catalog", () =>
    rig.visit("/#algorithm=perlin&map=-1/0/0", async (page) => {
      await settled(page);
      const known = await rig.catalog();
      for (const kind of ["style", "algorithm"]) {
        for (const [name, { parameters }] of Object.entries(known[`${kind}s`])) {
          await choose(page, kind, name);
          assert.equal((await pictureQuery(page))[kind], name);
          for (const [parameter, { description }] of Object.entries(parameters)) {
            if (["guide", "base", "base_range"].includes(parameter)) continue;
            assert.equal(await field(page, parameter).locator(".hint").textContent(), description);
          }
        }
      }
    }));

  it("include a parameter that the page has never heard of", () => {
    const prepare = (page) =>
      page.route("**/v1/catalog", async (route) => {
        const json = await rig.catalog();
        const glaciers = { type: "number", default: 2, minimum: 0, maximum: 5, description: "Ice" };
        json.algorithms.perlin.parameters.glaciers = glaciers;
        await route.fulfill({ json });
      });
    const steps = async (page) => {
      await settled(page);
      await page.getByRole("slider", { name: "Glaciers" }).press("End");
      await field(page, "glaciers").getByText('Unknown parameter "glaciers"').waitFor();
    };
    return rig.visit(PERLIN, steps, { prepare, ...REFUSALS });
  });

  it("show the few that matter, and fold the rest away", () =>
    rig.visit(PERLIN, async (page) => {
      await field(page, "style").waitFor();
      const shown = await page.locator("#panel .field:visible label").allTextContents();
      assert.deepEqual(shown, ["Preset", "Algorithm", "Seed", "Style"]);
      await page.getByText("Terrain", { exact: true }).click();
      await field(page, "gain").waitFor();
    }));

  it("have no slider whose end is always refused", () =>
    rig.visit(PERLIN, async (page) => {
      await settled(page);
      for (const [algorithm, min, max] of [["perlin", 1e5, -1e5], ["subdivision", 100, -100]]) {
        await choose(page, "algorithm", algorithm);
        const ends = [["min", "End", "max", min], ["max", "Home", "min", max]];
        for (const [end, key, other, value] of ends) {
          await type(page, `${other}_elevation`, String(value));
          await field(page, `${end}_elevation`).getByRole("slider").press(key);
          await settled(page);
          assert.equal(await notice(page), "");
          await press(page, `Reset ${end === "min" ? "Min" : "Max"} elevation`);
        }
      }
    }));

  it("apply a preset, and roll a seed", () =>
    rig.visit(PERLIN, async (page) => {
      await settled(page);
      await choose(page, "preset", "ridges");
      const values = Object.entries((await rig.catalog()).presets.ridges.parameters);
      const expected = Object.fromEntries(values.map(([name, value]) => [name, String(value)]));
      assert.deepEqual(await pictureQuery(page), expected);

      await press(page, "Random seed");
      const seed = await field(page, "seed").getByRole("textbox").inputValue();
      assert.deepEqual(await pictureQuery(page), { ...expected, seed });
      assert.equal(await field(page, "preset").locator("select").inputValue(), "(custom)");
    }));

  it("change the picture with a slider, and keep the old one up meanwhile", () =>
    rig.visit(PERLIN, async (page) => {
      await settled(page);
      const before = await middleOf(page);
      let release;
      const released = new Promise((resolve) => (release = resolve));
      await page.route("**/v1/tiles/**", (route) => released.then(() => route.continue()));
      const asked = page.waitForRequest(/tiles.*gain=0\.8/);
      await page.getByRole("slider", { name: "Gain" }).fill("0.8");
      await asked;
      assert.equal(difference(await middleOf(page), before), 0);

      release();
      await settled(page);
      assert.ok(difference(await middleOf(page), before) > 5);
      await press(page, "Reset Gain");
      assert.equal(difference(await middleOf(page), before), 0);
    }));

  it("end on the last of many quick changes", () =>
    rig.visit(PERLIN, async (page) => {
      await settled(page);
      const slider = page.getByRole("slider", { name: "Gain" });
      for (let i = 0; i < 12; i++) await slider.press("ArrowRight");
      await settled(page);
      assert.equal((await pictureQuery(page)).gain, "0.62");
      assert.equal(await page.evaluate(() => window.maps()[0].getLayersOrder().length), 1);
    }));

  it("send only what was set, and show the defaults that follow from it", () =>
    rig.visit(PERLIN, async (page) => {
      await settled(page);
      await type(page, "extent", "1000");
      const expected = { algorithm: "perlin", style: "outline", extent: "1000" };
      assert.deepEqual(await pictureQuery(page), expected);
      const wavelength = field(page, "wavelength").getByRole("textbox");
      assert.equal(await wavelength.getAttribute("placeholder"), "250");
    }));

  it("keep markup in a link as text", () => {
    const markup = "<img src=x onerror=alert(1)>";
    const steps = async (page) => {
      await settled(page);
      assert.equal(await field(page, "seed").getByRole("textbox").inputValue(), markup);
      assert.ok((await field(page, "gain").locator(".refusal").textContent()).includes(markup));
      assert.ok((await notice(page)).includes(markup));
      assert.equal((await pictureQuery(page)).seed, markup);
      await press(page, "Use this");
      await page.getByRole("radio", { name: "Links" }).check();
      assert.equal(JSON.parse(await page.getByLabel("JSON body").inputValue()).seed, markup);
      assert.equal(await page.locator("[onerror]").count(), 0);
    };
    const link = new URLSearchParams({ algorithm: "perlin", seed: markup, gain: markup });
    return rig.visit(`/#${link}`, steps, REFUSALS);
  });

  it("are on a page that runs no inline script", () =>
    rig.visit(
      PERLIN,
      async (page) => {
        const ran = await page.evaluate(() => {
          const script = document.createElement("script");
          script.textContent = "window.ran = true";
          document.body.append(script);
          return window.ran;
        });
        assert.equal(ran, undefined);
      },
      { expected: /Content Security Policy/ },
    ));

  it("can all be reached with the Tab key, and keep the focus as they work", () =>
    rig.visit(PERLIN, async (page) => {
      await settled(page);
      const kinds = "button, input, select, summary, a, canvas";
      const controls = page.locator(`:is(${kinds}):visible:not(:disabled)`);
      const reached = new Set();
      for (let left = await controls.count(); left > 0; left--) {
        await page.keyboard.press("Tab");
        reached.add(await controls.evaluateAll((all) => all.indexOf(document.activeElement)));
      }
      assert.deepEqual([...reached], [...Array(await controls.count()).keys()]);

      await page.getByRole("slider", { name: "Wavelength" }).focus();
      let last = 16384;
      for (let i = 0; i < 3; i++) {
        await page.keyboard.press("ArrowRight");
        await settled(page);
        const wavelength = Number((await pictureQuery(page)).wavelength);
        assert.ok(wavelength > last);
        last = wavelength;
      }
      await page.getByRole("button", { name: "Use this" }).press("Enter");
      await page.getByRole("dialog").waitFor();
      await page.keyboard.press("Escape");
      assert.equal(await page.evaluate(() => document.activeElement.id), "use");
    }));

  it("fit a phone, are large enough for a finger, and leave the maps in sight", () =>
    rig.visit(
      PERLIN,
      async (page) => {
        const check = async (...boxes) => {
          for (const box of ["body", "header", ...boxes]) {
            assert.equal(await page.locator(box).evaluate((b) => b.scrollWidth - b.clientWidth), 0);
          }
          const small = await page
            .locator(":is(button, select, summary, input:not([type=checkbox]), .button):visible")
            .evaluateAll((all) => all.filter((b) => Math.min(b.offsetWidth, b.offsetHeight) < 30));
          assert.equal(small.length, 0);
        };
        await settled(page);
        assertClose((await page.locator(".pane").boundingBox()).width, PHONE.viewport.width, 0);
        await press(page, "Compare");
        await press(page, "Settings");
        await type(page, "seed", "phone");
        assert.equal((await mapSettings(page))[1].seed, "phone");
        await check("#panel");
        for (const pane of await page.locator(".pane").all()) {
          const [box, legend] = [pane, pane.locator(".legend")].map((one) => one.boundingBox());
          assert.ok((await box).height - (await legend).height > 200);
        }
        await press(page, "Use this");
        for (const name of ["Links", "Files", "Picture"]) {
          await page.getByRole("radio", { name }).tap();
          await settled(page);
          await check("dialog");
        }
        await field(page, "rotate").getByRole("slider").scrollIntoViewIfNeeded();
        assert.ok((await page.getByAltText("The spot").boundingBox()).y >= 0);
        await press(page, "Close");
        await press(page, "Paint");
        await check("#paint-bar");
      },
      PHONE,
    ));
});
