// Small hooks that several parts use.

import { useEffect, useLayoutEffect, useMemo, useRef } from "preact/hooks";

export function useUrl(file: Blob | undefined): string | undefined {
  const url = useMemo(() => file && URL.createObjectURL(file), [file]);
  // An image may still be loading from it.
  useEffect(() => () => void setTimeout(() => url && URL.revokeObjectURL(url), 2000), [url]);
  return url;
}

/** Listens to the whole document for as long as a part is shown. */
export function useListener<Type extends keyof DocumentEventMap>(
  type: Type,
  listener: (event: DocumentEventMap[Type]) => void,
): void {
  const latest = useRef(listener);
  latest.current = listener;
  useLayoutEffect(() => {
    const call = (event: DocumentEventMap[Type]): void => latest.current(event);
    document.addEventListener(type, call);
    return () => document.removeEventListener(type, call);
  }, [type]);
}

export const isForTyping = (target: EventTarget | null): boolean =>
  target instanceof Element && target.matches('textarea, [type="text"], [type="search"]');

/** Takes files and text that are dropped or pasted, but for text that is meant for a field. */
export function useDropAndPaste(onFiles: (files: File[]) => void, onText?: (text: string) => void): void {
  const take = (event: Event, data: DataTransfer | null): void => {
    const [files, text] = [[...(data?.files ?? [])], data?.getData("text/plain")];
    // A spreadsheet copies its cells both as text and as a picture of them.
    const isText = text && onText && (files.length === 0 || text.includes("\t"));
    if (isText ? isForTyping(event.target) : files.length === 0) return;
    event.preventDefault();
    if (isText) onText(text);
    else onFiles(files);
  };
  useListener("dragover", (event) => event.preventDefault());
  useListener("drop", (event) => take(event, event.dataTransfer));
  useListener("paste", (event) => take(event, event.clipboardData));
}

export const ARROWS: Record<string, readonly [number, number] | undefined> = {
  ArrowUp: [0, -1],
  ArrowRight: [1, 0],
  ArrowDown: [0, 1],
  ArrowLeft: [-1, 0],
};
