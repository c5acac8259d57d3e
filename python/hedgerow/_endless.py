"""A perfect maze with no edge."""

from __future__ import annotations

from typing import Any

from ._calls import call
from ._mazes_and_maps import Maze
from ._types import Pos, Side


class Endless:
    """A perfect square maze with a cell at every ``(x, y)`` of signed 64-bit numbers.

    Any part of it is made in the same short time, wherever it lies. The options are those of `generate`, and
    `seed` is the one that was given or drawn.
    """

    def __init__(self, *, seed: int | None = None, algorithm: str | None = None, chunk: int | None = None) -> None:
        options = {"algorithm": algorithm, "chunk": chunk}
        self._origin = call("generate", None, {**options, "seed": seed, "width": 2, "window": (0, 0)})
        self.seed = int(call("recipe_parts", None, {"recipe": self._origin.report["recipe"]}).report["seed"])
        self._options: dict[str, Any] = {**options, "seed": self.seed}

    def window(self, pos: Pos, width: int, height: int | None = None) -> Maze:
        """The part whose top left cell is at `pos`. It has a door wherever a passage leaves it."""
        return Maze(call("generate", None, {**self._options, "window": pos, "width": width, "height": height}).figure)

    def walls(self, pos: Pos) -> int:
        """A bit for each side of a cell that has a wall: north is 1, east 2, south 4 and west 8."""
        return int(call("endless_walls", self._origin.figure, {"pos": pos}).report)

    def neighbors(self, pos: Pos) -> list[Pos]:
        """The cells that one step from `pos` reaches, clockwise from the north."""
        return self._steps(pos, None)

    def step(self, pos: Pos, side: Side) -> Pos | None:
        """Where a step from `pos` leads, or None at a wall. A side is a name, 0 to 3, or the cell beyond."""
        return next(iter(self._steps(pos, side)), None)

    def _steps(self, pos: Pos, side: Side | None) -> list[Pos]:
        places = call("endless_steps", self._origin.figure, {"pos": pos, "side": side}).report
        return [(int(x), int(y)) for x, y in places]

    def __getstate__(self) -> dict[str, Any]:
        return self._options

    def __setstate__(self, options: dict[str, Any]) -> None:
        Endless.__init__(self, **options)

    def __repr__(self) -> str:
        return f"<Endless maze of seed {self.seed}>"
