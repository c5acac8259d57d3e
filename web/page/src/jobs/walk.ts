// A player's move in the maze that is shown.

import { Maze, type Point, type Pos, type TileMap, type Walk } from "hedgerow";

import type { MakeWish } from "../wishes/make";
import type { Made } from "./make";
import { layoutOf, mazeOf } from "./maze";

export interface Move {
  direction?: Point;
  point?: Point;
  stairs?: boolean;
  back?: boolean;
}

export interface Walked extends Walk {
  player: Point;
  /** One for each stretch between stairs or seams. */
  lines: Point[][];
  isOnStairs: boolean;
  /** How many of a puzzle's keys or items the player has, and of how many. */
  held?: [count: number, all: number, noun: string];
}

/** Between the positions of a maze and the points of its drawing. */
interface Locator {
  line(positions: Pos[]): Promise<Point[]> | Point[];
  point(pos: Pos): Promise<Point> | Point;
  nearest(point: Point): Promise<Pos> | Pos;
}

function byLibrary(maze: Maze | TileMap, wish: MakeWish): Locator {
  const look = layoutOf(wish);
  return {
    line: (positions) => maze.line(positions, look),
    point: async (pos) => (await maze.points([pos], look))[0],
    nearest: (point) => maze.nearest(point, look),
  };
}

function bySpots(spots: [Pos, Point][]): Locator {
  const points = new Map(spots.map(([pos, point]) => [`${pos}`, point]));
  const point = (pos: Pos): Point => points.get(`${pos}`) ?? [0, 0];
  const apart = (one: Point, other: Point): number => Math.hypot(one[0] - other[0], one[1] - other[1]);
  return {
    point,
    line: (positions) => positions.map(point),
    nearest: (to) => spots.reduce((best, spot) => (apart(spot[1], to) < apart(best[1], to) ? spot : best))[0],
  };
}

function legsOf(maze: Maze | TileMap, trail: Pos[]): Pos[][] {
  const links = new Set(
    (maze instanceof Maze ? maze.links : []).flatMap((ends) => [`${ends}`, `${ends.toReversed()}`]),
  );
  const legs: Pos[][] = [];
  trail.forEach((pos, i) =>
    i === 0 || links.has(`${[trail[i - 1], pos]}`) ? legs.push([pos]) : legs.at(-1)?.push(pos),
  );
  return legs.filter((leg) => leg.length > 1);
}

function heldOn({ puzzle }: Maze | TileMap, trail: Pos[]): Walked["held"] {
  if (puzzle?.kind !== "collect" && puzzle?.kind !== "keys") return undefined;
  const places = new Set((puzzle.kind === "keys" ? puzzle.locks.map(({ key }) => key) : puzzle.items).map(String));
  const count = new Set(trail.map(String).filter((pos) => places.has(pos))).size;
  return [count, places.size, puzzle.kind === "keys" ? "key" : "item"];
}

async function walk({
  wish,
  trail,
  move,
  spots,
}: { wish: MakeWish; trail: Pos[]; move: Move } & Pick<Made, "spots">): Promise<Walked> {
  const maze = await mazeOf(wish);
  const locator = spots ? bySpots(spots) : byLibrary(maze, wish);
  const { direction, stairs, back, point } = move;
  const moved = maze.walk(back ? trail.slice(0, -1) : trail, {
    direction,
    stairs,
    to: point && (await locator.nearest(point)),
  });
  // A trail leaves out the dead ends that are one cell deep, and nobody should walk onto the scenery there.
  const isDrawn = async (pos: Pos): Promise<boolean> =>
    `${await locator.nearest(await locator.point(pos))}` === `${pos}`;
  const walked = !direction || (await isDrawn(moved.trail[moved.trail.length - 1])) ? moved : maze.walk(trail);
  const here = walked.trail[walked.trail.length - 1];
  return {
    ...walked,
    player: await locator.point(here),
    lines: await Promise.all(legsOf(maze, walked.trail).map(locator.line)),
    isOnStairs: maze instanceof Maze && maze.floors > 1 && maze.step(here, "stairs") !== null,
    held: heldOn(maze, walked.trail),
  };
}

export const jobs = { walk };
