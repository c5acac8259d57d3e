// What the tests of the page share: a server, a browser, and a user's moves.
//
// BROWSER=firefox runs them in Firefox. CHROMIUM and FIREFOX name the programs, unless those are on the PATH.

import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { mkdtemp, readFile, readdir, rm } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";
import test, { after } from "node:test";

import { chromium, firefox } from "playwright-core";

export const DESKTOP = { viewport: { width: 1280, height: 820 } };
export const PHONE = { viewport: { width: 375, height: 700 }, hasTouch: true, isMobile: true };

const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
  ".png": "image/png",
  ".wasm": "application/wasm",
  ".lzma": "application/octet-stream",
};
/** The page must work from any folder of a host. */
const FOLDER = "/some/folder/";

export const siteFile = (path) => readFile(new URL(`../site/${path}`, import.meta.url));

/** A host whose `gate` may hold a file back, or refuse it by giving false. A test may change all that it has. */
async function serve() {
  const host = { served: [], gate: () => true, file: siteFile, caching: "no-store", refusal: 404 };
  const server = createServer(async (request, response) => {
    const path = request.url.replace(FOLDER, "") || "index.html";
    const body = (await host.gate(path)) && (await host.file(path).catch(() => null));
    if (body) host.served.push(path);
    const headers = {
      "content-type": TYPES[extname(path)] ?? "text/plain",
      "cache-control": body ? host.caching : "no-store",
    };
    response.writeHead(body ? 200 : host.refusal, headers);
    response.end(body || "");
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  host.home = `http://127.0.0.1:${server.address().port}${FOLDER}`;
  host.stop = () => {
    server.close();
    server.closeAllConnections();
  };
  return host;
}

const program = (variable, name) => process.env[variable] ?? execSync(`command -v ${name}`).toString().trim();
export const isFirefox = process.env.BROWSER === "firefox";
const downloadsPath = await mkdtemp(join(tmpdir(), "downloads-"));
// package.json holds Playwright back: later versions send a command that Firefox ESR lacks.
export const browser = await (isFirefox
  ? firefox.launch({
      channel: "moz-firefox",
      executablePath: program("FIREFOX", "firefox-esr"),
      downloadsPath,
      firefoxUserPrefs: { "pdfjs.disabled": true },
    })
  : chromium.launch({ executablePath: program("CHROMIUM", "chromium") }));
after(() => browser.close().then(() => rm(downloadsPath, { recursive: true, force: true })));

/** Firefox tells its driver of no download, so the file is taken from its folder. */
async function downloadOfFirefox(page, button) {
  await button.click();
  for (let tries = 0; tries < 600; tries++) {
    await page.waitForTimeout(100);
    const names = await readdir(downloadsPath);
    const file = names.length === 1 && !names[0].endsWith(".part") && (await readFile(join(downloadsPath, names[0])));
    if (file.length > 0) return rm(join(downloadsPath, names[0])).then(() => file);
  }
  assert.fail("nothing was downloaded");
}

function userOf(page, host) {
  const user = {
    page,
    host,
    open: (link = "") => page.goto(host.home + link),
    idle: () => page.locator('main[aria-busy="false"]').waitFor(),
    button: (name) => page.getByRole("button", { name, exact: true }),
    field: (name) => page.getByLabel(name, { exact: true }),
    unfold: (title) => page.getByText(title, { exact: true }).click(),
    async pick(label, entry) {
      await page.getByRole("button", { name: `${label}:` }).click();
      await page.getByRole("dialog").getByRole("button", { name: entry, exact: true }).click();
    },
    /** Waits until the stage says `words`, and has come to rest. */
    async says(words) {
      const stage = page.locator(".stage");
      await stage
        .filter({ hasText: words })
        .waitFor()
        .catch(async () => assert.fail(`expected "${words}" in "${await stage.innerText()}"`));
      await user.idle();
    },
    async saved(name) {
      await user.idle();
      if (isFirefox) return downloadOfFirefox(page, user.button(name));
      const [download] = await Promise.all([page.waitForEvent("download"), user.button(name).click()]);
      return readFile(await download.path());
    },
    /** The SVG on the stage. */
    shown: async () => page.evaluate((url) => window.blobs.get(url).text(), await user.source()),
    source: () => page.locator(".sheet > img").getAttribute("src"),
    /** The place on the screen of some shares of the picture. */
    async at(across, down) {
      const { x, y, width, height } = await page.locator(".sheet").boundingBox();
      return { x: x + width * across, y: y + height * down };
    },
    async click(across, down) {
      const { x, y } = await user.at(across, down);
      await page.mouse.click(x, y);
    },
    /** Each finger is a list of places, and all move together. One that is missing has yet to come down. */
    async touch(fingers, held = 0) {
      const session = await page.context().newCDPSession(page);
      const send = (type, touchPoints) => session.send("Input.dispatchTouchEvent", { type, touchPoints });
      for (const i of fingers[0].keys()) {
        await send(
          fingers.some((places) => places[i] && !places[i - 1]) ? "touchStart" : "touchMove",
          fingers.flatMap((places, id) => (places[i] ? [{ ...places[i], id }] : [])),
        );
        await page.waitForTimeout(i ? 20 : held);
      }
      await send("touchEnd", []);
    },
    /** `files` are contents by name. */
    choose: (label, files) =>
      page
        .getByLabel(label)
        .setInputFiles(Object.entries(files).map(([name, all]) => ({ name, mimeType: "", buffer: Buffer.from(all) }))),
    /** A paste gives the text itself, and a drop a file of it. */
    send: (type, text) =>
      page.evaluate(
        ([type, text]) => {
          const data = new DataTransfer();
          data.items.add(...(type === "drop" ? [new File([text], "dropped.txt")] : [text, "text/plain"]));
          const event = new Event(type, { cancelable: true });
          document.dispatchEvent(Object.assign(event, { dataTransfer: data, clipboardData: data }));
        },
        [type, text],
      ),
    async isOnScreen(locator) {
      const [{ y, height }, screen] = [await locator.boundingBox(), page.viewportSize()];
      return y >= 0 && y + height <= screen.height;
    },
  };
  return user;
}

/** A test on a fresh page, which must throw nothing and ask no other host for anything. */
export function scenario(name, steps, { inFirefox = true, ...device } = {}) {
  test(name, { skip: isFirefox && (!inFirefox || Boolean(device.hasTouch)) }, async () => {
    const [host, context] = [await serve(), await browser.newContext({ ...DESKTOP, ...device })];
    const [page, faults] = [await context.newPage(), []];
    page.setDefaultTimeout(Number(process.env.PATIENCE ?? 60_000));
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("request", (request) => request.url().includes(new URL(host.home).host) || faults.push(request.url()));
    await page.addInitScript(() => {
      const create = URL.createObjectURL;
      window.blobs = new Map();
      URL.createObjectURL = (blob) => {
        const url = create(blob);
        window.blobs.set(url, blob);
        return url;
      };
    });
    try {
      await steps(userOf(page, host));
      assert.deepEqual(faults, []);
    } finally {
      await context.close();
      host.stop();
    }
  });
}
