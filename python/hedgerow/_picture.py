"""What mazes, maps, routes and plans have in common: they can be saved, shown and printed."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from . import _core
from ._calls import call, lists_options
from ._errors import UsageError
from ._settings import Look
from ._types import FilePath

if TYPE_CHECKING:
    from typing_extensions import Unpack

# Past this many cells or tiles, a notebook shows the repr in place of a picture.
MOST_SHOWN = 250_000


class Picture:
    _parted_from: Path | None = None
    """The file that it was read from before it was pickled, and of which the library therefore knows nothing."""

    def _drawn(self) -> tuple[_core.Figure, dict[str, object]]:
        """The maze or map, and what is to be shown on it."""
        raise NotImplementedError

    @lists_options("draw")
    def save(self, path: FilePath, format: str | None = None, **look: Unpack[Look]) -> None:
        """Writes a file, whole or not at all, in `format` or else in that of its extension.

        A length is pixels, or text such as "5mm".
        """
        source = getattr(self, "_on", self)._parted_from
        if source and source.exists() and Path(path).exists() and source.samefile(path):
            raise UsageError(f"{path}: a pickle leaves out some of what this file holds; write another file")
        figure, shown = self._drawn()
        call("draw", figure, {**look, **shown, "output": Path(path), "format": format})

    def render(self, format: str | None = None, **look: Unpack[Look]) -> str | bytes:
        """What `save` would write: bytes for a binary format, and otherwise text."""
        figure, shown = self._drawn()
        reply = call("draw", figure, {**look, **shown, "format": format})
        return bytes(reply.file) if reply.report["is_binary"] else reply.file.decode()

    def _written(self, **options: object) -> bytearray:
        """A drawing for the package's own use, of which the user is told nothing."""
        figure, shown = self._drawn()
        return _core.call("draw", figure, {**shown, **options})[0][2]

    def __str__(self) -> str:
        return self._written().decode().rstrip("\n")

    def _repr_svg_(self) -> str | None:
        facts = self._drawn()[0].facts()
        if facts["width"] * facts["height"] > MOST_SHOWN:
            return None
        across = 2 * facts["height"] if facts["has_rings"] else max(facts["width"], facts["height"])
        return self._written(format="svg", cell_size=min(24, 720 / across)).decode()
