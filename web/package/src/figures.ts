// Mazes and maps, and the routes that they give.

import type { Library } from "./builds.js";
import { type Handle, type Reply, call, callFree, freshSeed } from "./calls.js";
import { Drawn } from "./drawn.js";
import type { Note } from "./errors.js";
import { Exposure, type ExposureReport } from "./exposure.js";
import type * as T from "./public-types.js";

type Facts = Pick<Figure, "unit" | "width" | "height" | "start" | "goals" | "recipe" | "puzzle" | "pictureSize">;
/** @internal */
export type Made = Reply<Facts & { grid: string | null }>;
type RouteReport = Pick<Route, "length"> &
  Partial<Pick<Route, "seen" | "sight" | "cost" | "pictureRoute" | keyof InTime>> & { route: T.Pos[] };
type InTime = Pick<Route, "ticks" | "waits" | "slack" | "period" | "patrols">;
type Pieces = Pick<TileMap, "targets" | "obstacles" | "rooms" | "doorways" | "rules"> & { watchers: T.PlacedWatcher[] };

/** What mazes and maps share. Neither changes once it is made: `edit` gives a new one. */
export abstract class Figure extends Drawn {
  /** The columns; on a circle, the cells of the outer ring. */
  declare readonly width: number;
  declare readonly height: number;
  /** What positions count. */
  declare readonly unit: "cells" | "tiles" | "pixels";
  declare readonly start: T.Pos | null;
  declare readonly goals: readonly T.Pos[];
  /** The text with which `generate` makes this again, if it is known. */
  declare readonly recipe: string | null;
  /** Its rule, which `solve`, `check`, `analyze` and `walk` obey. */
  declare readonly puzzle: T.Puzzle | null;
  /** The width and the height of the picture that it was read from, in the pixels that a viewer counts. */
  declare readonly pictureSize: T.Point | null;
  /** What was assumed in reading or making it. */
  declare readonly notes: readonly Note[];
  #handle: Handle;

  /** Use `generate` or `load`. */
  protected constructor(made: unknown) {
    super();
    this.#handle = (made as Made).handle;
    Object.assign(this, (made as Made).value, { notes: (made as Made).notes });
  }

