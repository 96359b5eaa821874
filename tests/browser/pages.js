/** What the tests do to a page, and what they read from it. */

/** Gives the page's scripts `panes()` and `maps()`, unfolds the settings, and waits for rest. */
export async function settled(page) {
  await page.evaluate(async () => {
    const { viewer } = await import(new URL("viewer/main.js", document.baseURI));
    window.panes = () => viewer.stage.panes.filter((pane) => !pane.element.hidden);
    window.maps = () => window.panes().map((pane) => pane.map);
    for (const fold of document.querySelectorAll("#panel details")) fold.open = true;
  });
  await page.waitForFunction(
    () =>
      !document.querySelector("[aria-busy=true]") &&
      window.maps().every((map) => map.loaded() && !map.isMoving()),
  );
}

/** Each map's x and y in extents, and the same as a web map's degrees of tile 0/0/0. */
export async function cameras(page) {
  const all = await page.evaluate(() => window.panes().map((pane) => pane.camera));
  return all.map((camera) => ({
    ...camera,
    lng: (camera.x - 0.5) * 360,
    lat: (Math.atan(Math.sinh(Math.PI * (1 - 2 * camera.y))) * 180) / Math.PI,
  }));
}

/** What each map asks of its picture's tiles, apart from the server's own `v`. */
export async function mapSettings(page) {
  const templates = await page.evaluate(() =>
    window.maps().map((map) => {
      const id = map.getLayersOrder().findLast((name) => name.startsWith("picture"));
      return map.getSource(id).tiles[0];
    }),
  );
  return templates.map((template) =>
    Object.fromEntries([...new URL(template).searchParams].filter(([name]) => name !== "v")),
  );
}

export function notice(page) {
  return page.locator("#notice").textContent();
}

export function addressOf(page) {
  return Object.fromEntries(new URLSearchParams(new URL(page.url()).hash.slice(1)));
}

/** A place on the page, so many pixels from the middle of the first map. */
export async function onMap(page, [right, down]) {
  const box = await page.locator(".pane").first().boundingBox();
  return { x: box.x + box.width / 2 + right, y: box.y + box.height / 2 + down };
}

export async function hover(page, offset, options) {
  const { x, y } = await onMap(page, offset);
  await page.mouse.move(x, y, options);
}

export async function drag(page, first, ...rest) {
  await hover(page, first);
  await page.mouse.down();
  for (const offset of rest) await hover(page, offset, { steps: 4 });
  await page.mouse.up();
}

export async function flyTo(page, name) {
  await page.getByText("Places").click();
  await press(page, name);
}

/** Steps through the history by some means, and waits for the page to follow. */
export async function step(page, action) {
  await page.evaluate(() => {
    window.stepped = new Promise((done) => addEventListener("popstate", done, { once: true }));
  });
  await action();
  await page.evaluate(() => window.stepped.then(() => {}));
  await settled(page);
}

export function field(page, name) {
  return page.locator(`.field[data-name="${name}"]:visible`).last();
}

export async function type(page, name, value) {
  const input = field(page, name).getByRole("textbox");
  await input.fill(value);
  await input.press("Enter");
  await settled(page);
}

export async function choose(page, name, value) {
  await field(page, name).getByRole("combobox").selectOption(value);
  await settled(page);
}

export async function press(page, name) {
  await page.getByRole("button", { name, exact: true }).click();
  await settled(page);
}

/** The red, green, blue and alpha of a PNG's pixels, as Chromium decodes them. */
export async function decode(page, png) {
  const text = await page.evaluate(async (base64) => {
    const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
    const image = await createImageBitmap(new Blob([bytes]));
    const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
    context.drawImage(image, 0, 0);
    const { data } = context.getImageData(0, 0, image.width, image.height);
    return btoa(Array.from(data, (byte) => String.fromCharCode(byte)).join(""));
  }, png.toString("base64"));
  return Buffer.from(text, "base64");
}

/** The pixels on screen in the middle of an element, clear of the controls around its edge. */
export async function middleOf(page, selector = ".pane", side = 200) {
  const box = await page.locator(selector).first().boundingBox();
  const [x, y] = [box.x + (box.width - side) / 2, box.y + (box.height - side) / 2];
  return decode(page, await page.screenshot({ clip: { x, y, width: side, height: side } }));
}

export function colourCount(pixels) {
  const colours = new Set();
  for (let at = 0; at < pixels.length; at += 4) colours.add(pixels.readUInt32LE(at));
  return colours.size;
}

/** The mean difference in a colour channel, from 0 to 255. */
export function difference(one, other) {
  const sum = one.reduce((total, value, at) => total + Math.abs(value - other[at]), 0);
  return sum / (one.length * 0.75);
}
