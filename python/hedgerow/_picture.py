"""What mazes, maps, routes and plans have in common: they can be saved, shown and printed."""

from __future__ import annotations

from typing import TYPE_CHECKING

from . import _core
from ._errors import tell
from ._options import FilePath, Look

if TYPE_CHECKING:
    from typing_extensions import Unpack

# Past this many cells or tiles, a notebook shows the repr in place of a picture.
MOST_SHOWN = 250_000


class Picture:
    def _drawn(self) -> tuple[_core.Figure, dict[str, object]]:
        """The maze or map, and what is to be shown on it."""
        raise NotImplementedError

    def save(self, path: FilePath, format: str | None = None, **look: Unpack[Look]) -> None:
        """Writes a file, whole or not at all, in `format` or else in that of its extension.

        The look is set by theme, cell_size, wall_width, wall_color, route_color, background,
        transparent, heat, style, start_picture, goal_picture and marks. A length is pixels, or text
        such as "5mm". A picture is a name such as "mouse", an emoji or a path. With paper, and perhaps
        landscape and title, it fills one sheet. An STL takes wall_height and base. A plan for a Tiled
        map takes cover_tile, the id of the tile to build with.
        """
        figure, shown = self._drawn()
        tell(figure.draw({**look, **shown, "path": path, "format": format})[2])

    def render(self, format: str | None = None, **look: Unpack[Look]) -> str | bytes:
        """What `save` would write: bytes for a binary format, and otherwise text."""
        figure, shown = self._drawn()
        data, is_binary, notes = figure.draw({**look, **shown, "format": format})
        tell(notes)
        return bytes(data) if is_binary else data.decode()

    def __str__(self) -> str:
        figure, shown = self._drawn()
        return figure.draw(shown)[0].decode().rstrip("\n")

    def _repr_svg_(self) -> str | None:
        figure, shown = self._drawn()
        facts = figure.facts()
        if facts["width"] * facts["height"] > MOST_SHOWN:
            return None
        across = 2 * facts["height"] if facts["has_rings"] else max(facts["width"], facts["height"])
        return figure.draw({**shown, "format": "svg", "cell_size": min(24, 720 / across)})[0].decode()
