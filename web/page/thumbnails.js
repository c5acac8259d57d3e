// Small pictures of all that the page lets one choose by sight.

import { generate } from "hedgerow";

/** In pixels, for a box of 96 by 72 on a fine screen. */
const [WIDTH, HEIGHT] = [168, 126];

async function thumbnail(maze, look = {}) {
  const drawn = look.solved ? maze.solve() : maze;
  const own = { marks: false, transparent: true, ...look, solved: undefined };
  const [, width, height] = /viewBox="0 0 (\S+) (\S+)"/.exec(await drawn.render("svg", { ...own, cellSize: 100 }));
  return drawn.render("png", { ...own, cellSize: 100 * Math.min(WIDTH / width, HEIGHT / height) });
}

/** Each PNG with its name. */
export async function* thumbnails({ shape: shapes, topic: topics }) {
  const plain = { algorithm: "backtracker", seed: 1 };
  const trail = async (topic) => {
    const options = { difficulty: 1, seed: 2, paper: "a4", landscape: true, look: { topic } };
    return thumbnail(await generate(options), { topic });
  };
  const rectangle = await thumbnail(await generate({ ...plain, width: 8, height: 6 }));
  yield ["shape-plain", rectangle];
  yield ["topic-", rectangle];
  yield ["shape-round", await thumbnail(await generate({ ...plain, width: 4, grid: "circle" }))];
  yield ["shape-trail", await trail("garden")];
  for (const shape of shapes)
    yield [`shape-${shape}`, await thumbnail(await generate({ ...plain, shape, grid: "fitted" }))];
  for (const topic of topics) yield [`topic-${topic}`, await trail(topic)];
  const puzzles = {
    ...Object.fromEntries(
      ["keys", "collect", "arrows", "ice", "jump", "no-left-turn"].map((puzzle) => [
        puzzle,
        { puzzle, width: 6, height: 5 },
      ]),
    ),
    floors: { floors: 2, width: 4, height: 5 },
    cube: { grid: "cube", width: 2 },
    cylinder: { grid: "cylinder", width: 6, height: 4 },
    torus: { grid: "torus", width: 6, height: 4 },
  };
  for (const [name, options] of Object.entries(puzzles))
    yield [`puzzle-${name}`, await thumbnail(await generate({ ...options, seed: 1 }))];
  yield ["puzzle-hidden", await thumbnail(await generate({ reveal: "heart", width: 24, seed: 1 }), { solved: true })];
}
