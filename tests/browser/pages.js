/** What the tests do to a page, and what they read from it. */

/** Makes the viewer's maps available to the page's scripts as `maps()`, and waits for rest. */
export async function settled(page) {
  await page.evaluate(async () => {
    const { viewer } = await import(new URL("viewer/main.js", document.baseURI));
    window.maps = () => viewer.stage.panes.filter((p) => !p.element.hidden).map((p) => p.map);
  });
  await page.waitForFunction(
    () =>
      !document.querySelector("[aria-busy=true]") &&
      window.maps().every((map) => map.loaded() && !map.isMoving()),
  );
}

export function cameras(page) {
  return page.evaluate(() =>
    window.maps().map((map) => ({
      ...map.getCenter(),
      zoom: map.getZoom(),
      bearing: map.getBearing(),
      pitch: map.getPitch(),
    })),
  );
}

/** What each map asks of its picture's tiles, apart from the server's own `v`. */
export async function mapSettings(page) {
  const templates = await page.evaluate(() =>
    window.maps().map((map) => map.getSource(map.getLayersOrder().at(-1)).tiles[0]),
  );
  return templates.map((template) =>
    Object.fromEntries([...new URL(template).searchParams].filter(([name]) => name !== "v")),
  );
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