  /** @internal */
  drawn(): [Handle, object] {
    return [this.#handle, {}];
  }

  /** @internal */
  inFull(full: Library): Handle {
    if (!(this.#handle instanceof full.Figure)) {
      const [file, purpose] = [
        new TextEncoder().encode(this.written("json")),
        this.unit === "cells" ? "convert" : "shield",
      ];
      this.#handle = call(full, "read", { file, purpose }).handle;
    }
    return this.#handle;
  }

  /** @internal */
  ask<R>(name: string, options: object = {}): Reply<R> {
    return call(this.#handle, name, options);
  }

  /** @internal */
  rows<R extends Uint8Array | Float64Array>(all: R): R[] {
    return Array.from({ length: this.height }, (_, y) => all.subarray(y * this.width, (y + 1) * this.width) as R);
  }

  /** A shortest route from the start to the nearest goal, or with `costs` the cheapest. Null when there is none. */
  solve(options: T.Solving = {}): Route | null {
    const reply = this.ask<RouteReport>("solve", options);
    return reply.value.route.length > 0 ? new Route(this, reply, options) : null;
  }

  analyze(options: T.Measuring = {}): T.Analysis & { exposure?: Exposure } {
    const reply = this.ask<T.Analysis & Partial<ExposureReport>>("analyze", options).value;
    const { exposure: shares, watchers, safeSpots, sight, ...measures } = reply;
    return shares
      ? { ...measures, exposure: new Exposure(this, options, { shares, watchers, safeSpots, sight }) }
      : measures;
  }

  /** Where a step from `pos` leads, or null if it is blocked. */
  step(pos: T.Pos, side: T.Side, walker: T.Stepping = {}): T.Pos | null {
    return this.ask<T.Pos | null>("step", { ...walker, pos, side }).value;
  }

  /** The positions that one step from `pos` reaches. */
  neighbors(pos: T.Pos, walker: T.Stepping = {}): T.Pos[] {
    return this.ask<T.Pos[]>("neighbors", { ...walker, pos }).value;
  }

  /** How far each cell or tile is from the nearest source, or from the start. Infinite where no route leads. */
  distances(sources?: T.Pos | readonly T.Pos[] | null, options: T.Spreading = {}): Float64Array[] {
    return this.rows(new Float64Array(this.ask("distances", { ...options, sources }).bytes.buffer));
  }

  /** The step from `pos` towards the sources of a `field` of distances, or null if no neighbour is lower. */
  downhill(field: T.Field, pos: T.Pos, walker: T.Stepping = {}): T.Pos | null {
    return this.#onSlope("downhill", field, pos, walker);
  }

  /** The step from `pos` to its highest neighbour in a `field` of distances, or null if none is higher. */
  uphill(field: T.Field, pos: T.Pos, walker: T.Stepping = {}): T.Pos | null {
    return this.#onSlope("uphill", field, pos, walker);
  }

  #onSlope(way: string, field: T.Field, pos: T.Pos, walker: T.Stepping): T.Pos | null {
    if (field.length !== this.height || field[0].length !== this.width)
      throw new TypeError(`the field should have ${this.height} rows of ${this.width} numbers`);
    const neighbors = this.neighbors(pos, walker);
    if (neighbors.length === 0) return null;
    const heights = [pos, ...neighbors].map(([x, y]) => [[x, y], field[y][x] ?? Infinity]);
    return this.ask<T.Pos | null>(way, { ...walker, pos, heights }).value;
  }

  /** Judges a proposed route: moves, the positions from the start on, "none", or a model's whole reply. */
  check(answer: string | readonly string[] | readonly T.Pos[], options: T.Criteria = {}): T.Verdict {
    return this.ask<T.Verdict>("check", { ...options, answer }).value;
  }

  /** Judges a line that was drawn on a picture of it, given as the contents of the file. */
  async checkDrawing(drawing: NonNullable<T.Checking["drawing"]>, options: T.Criteria = {}): Promise<T.Verdict> {
    return (await this.callAnywhere<T.Verdict>("check", { ...options, drawing })).value;
  }

  /**
   * A player's move from the end of `trail`, or from the start: a step in a `direction` of the drawing, as for a
   * key; along the corridor `to` a position, as for a touch; or by the `stairs`. Walking back takes the steps off the
   * trail.
   */
  walk(trail: readonly T.Pos[], move: { direction?: T.Point; to?: T.Pos; stairs?: boolean } = {}): T.Walk {
    return this.ask<T.Walk>("walk", { ...move, trail }).value;
  }

  /** The middles of cells or tiles in the SVG that is drawn with `look`, or in the picture that this was read from. */
  async points(positions: readonly T.Pos[], look: T.Colors = {}): Promise<T.Point[]> {
    return (await this.callAnywhere<T.Point[]>("points", { ...look, positions })).value;
  }

  /** The line along which a route through `positions` is drawn there. */
  async line(positions: readonly T.Pos[], look: T.Colors = {}): Promise<T.Point[]> {
    return (await this.callAnywhere<T.Point[]>("line", { ...look, positions })).value;
  }

  /** The cell or the tile that is nearest to a point there. */
  async nearest(point: T.Point, look: T.Colors = {}): Promise<T.Pos> {
    return (await this.callAnywhere<T.Pos>("nearest", { ...look, point })).value;
  }

  /** The picture that it was read from, as a PNG. A browser cannot show a TIFF or a page of a PDF by itself. */
  async picture(): Promise<Uint8Array<ArrayBuffer>> {
    return (await this.callAnywhere("picture", {})).bytes;
  }

  /** The PNG that a new Tiled map needs beside it, as hedgerow-tiles.png. */
  async tileset(look: T.Colors = {}): Promise<Uint8Array<ArrayBuffer>> {
    return (await this.callAnywhere("tileset", look)).bytes;
  }
}

/** A grid of cells with walls between them, a start and goals. */
export class Maze extends Figure {
  /** The shape of the cells. */
  declare readonly grid: string;
  /** Whether a position is a place in a ring, and the ring. */
  declare readonly hasRings: boolean;
  /** Each floor has an equal share of the rows, and the lowest has the first. */
  declare readonly floors: number;
  /** The passages between cells that are apart on the page, by stairs or across a seam. */
  declare readonly links: [T.Pos, T.Pos][];
  declare readonly start: T.Pos;

  /** A maze from rows such as `walls` gives. Neighbours have to agree, and a gap in the outer wall is a door. */
  static async fromWalls(rows: T.Rows, options: T.Ends & { grid?: string } = {}): Promise<Maze> {
    return new Maze(await callFree("from_walls", { ...options, walls: rows }));
  }

  /** @internal */
  static of(made: Made): Maze {
    return new Maze(made);
  }

  /** Every cell, in reading order. */
  get cells(): T.Pos[] {
    return this.ask<T.Pos[]>("cells").value;
  }

  /** The cell behind each gap in the outer wall. */
  get doors(): T.Pos[] {
    return this.ask<T.Pos[]>("doors").value;
  }

  /** The cells whose passage is a bridge over another. */
  get crossings(): T.Pos[] {
    return this.ask<T.Pos[]>("crossings").value;
  }

  /** The cells that one step from `pos` can reach. */
  passages(pos: T.Pos): T.Pos[] {
    return this.ask<T.Pos[]>("passages", { pos }).value;
  }

  /** A bit for each side that has a wall, clockwise: on a square north is 1. It is 255 where there is no cell. */
  walls(): Uint8Array[] {
    return this.rows(this.ask("walls").bytes);
  }

  /** A copy with changes, which has no recipe. */
  edit(changes: T.MazeChanges): Maze {
    return new Maze(this.ask("edit", changes));
  }

  /** The maze when a share of its growing, from 0 to 1, was done. */
  grown(share: number): Maze {
    return new Maze(this.ask("grown", { share }));
  }

  /** This square maze as tiles: cell `[x, y]` becomes `[2x + 1, 2y + 1]`. */
  toMap(): TileMap {
    return TileMap.of(this.ask("convert"));
  }
}

/** A rectangle of tiles, with pieces on it. */
export class TileMap extends Figure {
  #pieces?: Pieces;

  /** A map from rows in which all but 0 is wall. */
  static async fromRows(rows: T.Rows, changes: T.MapChanges = {}): Promise<TileMap> {
    return new TileMap(await callFree("from_tiles", { ...changes, walls: rows }));
  }

  /** A map from which tiles are `walkable` and `transparent`. One that is only the first is grass, or else a fence. */
  static async fromArrays(walkable: T.Rows, transparent?: T.Rows, changes: T.MapChanges = {}): Promise<TileMap> {
    return new TileMap(await callFree("from_tiles", { ...changes, walkable, transparent }));
  }

  /** @internal */
  static of(made: Made): TileMap {
    return new TileMap(made);
  }

  get #all(): Pieces {
    return (this.#pieces ??= this.ask<Pieces>("pieces").value);
  }

  /** Who looks, in reading order. */
  get watchers(): readonly T.Pos[] {
    return this.#all.watchers.map((watcher) => watcher.at);
  }

  /** The same, each with its gaze and its patrol. */
  get gazes(): readonly T.PlacedWatcher[] {
    return this.#all.watchers;
  }

  get targets(): readonly T.Pos[] {
    return this.#all.targets;
  }

  /** Those that stand already. */
  get obstacles(): readonly T.Pos[] {
    return this.#all.obstacles;
  }

  /** The floor of each room of a dungeon. */
  get rooms(): readonly (readonly [x: number, y: number, width: number, height: number])[] {
    return this.#all.rooms;
  }

  get doorways(): readonly T.Pos[] {
    return this.#all.doorways;
  }

  /** The rules that hold unless others are given: its rule of sight, and any that it remembers from its cover. */
  get rules(): Omit<T.Rules, "costs"> & { sight: T.Sight } {
    return this.#all.rules;
  }

  /** Beyond the map all is wall. */
  terrain(pos: T.Pos): T.Terrain {
    return this.ask<T.Terrain>("terrain", { pos }).value;
  }

  /** Every door, open or shut, in reading order. */
  get doors(): T.Pos[] {
    return this.ask<T.Pos[]>("door_tiles").value;
  }

  /** 1 for a wall, a fence, a shut door or an obstacle. */
  toRows(): Uint8Array[] {
    return this.rows(this.ask("walkable").bytes.map((isFree) => 1 - isFree));
  }

  /** 1 for each tile that can be stood on. */
  walkable(): Uint8Array[] {
    return this.rows(this.ask("walkable").bytes);
  }

  /** 1 for each tile that sight passes. Walls, grass, shut doors and obstacles stop it. */
  transparent(): Uint8Array[] {
    return this.rows(this.ask("transparent").bytes);
  }

  /** What a step onto each tile costs, if the map has costs. */
  costs(): Float64Array[] | null {
    const { bytes } = this.ask("step_costs");
    return bytes.length > 0 ? this.rows(new Float64Array(bytes.buffer)) : null;
  }

  /** A tile with no piece that is not `blocked`, and has room for the `footprint`. Null if there is none. */
  randomFloor(seed: number | bigint = freshSeed(), options: T.Stepping = {}): T.Pos | null {
    return this.ask<T.Pos | null>("random_floor", { ...options, seed }).value;
  }

  /** A copy with changes, made in the order in which `MapChanges` lists them. It has no recipe. */
  edit(changes: T.MapChanges): TileMap {
    return new TileMap(this.ask("edit", changes));
  }

  /** 1 for each tile that some watcher sees. */
  seen(vision: T.Vision = {}): Uint8Array[] {
    return this.rows(this.ask("seen", vision).bytes);
  }

  /** 1 for each tile that is seen from `pos`. So are `pos` and the walls that sight reaches. */
  seenFrom(pos: T.Pos, options: T.Gaze & { sight?: T.Sight } = {}): Uint8Array[] {
    return this.rows(this.ask("seen_from", { ...options, pos }).bytes);
  }

  /** Whether `to` is among the tiles that are `seenFrom` `pos`, in the time of one line. */
  canSee(pos: T.Pos, to: T.Pos, options: T.Gaze & { sight?: T.Sight } = {}): boolean {
    return this.ask<boolean>("can_see", { ...options, pos, to }).value;
  }

  /** The tiles that the straight line from `pos` to `to` crosses, with both. Sight at any angle has to pass these. */
  lineBetween(pos: T.Pos, to: T.Pos): T.Pos[] {
    return this.ask<T.Pos[]>("line_between", { pos, to }).value;
  }

  /** Solves each row of a Moving AI .scen file, from its contents. */
  solveScenario(scenario: string | T.Bytes, options: T.Watched = {}): T.ScenarioRow[] {
    return this.ask<T.ScenarioRow[]>("scenario", { ...options, scenario }).value;
  }

  /** This map as a maze of cells, if it is laid out like an expanded one. */
  toMaze(): Maze {
    return Maze.of(this.ask("convert"));
  }
}

/** The positions from the start to a goal. It is drawn on the maze or the map that gave it. */
export class Route extends Drawn {
  declare readonly positions: readonly T.Pos[];
  /** The steps, with a diagonal one counted as the root of 2. */
  declare readonly length: number;
  /** The tiles that are seen on an unseen route, and under which rule. */
  declare readonly seen: number | null;
  declare readonly sight: T.Sight | null;
  /** That of a cheapest route. */
  declare readonly cost: number | null;
  /** Its line in the pixels of the picture that the maze was read from. */
  declare readonly pictureRoute: readonly T.Point[] | null;
  /** The time that a timed route takes. It has a position for each tick, so one that comes again is a wait. */
  declare readonly ticks: number | null;
  declare readonly waits: number;
  /** For the move that leaves each of those positions, how many ticks late it may be, or null for any number. */
  declare readonly slack: readonly (number | null)[] | null;
  /** The ticks after which all watchers are again as they began. */
  declare readonly period: number | null;
  declare readonly patrols: readonly T.Round[] | null;
  /** What was assumed in finding it. */
  declare readonly notes: readonly Note[];
  readonly #on: Figure;
  /** The options that found it, if it is drawn with what the watchers see. */
  readonly #vision?: T.Solving;

  /** @internal */
  constructor(on: Figure, { value, notes }: Reply<RouteReport>, options: T.Solving) {
    super();
    const { route: positions, length, seen = null, sight = null, cost = null, pictureRoute = null } = value;
    const { ticks = null, waits = 0, slack = null, period = null, patrols = null } = value;
    [this.#on, this.#vision] = [on, sight === null ? undefined : { ...options }];
    Object.assign(this, { ticks, waits, slack, period, patrols });
    Object.assign(this, { positions, length, seen, sight, cost, pictureRoute, notes });
  }

  get steps(): number {
    return this.positions.length - 1 - this.waits;
  }

  get start(): T.Pos {
    return this.positions[0];
  }

  get goal(): T.Pos {
    return this.positions[this.positions.length - 1];
  }

  /** @internal */
  drawn(): [Handle, object] {
    const shown = this.ticks === null ? { positions: this.positions, rules: this.#vision } : { timed: this.#vision };
    return [this.#on.drawn()[0], shown];
  }

  /** @internal */
  inFull(full: Library): Handle {
    return this.#on.inFull(full);
  }
}
