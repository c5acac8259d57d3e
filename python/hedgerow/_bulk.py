"""Many mazes at once: arrays, data sets and books."""

from __future__ import annotations

import json
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._calls import call, lists_options
from ._errors import InputError
from ._make import loads
from ._mazes_and_maps import Map, Maze
from ._settings import BatchOptions, BookOptions, Criteria, DatasetOptions
from ._types import FilePath

if TYPE_CHECKING:
    from typing_extensions import Unpack


@lists_options("batch")
def batch(
    count: int, width: int | None = None, height: int | None = None, **options: Unpack[BatchOptions]
) -> dict[str, NDArray[Any]]:
    """Solved square mazes, or maps, as the arrays of a data set.

    tiles, routes: uint8 of (count, 2h+1, 2w+1), indexed ``[i, y, x]``; 1 is wall, or on the route.
    start, goal: int32 of (count, 2), the cell's x and y.
    start_tile, goal_tile: the same as tiles, so ``tiles[i, y, x]`` is there.
    steps, index: the steps in cells, and each maze's number.
    sizes: with several, the width and height of each maze. The smaller ones are padded with wall.
    inputs, targets: with pictures, uint8 of (count, 2h+1, 2w+1, 3).
    moves, distances: if included, int8 of (count, w*h) that ends in -1s, and int32 like tiles.

    Maze i depends only on the options, the seed and i. On a map, all counts tiles. A size is a number or
    (width, height), and a range of steps is (least, most), of which either may be None.
    """
    arrays = _core.batch({**options, "count": count, "width": width, "height": height})
    return {name: np.asarray(array) for name, array in arrays}


@lists_options("dataset")
def dataset(
    path: FilePath,
    count: int | None = None,
    width: int | None = None,
    height: int | None = None,
    **options: Unpack[DatasetOptions],
) -> dict[str, Any]:
    """Streams what `batch` makes to an .npz file, or mazes of any grid to .jsonl, in bounded memory.

    A .csv file has rows as the Hierarchical Reasoning Model reads them, and .tokens lines as maze-dataset does.
    No maze is in two files of a split. Returns the "seed", and "files" with the number of mazes at each path.
    """
    given = {**options, "output": Path(path), "count": count, "width": width, "height": height}
    report = call("dataset", None, given).report
    return {**report, "files": {Path(file["name"]): file["count"] for file in report["files"]}}


def load_dataset(path: FilePath) -> Iterator[tuple[Maze | Map, dict[str, Any]]]:
    """Reads a .jsonl data set back, a line at a time: each maze or map, with all the keys of its row."""
    with Path(path).open(encoding="utf-8-sig") as lines:
        for number, line in enumerate(lines, 1):
            if not line.strip():
                continue
            try:
                yield loads(line, format="json"), json.loads(line)
            except InputError as error:
                raise InputError(f"{path}, line {number}: {error}") from error


@lists_options("mark")
def mark(mazes: FilePath, answers: FilePath, **options: Unpack[Criteria]) -> dict[str, Any]:
    """Judges a file of replies to a data set, as ``hedgerow check --answers`` does.

    Returns the summary, with "accuracy", its 95% "interval", "by_size", "by_steps", "faults" and "would_pass", and
    under "verdicts" that of each reply.
    """
    return dict(call("mark", None, {**options, "file": Path(mazes), "answers": Path(answers)}).report)


@lists_options("book")
def book(path: FilePath, **options: Unpack[BookOptions]) -> dict[str, Any]:
    """Writes a book of mazes as a PDF. Returns its "pages", its "seed", and "mazes", each with its
    page, recipe, effort, difficulty, wrong_turns, topic, puzzle and any caption.

    A difficulty is a level or (first, last). Each of `sections` is a dict with a title and the options from count to
    per_page; what is given here wins over them. `words` is a dict, as in {"answers": "Solutions"}.
    """
    return dict(call("book", None, {**options, "output": Path(path)}).report)
