// Solve: each way of bringing a maze, and its ends.

import assert from "node:assert/strict";

import { generate } from "hedgerow";

import { PHONE, scenario } from "./browser.js";

const maze = await generate({ recipe: "square:12x9:backtracker:seed=5" });
const [png, SOLVED] = [await maze.render("png"), `Solved in ${maze.solve().steps} steps`];
const FILE = "Choose a file";
const TEXT = "Or type or paste it as text";
const middleOf = ({ x, y, width, height }) => ({ x: x + width / 2, y: y + height / 2 });

/** The place on the screen of a cell of the picture. */
async function placeOf({ at, page }, cell) {
  const [[x, y]] = await maze.points([cell]);
  const [width, height] = await page.locator(".sheet > img").evaluate((it) => [it.naturalWidth, it.naturalHeight]);
  const scale = width / /viewBox="0 0 (\S+)/.exec(await maze.render("svg"))[1];
  return at((x * scale) / width, (y * scale) / height);
}

scenario("a picture and a PDF are solved", async ({ open, says, choose, saved, button }) => {
  await open("#part=solve");
  await choose(FILE, { scan: png });
  await says(SOLVED);
  assert.equal((await saved("Download")).toString("latin1", 1, 4), "PNG");
  await button("Clear").click();
  await choose(FILE, { "sheet.pdf": await maze.render("pdf") });
  await says(SOLVED);
});

/** A PNG as the browser draws it side by side with others, a little askew, and saves that as a JPEG. */
async function scanOf(page, ...pngs) {
  const scanned = await page.evaluate(
    async (files) => {
      const pictures = await Promise.all(files.map((bytes) => createImageBitmap(new Blob([new Uint8Array(bytes)]))));
      const [width, height] = [pictures.length * (pictures[0].width + 100), pictures[0].height + 100];
      const pen = new OffscreenCanvas(width, height).getContext("2d");
      pen.fillStyle = "#f4f1ea";
      pen.fillRect(0, 0, width, height);
      pen.rotate(0.01);
      pictures.forEach((picture, i) => pen.drawImage(picture, 50 + (i * width) / pictures.length, 45));
      return {
        width,
        height,
        bytes: [...new Uint8Array(await (await pen.canvas.convertToBlob({ type: "image/jpeg" })).arrayBuffer())],
      };
    },
    pngs.map((png) => [...png]),
  );
  return { ...scanned, jpeg: Buffer.from(scanned.bytes) };
}

/** A page that is one JPEG at 300 pixels to the inch, as a scanner writes it. */
function pdfOf({ width, height, jpeg }) {
  const [across, down] = [width, height].map((pixels) => (pixels * 72) / 300);
  const stream = (keys, content) => `<<${keys}/Length ${content.length}>>\nstream\n${content}\nendstream`;
  const objects = [
    "<</Type/Catalog/Pages 2 0 R>>",
    "<</Type/Pages/Kids[3 0 R]/Count 1>>",
    `<</Type/Page/Parent 2 0 R/MediaBox[0 0 ${across} ${down}]/Resources<</XObject<</Scan 4 0 R>>>>/Contents 5 0 R>>`,
    stream(
      `/Subtype/Image/Width ${width}/Height ${height}/ColorSpace/DeviceRGB/BitsPerComponent 8/Filter/DCTDecode`,
      jpeg.toString("latin1"),
    ),
    stream("", `${across} 0 0 ${down} 0 0 cm /Scan Do`),
  ];
  let [text, table] = ["%PDF-1.4\n", "xref\n0 6\n0000000000 65535 f \n"];
  for (const [i, object] of objects.entries()) {
    table += `${String(text.length).padStart(10, "0")} 00000 n \n`;
    text += `${i + 1} 0 obj\n${object}\nendobj\n`;
  }
  return Buffer.from(`${text}${table}trailer\n<</Size 6/Root 1 0 R>>\nstartxref\n${text.length}\n%%EOF\n`, "latin1");
}

scenario("a scanned PDF is solved, and its controls go with it", async ({ page, open, says, choose, field, send }) => {
  await open("#part=solve");
  await choose(FILE, { "scan.pdf": pdfOf(await scanOf(page, await maze.render("png", { cellSize: 90 }))) });
  await says(SOLVED);
  assert.ok(await field("Page of the PDF").isVisible());
  await send("paste", "#####\n#A.B#\n#####");
  await says("Solved in 2 steps");
  assert.equal(await field("Page of the PDF").count(), 0);
});

scenario("an end is taken into another maze on the sheet", async ({ page, open, says, choose, click, field }) => {
  const other = await generate({ recipe: "square:12x9:backtracker:seed=6" });
  await open("#part=solve");
  await choose(FILE, { "two.jpg": (await scanOf(page, png, await other.render("png"))).jpeg });
  await says("Solved in");
  const { x } = await page.locator(".handle.start").boundingBox();
  const half = x < (await page.locator(".sheet").boundingBox()).width / 2 ? 0.5 : 0;
  await click(half + 0.12, 0.29);
  await page.waitForFunction(() => !document.querySelector(".note"));
  await says("Solved in");
  const [start, goal] = await Promise.all(["start", "goal"].map((end) => page.locator(`.handle.${end}`).boundingBox()));
  assert.ok(Math.abs(goal.x - start.x) < (await page.locator(".sheet").boundingBox()).width * 0.4);
  // Now this maze has an end of the user's, which cannot come along.
  await field("Goal").check();
  await click(0.5 - half + 0.38, 0.71);
  await says("Where does it begin?");
  await click(0.5 - half + 0.12, 0.29);
  await says("Solved in");
});

