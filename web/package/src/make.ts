// Getting a maze or a map: from options, or from a file.

import { callFree } from "./calls.js";
import { type Made, Maze, TileMap } from "./figures.js";
import type { Bytes, GenerateOptions, MapOptions, MazeOptions, Reading } from "./public-types.js";

type ForMap = Required<Pick<MapOptions, "map">> | { watchers: number } | { targets: number };

const wrapped = (made: Made): Maze | TileMap => (made.value.grid ? Maze.of(made) : TileMap.of(made));

/** Makes a maze; or with `map`, `watchers` or `targets`, a map. A `recipe` stands for all the other options. */
export function generate(options: MapOptions & ForMap): Promise<TileMap>;
export function generate(options?: MazeOptions & { recipe?: undefined }): Promise<Maze>;
export function generate(options: GenerateOptions): Promise<Maze | TileMap>;
export async function generate(options: GenerateOptions = {}): Promise<Maze | TileMap> {
  return wrapped(await callFree("generate", options));
}

/** Reads the contents of a file in any format. What had to be assumed is in the `notes` of the result. */
export function load(
  content: string | Bytes | Blob,
  options: Reading & { purpose: "shield" | "unseen" | "guard" },
): Promise<TileMap>;
export function load(content: string | Bytes | Blob, options?: Reading): Promise<Maze | TileMap>;
export async function load(content: string | Bytes | Blob, options: Reading = {}): Promise<Maze | TileMap> {
  const file = typeof content === "string" ? new Blob([content]) : content;
  return wrapped(await callFree("read", { ...options, file: file instanceof Blob ? await file.arrayBuffer() : file }));
}

/**
 * What a recipe says, by name: its `grid` and `algorithm` or its `map`, its `size`, its `seed` and each option that it
 * sets. No maze is made.
 */
export async function recipeParts(recipe: string): Promise<Partial<Record<string, string>>> {
  return (await callFree<Record<string, string>>("recipe_parts", { recipe })).value;
}

type Listed =
  | "grid"
  | "smoothGrid"
  | "surfaceGrid"
  | "shape"
  | "geometricShape"
  | "algorithm"
  | "ends"
  | "map"
  | "style"
  | "theme"
  | "topic"
  | "puzzle"
  | "picture"
  | "solver"
  | "sight"
  | "format";

/** The names that options take. Later releases may add more. */
export async function choices(): Promise<Record<Listed, string[]>> {
  return (await callFree<Record<Listed, string[]>>("choices", {})).value;
}
