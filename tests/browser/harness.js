/** Runs the real daemon and a real Chromium, and watches pages for anything that goes wrong. */
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { createInterface } from "node:readline";
import { after, before } from "node:test";
import { fileURLToPath } from "node:url";

import { chromium } from "playwright-core";

export const ROOT = fileURLToPath(new URL("../../", import.meta.url));
export const EXTENT = 65536;
export const EARTH_EXTENT = 40075016.68557849;
export const PHONE = { viewport: { width: 320, height: 568 }, hasTouch: true, isMobile: true };

/** A drag has no inertia, and a flight is a jump. */
export const STILL = { reducedMotion: "reduce" };
export const BINARY = process.env.TERRAIND ?? `${ROOT}build/terraind`;
const PATIENCE = 120_000; // milliseconds; only a hang should ever take this long

export async function startDaemon(address = "127.0.0.1:0") {
  const options = ["--listen", address, "--device", "software", "--workers", "2"];
  const env = Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !name.startsWith("TERRAIND_")),
  );
  const child = spawn(BINARY, [...options, "--config", `${ROOT}config/terraind.json`], {
    env,
    stdio: ["ignore", "inherit", "pipe"],
  });
  const exited = once(child, "exit");
  const stop = async () => {
    child.kill();
    assert.deepEqual(await exited, [0, null]);
  };
  const log = [];
  for await (const line of createInterface(child.stderr)) {
    const base = line.match(/^listening on (\S+)/)?.[1];
    if (base) {
      setImmediate(() => child.stderr.pipe(process.stderr));
      return { base, stop };
    }
    log.push(line);
  }
  assert.fail(`the daemon did not start:\n${log.join("\n")}`);
}

/** Another origin on loopback. */
export async function startSite(handler) {
  const server = createServer(handler).listen(0, "127.0.0.1");
  await once(server, "listening");
  const stop = () => {
    server.close();
    server.closeAllConnections();
  };
  return { base: `http://127.0.0.1:${server.address().port}`, stop };
}

const TYPES = { css: "text/css", html: "text/html", js: "text/javascript", mjs: "text/javascript" };

/** A plain static server of a folder and of node_modules, which honours one Range. */
export function startFileServer(folder) {
  return startSite((request, response) => {
    const { pathname } = new URL(request.url, "http://site");
    const file = (pathname.startsWith("/node_modules/") ? ROOT : folder) + pathname;
    if (!existsSync(file)) return response.writeHead(pathname === "/favicon.ico" ? 204 : 404).end();
    const bytes = readFileSync(file);
    response.setHeader("Content-Type", TYPES[file.split(".").pop()] ?? "application/octet-stream");
    const range = request.headers.range?.match(/(\d+)-(\d+)/);
    if (!range) return response.end(bytes);
    const [first, last] = [Number(range[1]), Math.min(range[2], bytes.length - 1)];
    response.writeHead(206, { "Content-Range": `bytes ${first}-${last}/${bytes.length}` });
    return response.end(bytes.subarray(first, last + 1));
  });
}

export function startBrowser() {
  const executablePath = execFileSync("sh", ["-c", "command -v chromium"]).toString().trim();
  return chromium.launch({ executablePath, args: ["--enable-unsafe-swiftshader"] });
}

/** Lists console errors, exceptions, failed requests and requests to origins not given. */
function watch(page, origins) {
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("console", (message) => {
    if (message.type() === "error") faults.push(message.text());
  });
  page.on("request", (request) => {
    const { origin, protocol } = new URL(request.url());
    if (protocol !== "data:" && !origins.includes(origin)) faults.push(`left for ${origin}`);
  });
  page.on("requestfailed", (request) => {
    // A map gives up tiles that leave the view, and Chromium reports a download in the same way.
    const { errorText } = request.failure();
    if (errorText !== "net::ERR_ABORTED") faults.push(`${errorText} ${request.url()}`);
  });
  page.on("response", (response) => {
    if (response.status() >= 400) faults.push(`status of ${response.status()} ${response.url()}`);
  });
  return faults;
}

/** Gives the enclosing suite a daemon and a browser. */
export function useRig() {
  const rig = {
    /** Runs `steps` on a new page. Any fault fails the test, unless it matches `expected`. */
    async visit(url, steps, { expected = /^$/, origins = [rig.base], prepare, ...options } = {}) {
      const viewport = { width: 900, height: 560 };
      const context = await rig.browser.newContext({ viewport, ...options });
      try {
        context.setDefaultTimeout(PATIENCE);
        const page = await context.newPage();
        const faults = watch(page, origins);
        await prepare?.(page);
        await page.goto(new URL(url, rig.base).href);
        const result = await steps(page);
        assert.deepEqual(faults.filter((fault) => !expected.test(fault)), []);
        return result;
      } finally {
        await context.close();
      }
    },
    async get(path, values) {
      const response = await fetch(new URL(`${path}?${new URLSearchParams(values)}`, rig.base));
      assert.equal(response.status, 200);
      return response;
    },
    async point(values) {
      return (await (await rig.get("/v1/point", values)).json()).points[0];
    },

    async elevation(values) {
      return (await rig.point(values)).elevation;
    },

    async catalog() {
      return (await rig.get("/v1/catalog")).json();
    },
  };
  before(async () => {
    rig.daemon = await startDaemon();
    rig.base = rig.daemon.base;
    rig.browser = await startBrowser();
  });
  after(async () => {
    await rig.browser?.close();
    await rig.daemon?.stop();
  });
  return rig;
}

export function assertClose(actual, expected, tolerance) {
  const message = `${actual} is not within ${tolerance} of ${expected}`;
  assert.ok(Math.abs(actual - expected) <= tolerance, message);
}
