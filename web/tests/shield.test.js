// Shield: painting, rules, and Tiled maps.

import assert from "node:assert/strict";

import { TileMap, load, shield } from "hedgerow";

import { PHONE, scenario } from "./browser.js";

const FILE = "Open a file";
const ROOM = "T.......S\n.........\n.........\n.........\n.........";
const PROVEN = "1 obstacle. Proven";

scenario("a board is painted, undone, and kept through a reload and an example", async (user) => {
  const { page, open, says, field, button, unfold, click, saved } = user;
  await open("#part=shield");
  await says("Proven: no fewer will do");
  await unfold("Examples and new boards");
  await field("Width").fill("15");
  await field("Height").fill("5");
  await button("New board").click();
  await says("Paint a watcher and a target");
  await field("Watcher").check();
  await click(0.2, 0.5);
  await field("Target").check();
  await click(0.8, 0.5);
  await says(PROVEN);
  const text = `${await saved("Text")}`;
  assert.match(text, /^(\.{15}\n){2}\.+T\.+O\.+S\.+\n(\.{15}\n){2}$/);
  await button("Undo").click();
  await says("Paint a watcher and a target");
  await page.keyboard.press("Control+y");
  await says(PROVEN);
  await page.reload();
  await says(PROVEN);
  await unfold("Examples and new boards");
  await button("Classroom").click();
  await says("put aside");
  await button("Your earlier board").click();
  await says(PROVEN);
  assert.equal(`${await saved("Text")}`, text);
});

scenario("the keys paint", async ({ page, open, says, send, saved }) => {
  await open("#part=shield");
  await send("paste", ROOM);
  await says(PROVEN);
  await page.getByRole("application").focus();
  for (const key of ["ArrowRight", "ArrowRight", "Space"]) await page.keyboard.press(key);
  await says("No target is seen");
  assert.match(`${await saved("Text")}`, /^T\.#\.+S\n/);
});

scenario("a saved plan and a link reopen with their rules, and plan afresh", async (user) => {
  const { page, open, says, send, saved, choose, field, idle } = user;
  await open("#part=shield");
  await send("drop", ROOM);
  await says(PROVEN);
  await field("Clearance").fill("2");
  await idle();
  const [file, link] = [await saved("Board"), page.url()];
  assert.equal((await load(file)).obstacles.length, 1);
  for (const reopen of [() => choose(FILE, { "plan.json": file }), () => open(new URL(link).hash)]) {
    await send("paste", "T.S\n...\nT.S");
    await says("2 obstacles");
    await reopen();
    await says(PROVEN);
    assert.equal(await field("Clearance").inputValue(), "2");
  }
});

scenario("every example is possible, and an impossible board names the rule", async (user) => {
  const { open, says, button, unfold, send, field } = user;
  await open("#part=shield");
  await unfold("Examples and new boards");
  for (const name of ["Classroom", "Contest", "Courtyard"]) {
    await button(name).click();
    await says("Proven: no fewer will do");
  }
  await send("paste", "3\nT X S\nX X X\nX X X");
  await says(PROVEN);
  await field("Clearance").fill("1");
  await says("Impossible: a clearance of 1 leaves no tile to build on.");
  await button("Drop the clearance").click();
  await says(PROVEN);
  await send("paste", "#####\nT...S\n#####");
  await says(PROVEN);
  await field("Keep all floor reachable").check();
  await says("Impossible: every plan would cut off some floor.");
  await send("paste", "TS\n..");
  await says("Impossible under any rules");
});

scenario("a Tiled map keeps its watchers' cones, and is given back", async ({ open, says, choose, saved, click }) => {
  const [rows, targets] = [Array(9).fill(Array(13).fill(0)), [0, 4, 8].map((y) => [[8, y], "target"])];
  // The usual cone would miss two of the targets.
  const watchers = [{ at: [6, 4], facing: 90, cone: 170, range: 5 }];
  const level = await TileMap.fromRows(rows, { watchers, pieces: targets });
  const { count } = await shield(level, { sight: "any" });
  await open("#part=shield");
  await choose(FILE, { "yard.tmx": (await level.render("tmx")).replace("<map ", '<map class="kept" ') });
  await says(`${count} obstacles. Proven`);
  const covered = await saved("Your Tiled map");
  const seen = (await load(covered)).seen({ sight: "any" });
  assert.ok(count > 1 && `${covered}`.includes('class="kept"') && targets.every(([[x, y]]) => !seen[y][x]));
  await click(0.1, 0.1);
  await says("it is saved as a new map");
  await says(`${count} obstacles. Proven`);
  assert.deepEqual((await load(await saved("Board"))).gazes, level.gazes);
});

scenario("a Tiled map is read with its separate tileset", async ({ open, says, choose }) => {
  const map = `<map orientation="orthogonal" width="5" height="1" tilewidth="8" tileheight="8">
    <tileset firstgid="1" source="../sets/ground.tsx"/>
    <layer id="1" name="ground" width="5" height="1"><data encoding="csv">1,1,2,1,1</data></layer>
    <objectgroup id="2"><object id="1" class="watcher" x="4" y="4"/><object id="2" class="target" x="36" y="4"/></objectgroup>
  </map>`;
  const tileset = `<tileset name="ground" tilewidth="8" tileheight="8" tilecount="2" columns="2">
    <tile id="1"><properties><property name="collides" type="bool" value="true"/></properties></tile>
  </tileset>`;
  await open("#part=shield");
  await choose(FILE, { "hall.tmx": map });
  await says("ground.tsx");
  await choose("Add its tileset", { "ground.tsx": tileset });
  await says("No target is seen");
});

scenario(
  "a swipe and a pinch move the board, and a held finger paints round the pieces",
  async ({ page, open, says, send, touch, at, saved, button }) => {
    const along = (from, to, down) => Promise.all([0, 1, 2, 3, 4].map((i) => at(from + ((to - from) * i) / 4, down)));
    const width = async () => (await page.locator(".sheet").boundingBox()).width;
    await open("#part=shield");
    await send("paste", "T.......S\n.........\n....S....\n.........\n.........");
    await says(PROVEN);
    const [before, whole] = [`${await saved("Text")}`, await width()];
    await touch([await along(0.1, 0.9, 0.5)]);
    await touch([await along(0.45, 0.3, 0.5), await along(0.55, 0.7, 0.5)]);
    assert.ok((await width()) > 2 * whole);
    assert.equal(`${await saved("Text")}`, before);
    while (await button("Zoom out").isEnabled()) await button("Zoom out").tap();
    await touch([await along(0.07, 0.93, 0.5)], 600);
    assert.match(`${await saved("Text")}`, /\n####S####\n/);
  },
  PHONE,
);
