"""The types of plain arguments."""

import os
from collections.abc import Callable
from typing import TypeAlias, TypedDict

Pos: TypeAlias = tuple[int, int]
Side: TypeAlias = str | int | Pos
Facing: TypeAlias = str | float | tuple[float, float]
FilePath: TypeAlias = str | os.PathLike[str]
Progress: TypeAlias = Callable[[str, int, int], object]


class Watched(TypedDict, total=False):
    progress: Progress | None
    """Called with the stage, the work done and all the work. An exception in it stops the call."""
