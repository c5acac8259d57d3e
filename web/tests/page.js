// All four parts in headless Chromium. CHROMIUM names the browser, unless it is on the PATH, and
// SHOTS a folder for screenshots.

import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname } from "node:path";
import test, { after } from "node:test";

import { chromium } from "playwright-core";

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml", ".wasm": "application/wasm" };
const served = [];
// The page must work from any folder of a host.
const server = createServer(async (request, response) => {
  const path = request.url.replace("/some/folder/", "") || "index.html";
  served.push(path);
  const body = await readFile(new URL(`../site/${path}`, import.meta.url)).catch(() => null);
  response.writeHead(body ? 200 : 404, { "content-type": TYPES[extname(path)] ?? "" }).end(body);
});
await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
const home = `http://127.0.0.1:${server.address().port}/some/folder/`;
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? execSync("command -v chromium").toString().trim() });
after(() => Promise.all([browser.close(), server.close()]));

const DESKTOP = { viewport: { width: 1280, height: 820 } };
const PHONE = { viewport: { width: 375, height: 740 }, hasTouch: true, isMobile: true, colorScheme: "dark" };

/** A test on a fresh page, which must log no error and ask no other host for anything. */
function scenario(name, link, steps, device = DESKTOP) {
  test(name, async () => {
    const page = await (await browser.newContext(device)).newPage();
    const faults = [];
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("request", (request) => request.url().replace("blob:", "").startsWith(new URL(home).origin) || faults.push(request.url()));
    const part = page.locator("section:visible");
    const idle = () => page.locator('section:visible[aria-busy="false"]').waitFor();
    const says = async (words) => {
      await part.locator(".report p").filter({ hasText: words }).waitFor();
      await idle();
    };
    const saved = async (button) => {
      const [download] = await Promise.all([page.waitForEvent("download"), part.getByRole("button", { name: button }).click()]);
      return readFile(await download.path());
    };
    const at = async (across, down) => {
      const { width, height } = await part.locator(".picture").boundingBox();
      return { position: { x: width * across, y: height * down } };
    };
    served.length = 0;
    await page.goto(home + link);
    await steps({ page, part, picture: part.locator(".picture"), idle, says, saved, at });
    assert.deepEqual(faults, []);
    await page.context().close();
  });
}