scenario(
  "a picture with no maze in it is still shown, and takes its ends",
  async ({ page, open, says, choose, click }) => {
    await open("#part=solve");
    const words = await page.evaluate(() => {
      const canvas = Object.assign(document.createElement("canvas"), { width: 400, height: 300 });
      const pen = Object.assign(canvas.getContext("2d"), { fillStyle: "white", font: "20px sans-serif" });
      pen.fillRect(0, 0, 400, 300);
      Object.assign(pen, { fillStyle: "black" }).fillText("Only some words", 120, 150);
      return canvas.toDataURL("image/jpeg").split(",")[1];
    });
    await choose(FILE, { "words.jpg": Buffer.from(words, "base64") });
    await says("No maze shows here without its ends");
    await click(0.3, 0.3);
    await says("Now tap where it ends");
    await click(0.7, 0.7);
    await says("No maze was found");
  },
);

scenario(
  "taps in the corners place the ends",
  async ({ page, open, says, send, at }) => {
    await open("#part=solve");
    await send("paste", `S${".".repeat(10)}S\n${`.${"#".repeat(10)}.\n`.repeat(5)}${".".repeat(12)}`);
    await says("Where does it begin?");
    for (const [words, across, down] of [
      ["Now tap where it ends", 0.95, 0.93],
      ["Solved in 17 steps", 0.05, 0.09],
    ]) {
      const { x, y } = await at(across, down);
      await page.touchscreen.tap(x, y);
      await says(words);
    }
  },
  PHONE,
);

scenario(
  "the browser decodes a picture that the library cannot",
  async ({ open, says, choose }) => {
    const small = await generate({ recipe: "square:6x5:backtracker:seed=5" });
    const inner = await small.render("png", { cellSize: 24 });
    // An icon is a PNG behind a header of 22 bytes.
    const header = Buffer.from([0, 0, 1, 0, 1, 0, inner[19], inner[23], 0, 0, 1, 0, 32, 0, 0, 0, 0, 0, 22, 0, 0, 0]);
    header.writeUInt32LE(inner.length, 14);
    await open("#part=solve");
    await choose(FILE, { "maze.ico": Buffer.concat([header, inner]) });
    await says(`Solved in ${small.solve().steps} steps`);
  },
  { inFirefox: false },
);

scenario("a handle is dragged, and the picture is not read again", async (user) => {
  const { page, open, says, choose, source } = user;
  await open("#part=solve");
  await choose(FILE, { "scan.png": png });
  await says(SOLVED);
  const [before, from] = [await source(), middleOf(await page.locator(".handle.goal").boundingBox())];
  const to = await placeOf(user, [5, 4]);
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(to.x, to.y, { steps: 4 });
  await page.mouse.up();
  await says(`Solved in ${maze.solve({ goal: [5, 4] }).steps} steps`);
  const isSameFile = ([old, now]) => window.blobs.get(old).size === window.blobs.get(now).size;
  assert.ok(await page.evaluate(isSameFile, [before, await source()]));
});

scenario(
  "a photograph is taken, and a finger drags a handle",
  async (user) => {
    const { page, open, says, choose, touch } = user;
    await open("#part=solve");
    assert.equal(await page.getByLabel("Take a photograph").getAttribute("capture"), "environment");
    await choose("Take a photograph", { "photo.png": png });
    await says(SOLVED);
    await touch([[middleOf(await page.locator(".handle.start").boundingBox()), await placeOf(user, [5, 4])]]);
    await says(`Solved in ${maze.solve({ start: [5, 4] }).steps} steps`);
  },
  PHONE,
);

scenario("text is typed, pasted and dropped, and outlasts a reload", async ({ page, open, says, send, click }) => {
  await open("#part=solve");
  await page.getByLabel(TEXT).fill("#####\n#A.B#\n#####");
  await says("Solved in 2 steps");
  await click(0.5, 0.2);
  await says("it has stayed where it was");
  await says("Solved in 2 steps");
  await send("paste", "######\n#S..G#\n######");
  await says("Solved in 3 steps");
  await send("drop", "#######\n#S...G#\n#######");
  await says("Solved in 4 steps");
  await page.reload();
  await says("Solved in 4 steps");
});

scenario("a refused file leaves nothing to download, and is told of in plain words", async (user) => {
  const { page, open, says, choose, button } = user;
  await open("#part=solve");
  await choose(FILE, { "scan.png": png });
  await says(SOLVED);
  const noise = Buffer.from(Array.from({ length: 900 }, (_, i) => (i * i * 7) % 251));
  for (const file of [
    { "photo.heic": noise },
    { "cut.png": png.slice(0, 90) },
    { "letter.txt": "Dear Ada,\nhow are you?" },
    { "empty.txt": " " },
    { "feed.xml": "<?xml version='1.0'?><feed/>" },
  ]) {
    await choose(FILE, file);
    await says("Go back");
    assert.doesNotMatch(await page.getByRole("alert").innerText(), /--|u32|ine 1, column 1|pipe|mask|XML/);
    assert.ok(await button("Download").isDisabled());
    await button("Go back").click();
    await says(SOLVED);
  }
});

scenario("a choice that a file leaves is a control, and no error", async ({ page, open, says, click, field }) => {
  await open("#part=solve");
  await page.getByLabel(TEXT).fill("qqqqqqq\nqkkkqkq\nqkqkkkq\nqqqqqqq");
  await says("Which symbol is wall?");
  assert.equal(await page.locator(".error").count(), 0);
  await field("q").click();
  await says("Solved in 5 steps");
  await page.reload();
  await field("Automatic").click();
  await says("Which symbol is wall?");
  await page.getByLabel(TEXT).fill("#######\n#S.S#.#\n#.#...#\n#######");
  await says("Where does it begin?");
  await click(0.22, 0.62);
  await says("Now tap where it ends");
  await click(0.78, 0.38);
  await says("Solved in 7 steps");
});
