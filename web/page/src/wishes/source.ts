// What Solve and Shield are given to read.

/** A file of the user's, with the choices that reading it may need. */
export interface Source {
  /** Differs for each file that is opened. */
  id: string;
  name: string;
  file: Blob;
  /** The files that it names, such as the tilesets of a Tiled map. */
  linked: File[];
  /** Whether it is a Tiled map that is called .json, and so may name tilesets. */
  isTiledJson?: boolean;
  wall: string;
  wallLayer: string;
  /** Of a project, or the sheet of a workbook. */
  level: string;
  /** The kinds of object that are watchers, and those that are targets, parted by commas. */
  watcherKinds: string;
  targetKinds: string;
}
