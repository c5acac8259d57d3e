"""Getting a maze or a map: from options, a file or a text."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any

from ._calls import call, lists_options
from ._mazes_and_maps import Map, Maze, wrapped
from ._settings import GenerateOptions, Reading
from ._types import FilePath

if TYPE_CHECKING:
    from typing_extensions import Unpack


@lists_options("generate")
def generate(width: int | None = None, height: int | None = None, **options: Unpack[GenerateOptions]) -> Maze | Any:
    """Makes a Maze; or with map, watchers or targets, a Map.

    A mask is a file, or an array that is true inside. A maze that is made for a sheet fills it when it is saved
    with the same paper, landscape and title. One that is made for a look, such as {"topic": "ocean"}, has room for
    its pictures when it is saved with that.
    """
    return wrapped(call("generate", None, {**options, "width": width, "height": height}))


@lists_options("read")
def load(path: FilePath, **options: Unpack[Reading]) -> Maze | Map:
    """Reads a maze or a map in any format, told from its content. What is assumed is a Note warning."""
    loaded = wrapped(call("read", None, {**options, "file": Path(path)}))
    vars(loaded)["_path"] = Path(path).absolute()
    return loaded


def loads(content: str | bytes, **options: Unpack[Reading]) -> Maze | Map:
    """Like `load`, from the content of a file."""
    file = content.encode() if isinstance(content, str) else bytes(content)
    return wrapped(call("read", None, {**options, "file": file}))
