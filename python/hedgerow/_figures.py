"""Mazes and maps, and the routes and measures that they give."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._calls import Reply, call, lists_options
from ._picture import Picture
from ._settings import Checking, Measuring, Solving, Vision
from ._types import FilePath, Pos, Progress, Side
from ._verdict import Verdict

if TYPE_CHECKING:
    from typing_extensions import Self, Unpack


@dataclass(frozen=True)
class Analysis:
    """The measures of a maze or a map. Those from `steps` on are None when there is no route."""

    cells: int
    regions: int
    loops: int
    perfect: bool
    dead_ends: int
    junctions: int
    steps: int | None
    effort: int | None
    difficulty: int | None
    turns: int | None = None
    spread: int | None = None
    decoys: int | None = None
    puzzle: str | None = None
    solutions: int | None = None
    """How many shortest ones a puzzle has."""
    traps: int | None = None
    """The states of a puzzle from which the goal is out of reach."""


@dataclass(frozen=True, repr=False)
class Route(Picture):
    """The ``(x, y)`` positions from the start to a goal. It is drawn on the maze or map that gave it.

    `length` counts a diagonal step as the root of 2, `seen` and its rule of `sight` are for an unseen route, and
    `cost` for a cheapest one. On a maze that was read from a picture, `picture_route` is the line of the route in
    its pixels.
    """

    positions: list[Pos]
    length: float
    seen: int | None
    _on: Figure = field(compare=False)
    _vision: dict[str, object] | None = field(compare=False)
    picture_route: list[tuple[float, float]] | None = field(default=None, compare=False)
    cost: float | None = None
    sight: str | None = None

    @property
    def steps(self) -> int:
        """The number of positions, less one."""
        return len(self.positions) - 1

    @property
    def start(self) -> Pos:
        """The first position."""
        return self.positions[0]

    @property
    def goal(self) -> Pos:
        """The goal that was reached."""
        return self.positions[-1]

    @property
    def unit(self) -> str:
        """What the positions count: "cells", "tiles" or "pixels"."""
        return self._on.unit

    def _drawn(self) -> tuple[_core.Figure, dict[str, object]]:
        return self._on._figure, {"positions": self.positions, "rules": self._vision}

    def __repr__(self) -> str:
        return f"<Route of {self.steps} steps from {self.start} to {self.goal}, in {self.unit}>"


class Figure(Picture):
    """What mazes and maps share. Neither can be changed once it is made: `edit` gives a new one."""

    width: int
    """The columns; on a circle, the cells of the outer ring."""
    height: int
    """The rows or rings."""
    unit: str
    """What positions count: "cells", "tiles" or "pixels"."""
    start: Pos | None
    goals: list[Pos]
    recipe: str | None
    """The text with which `generate` makes this again, if it is known."""
    puzzle: dict[str, Any] | None
    """Its rule as the native document has it, such as ``{"kind": "ice"}``. `solve`, `check` and `analyze` obey that."""

    def __init__(self, figure: _core.Figure) -> None:
        if not isinstance(figure, _core.Figure):
            raise TypeError("use hedgerow.generate, hedgerow.load or Map.from_numpy to get a maze or a map")
        vars(self).update(figure.facts(), _figure=figure)

    _figure: _core.Figure
    _path: Path | None = None
    """The file that it was read from."""

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError(f"a {type(self).__name__} cannot be changed; edit() gives a new one")

    def _made_from(self, other: Figure) -> Self:
        vars(self).update(_path=other._path, _parted_from=other._parted_from)
        return self

    def _drawn(self) -> tuple[_core.Figure, dict[str, object]]:
        return self._figure, {}

    @lists_options("solve")
    def solve(self, **options: Unpack[Solving]) -> Route | None:
        """A route from the start to the nearest goal, or None when there is no way through.

        An end that a map lacks is guessed, with a Note. What was read from a picture is not read again for other
        ends. Costs are a file, or an array indexed ``[y, x]``.
        """
        report = call("solve", self._figure, {**options}).report
        if report["steps"] is None:
            return None
        vision: dict[str, object] | None = {**options, "progress": None} if "seen" in report else None
        extras = {key: report.get(key) for key in ("picture_route", "cost", "sight")}
        return Route(report["route"], report["length"], report.get("seen"), self, vision, **extras)

    def step(self, pos: Pos, side: Side) -> Pos | None:
        """Where a step from `pos` leads, or None if it is blocked.

        A side is a name such as "north", "up", "N" or "north-east"; a number, clockwise, which on squares
        begins with 0 for north; or the ``(x, y)`` beyond it. A direction such as ``(1, 0)`` is an error.
        """
        return self._figure.step(pos, side)

    def distances(
        self,
        sources: Pos | Iterable[Pos] | None = None,
        *,
        costs: FilePath | ArrayLike | None = None,
        progress: Progress | None = None,
    ) -> NDArray[np.float64]:
        """How far each cell or tile is from the nearest of the `sources`, indexed ``[y, x]``.

        The default source is the start. That is the length of a shortest route, or with `costs`, as `solve`
        takes them, the cost of the cheapest. It is infinite where no route leads.
        """
        options = {"sources": sources, "costs": costs, "progress": progress}
        return np.frombuffer(self._figure.distances(options), np.float64).reshape(self.height, self.width)

    @lists_options("check")
    def check(self, answer: str | Iterable[str] | Iterable[Pos], **options: Unpack[Checking]) -> Verdict:
        """Judges a proposed route. An answer that cannot be read fails."""
        return Verdict._of(call("check", self._figure, {**options, "answer": answer}).report)

    @lists_options("analyze")
    def analyze(self, **options: Unpack[Measuring]) -> Analysis:
        """Checks and measures it."""
        report = call("analyze", self._figure, {**options}).report
        return Analysis(**{measure.name: report[measure.name] for measure in fields(Analysis)})

    def to_numpy(self) -> NDArray[np.uint8]:
        """The tiles, indexed ``[y, x]``, with 1 for wall.

        A square maze gives (2h+1, 2w+1) tiles with its outer wall closed. Its cell ``(x, y)`` is
        ``tiles[2 * y + 1, 2 * x + 1]``.
        """
        shape = [2 * side + 1 if isinstance(self, Maze) else side for side in (self.height, self.width)]
        data = self._written(format="npy")
        return np.frombuffer(data, np.uint8, offset=len(data) - shape[0] * shape[1]).reshape(shape)

    def __eq__(self, other: object) -> bool:
        return self._figure == other._figure if isinstance(other, Figure) else NotImplemented

    def __hash__(self) -> int:
        walls = self._figure.walls() if isinstance(self, Maze) else b"" if self.puzzle else self._written(format="npy")
        return hash((bytes(walls), self.start, tuple(self.goals)))

    def __getstate__(self) -> tuple[Any, ...]:
        return bytes(self._written(format="json")), self.recipe, self._path

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        options = {"file": state[0], "purpose": "convert" if isinstance(self, Maze) else "shield"}
        Figure.__init__(self, _core.call("read", None, options)[0][1])
        path = state[2] if len(state) > 2 else None
        vars(self).update(recipe=state[1], _path=path, _parted_from=path)


class Maze(Figure):
    """A grid of cells with walls between them, a start and goals. Positions are ``(x, y)``."""

    grid: str
    """The shape of the cells."""
    floors: int
    """Each floor has an equal share of the rows, and the lowest has the first."""
    links: list[tuple[Pos, Pos]]
    """The passages between cells that are apart on the page, by stairs or across a seam."""
    start: Pos

    @classmethod
    def from_walls(
        cls, walls: ArrayLike, *, grid: str | None = None, start: Pos | None = None, goal: Pos | None = None
    ) -> Maze:
        """A maze from an array such as `walls` gives. Neighbours have to agree, and an outer gap is a door.

        An end that is not given is at the first or the last door, or else in the first or the last cell.
        """
        return cls(call("from_walls", None, {"walls": walls, "grid": grid, "start": start, "goals": goal}).figure)

    def walls(self) -> NDArray[np.uint8]:
        """A bit for each side of a cell that has a wall, indexed ``[y, x]``, and 255 where there is no cell.

        Sides go clockwise, so on a square north is 1, east 2, south 4 and west 8.
        """
        return np.frombuffer(self._figure.walls(), np.uint8).reshape(self.height, self.width)

    def edit(
        self,
        *,
        open: Iterable[tuple[Pos, Side]] = (),
        close: Iterable[tuple[Pos, Side]] = (),
        start: Pos | None = None,
        goals: Iterable[Pos] | None = None,
    ) -> Maze:
        """A copy with changes, which has no recipe.

        `open` and `close` list a cell and a side, as `step` takes them, for each passage or door.
        """
        changes = {"open": open, "close": close, "start": start, "goals": goals}
        return Maze(call("edit", self._figure, changes).figure)._made_from(self)

    @property
    def cells(self) -> list[Pos]:
        """Every cell, in reading order."""
        return self._figure.cells()

    @property
    def doors(self) -> list[Pos]:
        """The cell behind each gap in the outer wall."""
        return self._figure.doors()

    @property
    def crossings(self) -> list[Pos]:
        """The cells whose passage is a bridge over another."""
        return self._figure.crossings()

    def passages(self, cell: Pos) -> list[Pos]:
        """The cells that one step from `cell` can reach. A step under a bridge goes to the cell beyond."""
        return self._figure.passages(cell)

    def to_map(self) -> Map:
        """This square maze as a map of tiles, laid out as `to_numpy` is."""
        return Map(call("convert", self._figure, {}).figure)

    def __repr__(self) -> str:
        return f"<Maze {self.recipe or f'{self.grid} {self.width}x{self.height}':.100}>"


class Map(Figure):
    """A rectangle of tiles, with pieces on it. Positions are ``(x, y)``."""

    @classmethod
    def from_numpy(
        cls,
        tiles: ArrayLike,
        *,
        start: Pos | None = None,
        goal: Pos | None = None,
        moves: int | None = None,
        watchers: Iterable[Pos | Mapping[str, object]] = (),
        targets: Iterable[Pos] = (),
        obstacles: Iterable[Pos] = (),
        reserved: Iterable[Pos] = (),
        fences: Iterable[Pos] = (),
        grass: Iterable[Pos] = (),
    ) -> Map:
        """A map from an array or nested lists indexed ``[y, x]``, in which all but 0 is wall.

        The other arguments are ``(x, y)`` positions. A watcher may also be a dict of "at", "facing"
        (degrees clockwise from the top), "cone", "range" and "patrol" (the corners of its way). Nothing is
        built on `reserved` tiles. `fences` stop steps but not sight, and `grass` sight but not steps.
        """
        ground = {"walls": tiles, "reserved": reserved, "fences": fences, "grass": grass, "moves": moves}
        pieces = {"watchers": watchers, "targets": targets, "obstacles": obstacles, "start": start, "goals": goal}
        return cls(call("from_tiles", None, {**ground, **pieces}).figure)

    def edit(
        self,
        *,
        tiles: Mapping[Pos, str] | None = None,
        pieces: Mapping[Pos, str | None] | None = None,
        watchers: Iterable[Pos | Mapping[str, object]] = (),
        start: Pos | None = None,
        goals: Iterable[Pos] | None = None,
        moves: int | None = None,
    ) -> Map:
        """A copy with changes, made in the order of the arguments. It has no recipe.

        tiles: the new `terrain` at each position. A wall or a fence removes the piece or the end that was there.
        pieces: "watcher", "target" or "obstacle" at each position, or None to take one away.
        watchers: more of them, as `from_numpy` takes them.
        """
        placed = {"tiles": list((tiles or {}).items()), "pieces": list((pieces or {}).items())}
        changes = {**placed, "watchers": watchers, "start": start, "goals": goals, "moves": moves}
        return Map(call("edit", self._figure, changes).figure)._made_from(self)

    def terrain(self, pos: Pos) -> str:
        """One of "floor", "wall", "reserved", "water", "fence" and "grass". Beyond the map all is wall."""
        return self._figure.terrain(pos)

    @property
    def rooms(self) -> list[tuple[int, int, int, int]]:
        """The x, y, width and height of the floor of each room of a dungeon."""
        return self._figure.rooms()

    @property
    def doorways(self) -> list[Pos]:
        """The tiles at which the wall of a room is open."""
        return self._figure.doorways()

    @property
    def watchers(self) -> list[Pos]:
        """Who looks, in reading order."""
        return self._figure.pieces()[0]

    @property
    def targets(self) -> list[Pos]:
        """Who must not be seen."""
        return self._figure.pieces()[1]

    @property
    def obstacles(self) -> list[Pos]:
        """The obstacles that stand already."""
        return self._figure.pieces()[2]

    def seen(self, **vision: Unpack[Vision]) -> NDArray[np.bool_]:
        """Whether some watcher sees each tile, indexed ``[y, x]``. The rules of sight are those of `shield`."""
        return np.ndarray((self.height, self.width), np.bool_, call("seen", self._figure, {**vision}).file)

    def seen_from(
        self,
        pos: Pos,
        *,
        sight: str | None = None,
        range: float | None = None,
        facing: int | None = None,
        cone: int | None = None,
    ) -> NDArray[np.bool_]:
        """Whether each tile is seen from `pos`, indexed ``[y, x]``. So are `pos` and the walls that sight reaches.

        `facing` is in degrees clockwise from the top. The rest are as for `shield`, but that sight is "any" unless the
        map's cover was planned for another.
        """
        seen = self._figure.seen_from({"pos": pos, "sight": sight, "range": range, "facing": facing, "cone": cone})
        return np.ndarray((self.height, self.width), np.bool_, seen)

    def solve_scenario(self, path: FilePath, *, progress: Progress | None = None) -> list[dict[str, Any]]:
        """The start, goal, length, expected and matches of each row of a Moving AI .scen file."""
        return list(call("scenario", self._figure, {"scenario": path, "progress": progress}).report)

    def to_maze(self) -> Maze:
        """This map as a maze of cells, if it is laid out like an expanded one."""
        return Maze(call("convert", self._figure, {}).figure)

    def __repr__(self) -> str:
        watchers, targets, _ = self._figure.pieces()
        people = f", {len(watchers)} watchers, {len(targets)} targets" if watchers or targets else ""
        return f"<Map of {self.width}x{self.height} {self.unit}{people}>"


def wrapped(reply: Reply) -> Maze | Map:
    return Maze(reply.figure) if reply.report["grid"] else Map(reply.figure)
