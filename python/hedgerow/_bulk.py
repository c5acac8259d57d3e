"""Many mazes at once: arrays, data sets and books."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._calls import call, lists_options
from ._settings import BatchOptions, BookOptions, DatasetOptions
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
    steps, index: the steps in cells, and each maze's number.
    sizes: with several, the width and height of each maze. The smaller ones are padded with wall.
    inputs, targets: with pictures, uint8 of (count, 2h+1, 2w+1, 3).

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


@lists_options("book")
def book(path: FilePath, **options: Unpack[BookOptions]) -> dict[str, Any]:
    """Writes a book of mazes as a PDF. Returns its "pages", its "seed", and "mazes", each with its
    page, recipe, effort, difficulty, wrong_turns, topic, puzzle and any caption.

    A difficulty is a level or (first, last). Each of `sections` is a dict with a title and the options from count to
    per_page; what is given here wins over them. `words` is a dict, as in {"answers": "Solutions"}.
    """
    return dict(call("book", None, {**options, "output": Path(path)}).report)
