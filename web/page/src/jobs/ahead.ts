// The opening maze in each topic. build.js draws these ahead, so that they show before any build of the library is there.

import type { Maze } from "hedgerow";

import { OPENING, keyOfPicture } from "../wishes/make";
import { type Made, jobs } from "./make";
import { layoutOf, mazeOf } from "./maze";

/** It is kept as JSON, so its sheet is text. */
export interface DrawnAhead {
  recipe: string;
  svg: string;
  made: Omit<Made, "sheet" | "printed">;
}

export async function drawnAhead(topic: string): Promise<[key: string, DrawnAhead]> {
  const { made, wish } = await jobs.make({ ...OPENING, topic });
  const [maze, look] = [(await mazeOf(wish)) as Maze, layoutOf(wish)];
  const spots: Made["spots"] = [];
  for (const [i, point] of (await maze.points(maze.cells, look)).entries())
    if (`${await maze.nearest(point, look)}` === `${maze.cells[i]}`) spots.push([maze.cells[i], point]);
  return [keyOfPicture(wish), { recipe: wish.recipe, svg: await made.sheet.image.text(), made: { ...made, spots } }];
}
