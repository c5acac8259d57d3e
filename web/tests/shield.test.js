// Shield: painting, rules, and Tiled maps.

import assert from "node:assert/strict";

import { TileMap, generate, guard, load, shield } from "hedgerow";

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
  await says("Your earlier board is under");
  await unfold("Your boards");
  await page.getByRole("button", { name: /^Painted board/ }).click();
  await says(PROVEN);
  assert.equal(`${await saved("Text")}`, text);
});

scenario("shared links erase no board, whether they come in this page or in a new one", async (user) => {
  const { page, open, says, send, unfold, idle } = user;
  const links = [];
  await open("#part=shield");
  await unfold("Examples and new boards");
  for (const name of ["Classroom", "Contest"]) {
    await user.button(name).click();
    await idle();
    links.push(page.url());
  }
  await send("paste", ROOM);
  await says(PROVEN);
  await send("paste", "T.S\n...\nT.S");
  await says("2 obstacles");
  for (const link of [links[0], links[1], "about:blank", links[0], "about:blank", links[1]]) {
    await page.goto(link);
    if (link !== "about:blank") await says("Proven");
  }
  await unfold("Your boards");
  assert.equal(await page.getByRole("button", { name: /^Pasted board/ }).count(), 2);
  await page
    .getByRole("button", { name: /^Pasted board/ })
    .last()
    .click();
  await says(PROVEN);
});

scenario("a typed board keeps the obstacles that stand on it", async ({ page, open, says, unfold, button }) => {
  await open("#part=shield");
  await unfold("Type or paste a board");
  await page.getByLabel("T is a watcher").fill("T.O.S\n.....\nT.O.S");
  await button("Open this board").click();
  await says("No target is seen");
  await page.getByLabel("Keep the obstacles").click();
  await says("2 obstacles. Proven");
});

scenario("a patrol is painted and sneaked past, exposure is shown, and guards are placed", async (user) => {
  const { open, says, send, field, button, click, saved, shown } = user;
  const tile = (x, y) => click((x + 1) / 10, (y + 1) / 6);
  await open("#part=shield");
  await send("paste", ".........\n####.####\n####.####\n####.####\n####.####");
  await says("Paint a watcher");
  await field("Patrol").check();
  await field("Its range").fill("1");
  await tile(4, 0);
  await tile(4, 4);
  await user.idle();
  await tile(0, 4);
  await says("That was not painted");
  await user.unfold("More rules and paints");
  for (const [tool, x] of [
    ["Start", 0],
    ["Goal", 8],
  ]) {
    await field(tool).check();
    await tile(x, 0);
    await user.idle();
  }
  const board = await load(await saved("Board"));
  assert.deepEqual(board.gazes[0].patrol, [
    [4, 0],
    [4, 4],
  ]);
  await field("Sneak past").check();
  await says(`takes ${board.solve({ timed: true }).ticks} ticks`);
  assert.match(await shown(), /<animate/);
  await field("Show exposure").check();
  await says("2 safe spots");
  await field("Place guards").check();
  await says(`With ${(await guard(board, { partial: true })).count} new guard`);
  await button("Add to the board").click();
  await says("The watchers see all the floor but 4 tiles already");
});

scenario(
  "a reload keeps a better plan",
  async ({ page, open, says, choose, shown }) => {
    const level = await generate({
      map: "scatter",
      density: 0,
      width: 60,
      height: 60,
      watchers: 20,
      targets: 40,
      seed: 1,
    });
    await open("#part=shield");
    await choose(FILE, {
      "open.json": JSON.stringify({ ...JSON.parse(await level.render("json")), rules: { sight: "any" } }),
    });
    await page.getByText("Not proven").waitFor();
    const first = await shown();
    await says("obstacles");
    const better = await shown();
    assert.notEqual(better, first);
    await page.reload();
    await page.getByText(/\d obstacles/).waitFor();
    assert.equal(await shown(), better);
  },
  { inFirefox: false },
);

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

scenario("a Tiled map keeps its watchers' cones, and is given back after painting and after Back", async (user) => {
  const { page, open, says, send, choose, saved, click } = user;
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
  await says(`${count} obstacles. Proven`);
  await send("paste", ROOM);
  await says(PROVEN);
  await page.evaluate(() => history.back());
  await says(`${count} obstacles. Proven`);
  const painted = await saved("Your Tiled map");
  assert.ok(`${painted}`.includes('class="kept"'));
  assert.equal(
    (await load(painted))
      .toRows()
      .flatMap((row) => [...row])
      .filter(Boolean).length,
    count + 1,
  );
  assert.deepEqual((await load(painted)).gazes, level.gazes);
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
  "a slow pan and a pinch move the board, and a finger paints round the pieces only when it is told to",
  async ({ page, open, says, send, touch, at, saved, button }) => {
    const along = (from, to, down) => Promise.all([0, 1, 2, 3, 4].map((i) => at(from + ((to - from) * i) / 4, down)));
    const width = async () => (await page.locator(".sheet").boundingBox()).width;
    await open("#part=shield");
    await send("paste", "T.......S\n.........\n....S....\n.........\n.........");
    await says(PROVEN);
    const [before, whole] = [`${await saved("Text")}`, await width()];
    await touch([await along(0.1, 0.9, 0.5)], 800);
    await touch([await along(0.45, 0.3, 0.5), await along(0.55, 0.7, 0.5)]);
    assert.ok((await width()) > 2 * whole);
    assert.equal(`${await saved("Text")}`, before);
    while (await button("Zoom out").isEnabled()) await button("Zoom out").tap();
    await page.getByLabel("Dragging paints").check();
    await touch([await along(0.07, 0.93, 0.5)]);
    assert.match(`${await saved("Text")}`, /\n####S####\n/);
  },
  PHONE,
);
