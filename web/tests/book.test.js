// Book: its preview and its PDFs.

import assert from "node:assert/strict";

import { book } from "hedgerow";

import { scenario } from "./browser.js";

const pagesOf = (pdf) => Number(/\/Type ?\/Pages\s*\/Count (\d+)/.exec(pdf.toString("latin1"))[1]);

scenario("a book has the pages, the language and the cover that are asked for", async (user) => {
  const { page, open, says, field, saved } = user;
  await open("#part=book&ages=3-5&seed=1");
  await field("Title").fill("<i>Ada</i>");
  await field("Language").selectOption("de");
  await field("Pages").check();
  await field("Number of pages").fill("8");
  await field("With a cover").check();
  await says("on 8 pages");
  await page.reload();
  await says("on 8 pages");
  assert.deepEqual([await field("Title").inputValue(), await field("Language").inputValue()], ["<i>Ada</i>", "de"]);
  assert.ok(await page.getByAltText("The cover").isVisible());
  const [inside, cover] = [await saved("Download the book"), await saved("Download the cover")];
  assert.deepEqual([pagesOf(inside), pagesOf(cover)], [8, 1]);
  const options = { title: "<i>Ada</i>", ages: "3-5", language: "de", pages: 8, perPage: 1, paper: "a4", seed: 1 };
  const { pdf } = await book({ ...options, theme: "print", nameLine: false, kdp: false });
  assert.ok(inside.equals(pdf));
});

scenario("the fields, the preview and the download agree after a cancel or a refusal", async (user) => {
  const { open, says, field, button, saved } = user;
  await open("#part=book&ages=3-5&count=3&seed=1");
  await says("3 mazes on");
  await field("Number of mazes").fill("5000");
  await button("Cancel").click();
  await says("3 mazes on");
  assert.equal(await field("Number of mazes").inputValue(), "3");
  await field("Number of mazes").fill("2.5");
  await says("Mazes takes a whole number from 1 to 5,000.");
  await field("Number of mazes").fill("3");
  await field("Title").fill("迷");
  await says("U+8FF7");
  assert.ok(await button("Download the book").isDisabled());
  await button("Go back").click();
  assert.equal(await field("Title").inputValue(), "My Maze Book");
  assert.ok(pagesOf(await saved("Download the book")) < 10);
});

scenario("a tap draws one page again, and a download outlasts a change", async (user) => {
  const { page, open, says, field, button, pick, idle, saved } = user;
  const pictures = () =>
    page
      .locator(".pages button img")
      .evaluateAll((all) => Promise.all(all.map(({ src }) => window.blobs.get(src).text())));
  await open("#part=book&ages=3-5&count=3&seed=1");
  await pick("Topic", "Space");
  await field("In colour").check();
  await page.waitForURL(/color=true/);
  await says("3 mazes on");
  const before = await pictures();
  await button("Draw page 3 again").click();
  await page.waitForURL(/redraw=2/);
  await idle();
  assert.deepEqual(
    (await pictures()).map((svg, i) => svg === before[i]),
    [true, false, true],
  );
  const editing = page
    .getByText("Making maze-book.pdf")
    .waitFor({ state: "attached" })
    .then(() => field("Title").fill("Other"));
  const [pdf] = await Promise.all([saved("Download the book"), editing]);
  const options = { title: "My Maze Book", ages: "3-5", count: 3, topic: "space", color: true, redraw: 2, seed: 1 };
  assert.ok(pdf.equals((await book({ ...options, theme: "print" })).pdf));
  await says("as it was before your last change");
});
