// The page as a whole: its size, bad connections, phones, and access for all. SHOTS names a folder for screenshots.

import assert from "node:assert/strict";
import { gzipSync } from "node:zlib";

import axe from "axe-core";

import { DESKTOP, PHONE, scenario, siteFile } from "./browser.js";

scenario(
  "the first maze is illustrated, and with a walk in it needs under 1 MB",
  async ({ page, host, open, says, shown }) => {
    // What is kept for use offline comes later.
    host.gate = (path) => path !== "offline.js";
    await open();
    await says("Level 3 of 10");
    assert.match(await shown(), /class="hazard"/);
    await page.keyboard.press("ArrowRight");
    await says("1 step so far");
    const sizes = await Promise.all(
      [...new Set(host.served)].map(async (path) => gzipSync(await siteFile(path)).length),
    );
    const total = sizes.reduce((sum, size) => sum + size);
    assert.ok(total < 1_000_000, `${total} bytes`);
  },
);

scenario("a load that fails or is cancelled can be tried again", async ({ host, open, says, button, saved }) => {
  for (const missing of ["worker", "small"]) {
    host.gate = (path) => !path.includes(missing) && path !== "offline.js";
    await (missing === "worker" ? open("#recipe=square:9x7:prim:seed=1") : button("Try again").click());
    await says(missing === "worker" ? "could not be loaded whole" : "could not be fetched");
  }
  const { promise, resolve } = withResolver();
  host.gate = (path) => path !== "offline.js" && !path.includes("full") && promise;
  await button("Try again").click();
  await button("Cancel").click();
  resolve(true);
  await button("Try again").click();
  await says("63 cells");
  await button("Download PDF").click();
  await says("maze.pdf could not be made");
  host.gate = () => true;
  assert.match((await saved("Download PDF")).toString("latin1"), /^%PDF/);
});

function withResolver() {
  let resolve;
  return { promise: new Promise((given) => (resolve = given)), resolve };
}

scenario(
  "on a phone all that is said stays in sight, and three taps give one file",
  async ({ page, host, open, says, button, field, isOnScreen, idle }) => {
    const [{ promise, resolve }, downloads] = [withResolver(), []];
    host.gate = (path) => !path.includes("full") || promise;
    page.on("download", (download) => downloads.push(download));
    await open("#recipe=square:9x7:prim:seed=1");
    await says("63 cells");
    await button("Copy link").tap();
    await says("It gives anyone this maze");
    assert.ok((await isOnScreen(page.locator(".notice"))) && (await isOnScreen(page.locator(".sheet"))));
    for (let taps = 0; taps < 3; taps++) await button("Download PDF").tap({ force: true });
    await page.getByText("Fetching the tools").waitFor();
    assert.ok(await isOnScreen(button("Cancel")));
    resolve(true);
    await says("Saved as maze.pdf");
    await idle();
    assert.equal(downloads.length, 1);
    await field("Width").fill("wide");
    await says("Width takes");
    assert.ok(await isOnScreen(page.getByRole("alert")));
  },
  PHONE,
);

for (const [width, height] of [
  [320, 568],
  [568, 320],
]) {
  scenario(
    `at ${width}x${height} every tool is on the screen, and none lies over another`,
    async ({ page, open, says }) => {
      for (const [link, words] of [
        ["#recipe=square:9x7:prim:seed=1", "63 cells"],
        ["#part=shield", "Proven"],
      ]) {
        await open(link);
        await says(words);
        const boxes = await page
          .locator(".tools :is(button, label), .zoom button, .sheet, form")
          .evaluateAll((all) =>
            all.map((one) => ({ ...one.getBoundingClientRect().toJSON(), fits: one.scrollWidth <= one.clientWidth })),
          );
        const overlap = (a, b) =>
          a.left < b.right - 1 && b.left < a.right - 1 && a.top < b.bottom - 1 && b.top < a.bottom - 1;
        for (const [i, box] of boxes.entries()) {
          assert.ok(
            box.fits && box.width >= 28 && box.left >= 0 && box.right <= width && box.bottom <= height,
            JSON.stringify(box),
          );
          assert.ok(!boxes.slice(i + 1).some((other) => overlap(box, other)), JSON.stringify(box));
        }
      }
    },
    { ...PHONE, viewport: { width, height } },
  );
}

for (const [size, device] of Object.entries({ desktop: DESKTOP, phone: PHONE })) {
  for (const colorScheme of ["light", "dark"]) {
    scenario(
      `every part fits a ${colorScheme} ${size}, and passes the accessibility checker`,
      async ({ page, open, says, button }) => {
        const parts = { Make: "Level", Book: "mazes on", Solve: "Solved", Shield: "Proven" };
        await open("#part=book&count=2&seed=1");
        await says("2 mazes on");
        await page.evaluate(axe.source);
        for (const [name, words] of Object.entries(parts)) {
          await page.getByRole("link", { name }).click();
          if (name === "Solve") await button("Try an example").click();
          await says(words);
          if (process.env.SHOTS)
            await page.screenshot({ path: `${process.env.SHOTS}/${size}-${colorScheme}-${name}.png` });
          await page.locator("details").evaluateAll((all) => all.forEach((one) => (one.open = true)));
          const isNarrowEnough = (all) => all.every((one) => one.scrollWidth <= one.clientWidth);
          assert.ok(await page.locator("body, form, .stage").evaluateAll(isNarrowEnough), name);
          if (name === "Make" && colorScheme === "dark") await page.getByRole("button", { name: "Topic:" }).click();
          const { violations } = await page.evaluate(() => window.axe.run({ preload: false }));
          assert.deepEqual(
            violations.map(({ id, nodes }) => `${name}: ${id} at ${nodes.map((node) => node.target)}`),
            [],
          );
          await page.keyboard.press("Escape");
        }
      },
      { ...device, colorScheme },
    );
  }
}
