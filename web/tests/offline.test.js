// The page with no network, on a host that is down, and across an update.

import assert from "node:assert/strict";

import { PHONE, scenario, siteFile } from "./browser.js";

const OPENING = "Level 3 of 10";
const isReady = (page) => page.getByText("Works offline").first().waitFor({ state: "attached" });

scenario(
  "it can be installed, tells a phone that it is ready, and then works when its host is down or gone",
  async ({ page, host, open, says, saved, isOnScreen }) => {
    await open();
    await page.getByText("Ready for use offline").waitFor();
    assert.ok(await isOnScreen(page.getByText("Ready for use offline")));
    const session = await page.context().newCDPSession(page);
    const { installabilityErrors } = await session.send("Page.getInstallabilityErrors");
    assert.deepEqual(
      installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito"),
      [],
    );
    Object.assign(host, { gate: () => false, refusal: 503 });
    await page.reload();
    await says(OPENING);
    host.stop();
    await page.reload();
    await says(OPENING);
    assert.match((await saved("Download PDF")).toString("latin1"), /^%PDF/);
    await page.getByRole("link", { name: "Shield" }).click();
    await says("Proven");
  },
  PHONE,
);

/** The site as if it were an older one: its scripts and its builds have other names, and today's are not there. */
async function olderFile(path) {
  const OWN = /assets\/(?=(page|worker|full|small)-)/g;
  if (path.match(OWN)) throw new Error("not yet");
  const content = await siteFile(path.replace("assets/old-", "assets/"));
  return /\.(html|js)$/.test(path) ? content.toString().replaceAll(OWN, "assets/old-") : content;
}

scenario(
  "after an update on a host that lets browsers cache, it works offline",
  async ({ page, host, open, says, saved }) => {
    const script = () => page.locator("script").getAttribute("src");
    Object.assign(host, { file: olderFile, caching: "max-age=3600" });
    await open();
    await isReady(page);
    assert.match(await script(), /old-/);
    host.file = siteFile;
    // A visit by a link, unlike a reload, may take the page from the browser's own cache.
    await page.goto("about:blank");
    await open();
    await isReady(page);
    assert.doesNotMatch(await script(), /old-/);
    host.stop();
    await (await page.context().newCDPSession(page)).send("Network.clearBrowserCache");
    await page.reload();
    await says(OPENING);
    assert.doesNotMatch(await script(), /old-/);
    assert.match((await saved("Download PDF")).toString("latin1"), /^%PDF/);
  },
);
