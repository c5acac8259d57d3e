// The user's files, however they come.

import type { Source } from "../wishes/source";
import { freshSeed } from "./part";

const MOST_COPIED = 100e6;

const isLinked = (file: File): boolean => /\.(tsx|tsj|tx|tj|tiled-project|ldtkl)$/i.test(file.name);
const isMap = (file: File): boolean => /\.(tmx|tmj|ldtk|ya?ml)$/i.test(file.name);

export const sourceOf = (file: Blob, name: string, linked: File[] = []): Source => ({
  id: freshSeed(),
  name,
  file,
  linked,
  wall: "",
  wallLayer: "",
  level: "",
  watcherKinds: "",
  targetKinds: "",
});

/**
 * The source that some files make, or that they make of the one that is open if they are only its tilesets. They are
 * copied, since a file that changes on the disk can no longer be read.
 */
export async function sourceFrom(chosen: File[], open: Source | null): Promise<Source> {
  const files = await Promise.all(chosen.map(copied));
  const main = files.find(isMap) ?? files.find((file) => !isLinked(file));
  if (!main && open) return withLinked(open, files);
  const file = main ?? files[0];
  const isTiledJson =
    /\.json$/i.test(file.name) && file.size <= MOST_COPIED && (await file.text()).includes('"tilewidth"');
  return {
    ...sourceOf(
      file,
      file.name,
      files.filter((other) => other !== main),
    ),
    isTiledJson,
  };
}

export async function withLinked(source: Source, files: File[]): Promise<Source> {
  return { ...source, id: freshSeed(), linked: [...source.linked, ...(await Promise.all(files.map(copied)))] };
}

/** One that is too large to copy is refused later, by its size. */
async function copied(file: File): Promise<File> {
  const bytes = file.size <= MOST_COPIED && (await file.arrayBuffer().catch(() => false as const));
  return bytes ? new File([bytes], file.name, { type: file.type }) : file;
}

/** What the files are called that this one may name. */
export function linkedKind({ name, isTiledJson }: Source): string | undefined {
  if (/\.ya?ml$/i.test(name)) return "picture";
  if (/\.ldtk$/i.test(name)) return "levels";
  return isTiledJson || /\.(tmx|tmj)$/i.test(name) ? "tileset" : undefined;
}

export const stemOf = (name: string): string => name.replace(/\.\w+$/, "") || "maze";
