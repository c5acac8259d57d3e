// The package in Node. The tests share one library, so the first begins with the small build.

import assert from "node:assert/strict";
import test from "node:test";

import { Endless, HedgerowError, Maze, TileMap, book, choices, generate, load, review, shield } from "hedgerow";

const refused = (kind, words) => (error) =>
  error instanceof HedgerowError && error.kind === kind && words.test(error.message);

test("what the small build made is drawn by the full one", async () => {
  const maze = await generate({ width: 14, height: 9, algorithm: "designed", weave: 30, seed: 7 });
  const plain = (await generate({ width: 12, seed: 1 })).edit({ goals: [[11, 11]] });
  const plan = await shield(await load("T...S\n.....\nT...S"));
  const [route, svg, text] = [maze.solve(), await maze.solve().render("svg"), `${plan}`];
  assert.equal((await load(await plain.render("png"))).solve().steps, plain.solve().steps);
  assert.equal(Buffer.from(await route.render("pdf", { paper: "a4" })).toString("latin1", 0, 4), "%PDF");
  assert.equal((await load(await plan.render("tmx"))).obstacles.length, 2);
  assert.deepEqual([await route.render("svg"), `${plan}`], [svg, text]);
});

test("a route is as long as the distances, the measures and the judge say", async () => {
  for (const grid of (await choices()).grid) {
    const maze = await generate({ width: 9, grid, seed: 2n ** 64n - 1n, braid: 20 });
    const { steps, positions, goal } = maze.solve();
    assert.deepEqual([maze.distances()[goal[1]][goal[0]], maze.analyze().steps], [steps, steps], grid);
    assert.ok(maze.check(positions).shortest && !maze.check(positions.slice(0, -1)).reached, grid);
  }
});

test("an edit gives a copy without a recipe", async () => {
  const maze = await generate({ width: 6, seed: 3 });
  const [first, second] = maze.solve().positions;
  const shut = maze.edit({ close: [[first, second]] });
  assert.deepEqual([shut.solve(), shut.recipe, shut.step(first, second)], [null, null, null]);
  assert.deepEqual(maze.step(first, second), second);
  assert.deepEqual((await Maze.fromWalls(maze.walls())).walls(), maze.walls());
  assert.deepEqual(maze.toMap().toMaze().solve().positions, maze.solve().positions);
});

test("a plan hides every target, and none of its obstacles can go", async () => {
  const [level, rules] = [
    await generate({ width: 30, height: 20, map: "cave", watchers: 3, targets: 6, seed: 4 }),
    { sight: "any" },
  ];
  const plan = await shield(level, rules);
  const seen = plan.apply().seen(rules);
  assert.ok(plan.status === "optimal" && plan.count > 0 && level.targets.every(([x, y]) => !seen[y][x]));
  assert.notDeepEqual((await review(level, plan.obstacles.slice(1), rules)).exposed, []);
});

test("a map is built from rows, seen, and crossed at a cost", async () => {
  const level = await TileMap.fromRows([[0, 1, 0], new Uint8Array(3), [false, false, false]], {
    start: [0, 0],
    goals: [[2, 0]],
  });
  assert.deepEqual([...level.seenFrom([0, 0], { sight: "straight" })[0]], [1, 1, 0]);
  const costs = [1, Infinity, 1].map((middle) => [1, middle, 1]);
  assert.deepEqual([level.solve().steps, level.solve({ costs }).cost], [4, 6]);
});

test("a book has its mazes' recipes", async () => {
  const { pdf, cover, mazes } = await book({ count: 2, difficulty: 2, cover: true, seed: 1 });
  assert.ok([pdf, cover].every((file) => Buffer.from(file).toString("latin1", 0, 4) === "%PDF"));
  assert.equal((await generate({ recipe: mazes[1].recipe })).analyze().effort, mazes[1].effort);
});

test("bad input names its cause, and the library goes on", async () => {
  await assert.rejects(generate({ widht: 5 }), refused("usage", /'widht' has no use/));
  await assert.rejects(generate({ width: -1 }), refused("usage", /^width should be a whole number/));
  await assert.rejects(generate({ width: 100_000 }), refused("limit", /cells/));
  await assert.rejects(load("#####\n#A?B#\n#####"), { kind: "input", line: 2, column: 3 });
  const stop = new Error("enough");
  const progress = () => assert.fail(stop);
  await assert.rejects(generate({ width: 2000, progress }), stop);
  assert.equal((await generate({ width: 3 })).cells.length, 9);
});

test("a game's turn has doors, costs, chasing and sight", async () => {
  const rows = [Uint8Array.of(1, 1, 1), Uint8Array.of(1, 0, 1)];
  const costs = [Float64Array.of(1, 0.5, 1), Float64Array.of(1, Infinity, 1)];
  const level = await TileMap.fromArrays(rows, rows, { close: [[1, 0]], costs });
  const [ends, walker] = [{ start: [0, 1], goal: [2, 1] }, { opensDoors: true }];
  assert.deepEqual([level.solve(ends), level.solve({ ...ends, ...walker }).cost, level.costs()], [null, 3.5, costs]);
  assert.deepEqual(level.solve({ ...ends, nearest: true }).goal, [0, 1]);
  const open = level.edit({ open: level.doors });
  assert.deepEqual([open.walkable(), open.transparent()], [rows, rows]);
  assert.ok(open.canSee([0, 0], [2, 0], { facing: "east" }) && !level.canSee([0, 0], [2, 0]));
  const scent = open.distances([[0, 1]], { values: [-1], limit: 2 });
  assert.deepEqual(
    [scent[0][2], scent[1][2], open.distances(null, { values: scent, limit: 2 })],
    [1.5, Infinity, scent],
  );
  assert.deepEqual([open.downhill(scent, [1, 0]), open.uphill(scent, [1, 0])].join(" "), "0,0 2,0");
  assert.equal(open.step([0, 1], "north-east", { moves: 8, cutCorners: true }).join(), "1,0");
  assert.equal(open.lineBetween([0, 0], [2, 0]).length, 3);
  assert.ok(
    open.neighbors(open.randomFloor(1)).length > 0 &&
      open.neighbors([0, 1], { blocked: new Set([[0, 0]]) }).length === 0,
  );
});

test("an endless maze is the same by window and by step", async () => {
  const [maze, far] = [await Endless.create({ seed: 7 }), [-(2n ** 63n), 2n ** 62n]];
  const walls = maze.window(far, 3).walls();
  assert.deepEqual(walls, (await generate({ width: 3, window: far, seed: 7 })).walls());
  const middle = far.map((at) => at + 1n);
  assert.equal(maze.walls(middle), walls[1][1]);
  assert.deepEqual(maze.step(middle, "east"), walls[1][1] & 2 ? null : [middle[0] + 1n, middle[1]]);
  assert.ok(maze.neighbors([-3, 4]).every(([x, y]) => Math.abs(x + 3) + Math.abs(y - 4) === 1));
  assert.throws(() => maze.walls([2 ** 60, 0]), /bigints/);
  await assert.rejects(Endless.create(7), /in an object/);
});
