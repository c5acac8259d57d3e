// The types of plain values.

/** The column and the row of a cell or a tile. On a circle, the place in the ring and the ring. */
export type Pos = readonly [x: number, y: number];
/** A place in a drawing or a picture. */
export type Point = readonly [x: number, y: number];
/** A name such as "north", "up", "N" or "north-east"; a number, clockwise; or the position beyond it. */
export type Side = string | number | Pos;
/** The contents of a file. */
export type Bytes = Uint8Array | ArrayBuffer;
/** Numbers indexed `[y][x]`. */
export type Rows = readonly (readonly (number | boolean)[] | (ArrayBufferView & ArrayLike<number>))[];
/** A built-in shape, an emoji, a file, rows that are not 0 inside, or a maze whose outline is meant. */
export type Mask = string | Bytes | Rows | { readonly recipe: string | null };

export interface Watched {
  /** Called every few milliseconds of long work. An exception in it stops the work. */
  progress?: (stage: string, done: number, total: number) => void;
}

/** The pictures at the ends of a maze, each a name, an emoji or a file, and a line to go over it. */
export type Story =
  | readonly [start: Bytes | string, goal: Bytes | string, caption?: string]
  | { start: Bytes | string; goal: Bytes | string; caption?: string; shape?: string };

/** A topic of your own. What it leaves out is as in the built-in topic that it is `like`. */
export interface OwnTopic {
  name?: string;
  like?: string;
  ground?: string;
  path?: string;
  edge?: string;
  hazards?: readonly (Bytes | string)[];
  scenery?: readonly (Bytes | string)[];
  stories?: readonly Story[];
}

/** The rule of a puzzle, as the native document has it. */
export type Puzzle =
  | { kind: "sequence"; labels: { at: Pos; text: string }[]; order: string[] }
  | { kind: "sums"; questions: { at: Pos; text: string; answer: string }[]; labels: { at: Pos; text: string }[] }
  | { kind: "collect"; items: Pos[] }
  | { kind: "keys"; locks: { key: Pos; gate: Pos }[]; room_graph?: { rooms: [number, number]; locks: number[] }[] }
  | { kind: "arrows"; one_way: [from: Pos, to: Pos][] }
  | { kind: "no-left-turn" | "ice" }
  | { kind: "jump"; numbers: number[][] };