scenario("a maze is made, linked to and downloaded", "", async ({ page, part, idle, says, saved }) => {
  await says("Level 5 of 10");
  assert.ok(served.includes("wasm/small_bg.wasm") && !served.some((path) => path.includes("full")));
  await part.getByLabel("Outline").selectOption("heart");
  await part.getByLabel("Hex", { exact: true }).check();
  await part.getByRole("slider", { name: "Level" }).fill("4");
  await says("Level 4 of 10");
  assert.match(page.url(), /#recipe=hex:.*shape=heart.*&theme=hedge$/);
  const [svg, png, pdf] = [await saved("SVG"), await saved("PNG"), await saved("PDF")];
  assert.deepEqual([png.toString("latin1", 1, 4), pdf.toString("latin1", 0, 4)], ["PNG", "%PDF"]);
  await page.reload();
  await says("Level 4 of 10");
  assert.deepEqual(await saved("SVG"), svg);

  await part.getByLabel("Solution").check();
  await part.getByLabel("Heat map").check();
  assert.match((await saved("SVG")).toString(), /class="heat"[^]*class="route"/);
  await part.getByRole("button", { name: "Watch it grow" }).click();
  await part.getByText("Growing…").waitFor();
  await says("Level 4 of 10");
  await part.getByLabel("Use a picture").setInputFiles({ name: "mask.txt", mimeType: "text/plain", buffer: Buffer.from("####\n##..\n####") });
  await page.waitForURL(/mask=/);
  await idle();
});

scenario("a maze is walked by keys and by mouse", "#recipe=square:4x1:prim:seed=1", async ({ page, part, picture, says, at }) => {
  await says("3 steps to the goal");
  for (const key of ["Right", "Up", "Left", "Right", "Right", "Right"]) await page.keyboard.press(`Arrow${key}`);
  await says("You made it in 5 steps. The shortest route takes 3.");
  await part.getByRole("button", { name: "Start again" }).click();
  await picture.click(await at(0.55, 0.5));
  await says("2 steps so far");
});

scenario("a maze is walked by touch", "#recipe=square:4x1:prim:seed=1", async ({ picture, says, at }) => {
  await says("3 steps to the goal");
  await picture.tap(await at(0.9, 0.5));
  await says("You made it in 3 steps");
}, PHONE);

scenario("a bad link gets the library's message, as text", "#recipe=square:9x9:<b>wilsen</b>:seed=1", async ({ page, part, says }) => {
  await says("Unknown algorithm '<b>wilsen</b>'");
  await page.goto(`${home}#recipe=square:30000x30000:prim:seed=1`);
  await says("250,000 cells");
  await part.getByRole("button", { name: "Another maze" }).click();
  await says("Level 5 of 10");
});

scenario("a book is previewed, cancelled and downloaded", "#part=book", async ({ part, says, saved }) => {
  await says("20 mazes on 26 pages");
  assert.equal(await part.locator(".pages img").count(), 4);
  await part.getByRole("spinbutton", { name: "Mazes" }).fill("5000");
  await part.getByRole("button", { name: "Cancel" }).click();
  await says("Cancelled.");
  await part.getByRole("spinbutton", { name: "Mazes" }).fill("3");
  await part.getByLabel("Title").fill("迷");
  await says("U+8FF7");
  await part.getByLabel("Title").fill("<i>Ada</i>");
  await says("3 mazes on 5 pages");
  assert.match((await saved("Download the PDF")).toString("latin1"), /^%PDF/);
});

scenario("pictures and text are solved, between ends that are clicked", "#part=solve", async ({ page, part, picture, says, saved, at }) => {
  await part.getByRole("button", { name: "Try an example" }).click();
  await says("counted in cells");
  const png = await saved("Download");
  await part.getByLabel("Choose a file").setInputFiles({ name: "scan", mimeType: "", buffer: png });
  await says("counted in cells");
  await picture.click(await at(0.51, 0.52));
  await picture.click(await at(0.51, 0.52));
  await says("Solved in 0 steps");

  const send = (type, text) =>
    page.evaluate(([type, text]) => {
      const data = new DataTransfer();
      data.items.add(...(type === "drop" ? [new File([text], "maze.txt")] : [text, "text/plain"]));
      document.dispatchEvent(type === "drop" ? new DragEvent(type, { dataTransfer: data }) : new ClipboardEvent(type, { clipboardData: data }));
    }, [type, text]);
  await send("paste", "#####\n#A.B#\n#####");
  await says("Solved in 2 steps");
  await picture.click(await at(0.1, 0.1));
  await says("inside a wall");
  await send("drop", "#####\n#A?B#\n#####");
  await says("Line 2, column 3");
});

scenario("a board is painted and loaded", "#part=shield", async ({ page, part, picture, says, saved, at }) => {
  await says("Proven: no fewer will do");
  await part.getByLabel("Example").selectOption("Empty");
  await says("No target is seen");
  await part.getByLabel("Watcher", { exact: true }).check();
  await picture.click(await at(0.2, 0.5));
  await part.getByLabel("Target", { exact: true }).check();
  await picture.click(await at(0.8, 0.5));
  await says("1 obstacle. Proven");
  assert.match((await saved("Text")).toString(), /\n\.{4}T\.+O\.+S\.{4}\n/);
  assert.match((await saved("SVG")).toString(), /class="seen"/);
  await picture.focus();
  for (const key of [...Array(12).fill("ArrowLeft"), "Space"]) await page.keyboard.press(key);
  await says("Impossible");
  await part.getByLabel("Open a file").setInputFiles({ name: "room.txt", mimeType: "text/plain", buffer: Buffer.from("T X X X S\nX X X X X") });
  await says("1 obstacle. Proven");
});

for (const [size, device] of Object.entries({ desktop: DESKTOP, phone: PHONE })) {
  scenario(`every part fits a ${size}, with its controls labelled`, "#recipe=circle:12:backtracker:seed=8&theme=hedge", async ({ page, part, idle }) => {
    for (const name of ["Make", "Book", "Solve", "Shield"]) {
      await page.getByRole("link", { name }).click();
      await page.locator(`#${name.toLowerCase()}`).waitFor();
      if (name === "Solve") await part.getByRole("button", { name: "Try an example" }).click();
      await idle();
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), device.viewport.width);
      assert.ok(await part.locator("input, select").evaluateAll((fields) => fields.every((field) => field.labels.length === 1)));
      if (process.env.SHOTS) await page.screenshot({ path: `${process.env.SHOTS}/${size}-${name}.png`, fullPage: size === "phone" });
    }
  }, device);
}
