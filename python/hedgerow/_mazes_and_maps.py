"""Mazes and maps: building them, editing them, and what each can be asked."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._calls import Reply, call
from ._figures import Figure
from ._settings import Stepping, Vision
from ._types import Facing, FilePath, Pos, Progress, Side

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Maze(Figure):
    """A grid of cells with walls between them, a start and goals. Positions are ``(x, y)``."""

    _is_maze = True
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
        costs: FilePath | ArrayLike | None = None,
        watchers: Iterable[Pos | Mapping[str, object]] = (),
        targets: Iterable[Pos] = (),
        obstacles: Iterable[Pos] = (),
        reserved: Iterable[Pos] = (),
        fences: Iterable[Pos] = (),
        grass: Iterable[Pos] = (),
    ) -> Map:
        """A map from an array or nested lists indexed ``[y, x]``, in which all but 0 is wall.

        The other arguments are ``(x, y)`` positions. A watcher may also be a dict of "at", "facing"
        (as for `seen_from`), "cone", "range", "patrol" (the corners of its way), "speed", "phase", "pause" and
        "sweep". Nothing is built on `reserved` tiles. `fences` stop steps but not sight, and `grass` sight but not
        steps.
        """
        ground = {"walls": tiles, "reserved": reserved, "fences": fences, "grass": grass, "moves": moves}
        pieces = {"watchers": watchers, "targets": targets, "obstacles": obstacles, "start": start, "goals": goal}
        return cls(call("from_tiles", None, {**ground, **pieces, "costs": costs}).figure)

    @classmethod
    def from_arrays(
        cls,
        walkable: ArrayLike,
        transparent: ArrayLike | None = None,
        *,
        moves: int | None = None,
        costs: FilePath | ArrayLike | None = None,
    ) -> Map:
        """A map from whether each tile is `walkable` and `transparent`, both indexed ``[y, x]``.

        A tile that is only walkable is "grass", and one that is only transparent a "fence".
        """
        arrays = {"walkable": walkable, "transparent": transparent, "moves": moves, "costs": costs}
        return cls(call("from_tiles", None, arrays).figure)

    def walkable(self) -> NDArray[np.bool_]:
        """Whether each tile can be stood on, indexed ``[y, x]``. Walls, fences, shut doors and obstacles cannot."""
        return np.ndarray((self.height, self.width), np.bool_, call("walkable", self._figure, {}).file)

    def transparent(self) -> NDArray[np.bool_]:
        """Whether sight passes each tile, indexed ``[y, x]``. Walls, grass, shut doors and obstacles stop it."""
        return np.ndarray((self.height, self.width), np.bool_, call("transparent", self._figure, {}).file)

    def costs(self) -> NDArray[np.float64] | None:
        """What a step onto each tile costs, indexed ``[y, x]``, if the map has costs."""
        numbers = call("step_costs", self._figure, {}).file
        return np.ndarray((self.height, self.width), "<f8", numbers) if numbers else None

    def edit(
        self,
        *,
        tiles: Mapping[Pos, str] | None = None,
        open: Pos | Iterable[Pos] = (),
        pieces: Mapping[Pos, str | None] | None = None,
        close: Pos | Iterable[Pos] = (),
        costs: FilePath | ArrayLike | None = None,
        watchers: Iterable[Pos | Mapping[str, object]] = (),
        start: Pos | None = None,
        goals: Iterable[Pos] | None = None,
        moves: int | None = None,
    ) -> Map:
        """A copy with changes, made in the order of the arguments. It has no recipe.

        tiles: the new `terrain` at each position. A wall or a fence removes the piece or the end that was there.
        open: the doors to open.
        pieces: "watcher", "target" or "obstacle" at each position, or None to take one away.
        close: the doors to shut. Floor, such as one of the `doorways`, gets a door.
        costs: those of a step onto each tile, which routes and distances then go by. False takes them away.
        watchers: more of them, as `from_numpy` takes them.
        """
        placed: dict[str, object] = {"tiles": list((tiles or {}).items()), "pieces": list((pieces or {}).items())}
        placed |= {"open": open, "close": close, "costs": costs}
        changes = {**placed, "watchers": watchers, "start": start, "goals": goals, "moves": moves}
        return Map(call("edit", self._figure, changes).figure)._made_from(self)

    def terrain(self, pos: Pos) -> str:
        """One of "floor", "wall", "reserved", "water", "fence", "grass", "door" and "open-door". Beyond is wall."""
        return self._figure.terrain(pos)

    def random_floor(self, seed: int | None = None, **walker: Unpack[Stepping]) -> Pos | None:
        """A tile with no piece that is not `blocked`, and has room for the `footprint`. None if there is none."""
        pos: Pos | None = call("random_floor", self._figure, {**walker, "seed": seed}).report
        return pos

    @property
    def doors(self) -> list[Pos]:
        """Every door, open or shut, in reading order."""
        return list(call("door_tiles", self._figure, {}).report)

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
        facing: Facing | None = None,
        cone: int | None = None,
    ) -> NDArray[np.bool_]:
        """Whether each tile is seen from `pos`, indexed ``[y, x]``. So are `pos` and the walls that sight reaches.

        `facing` is a word such as "north" or "down-left", degrees clockwise from the top, or a direction such as
        ``(1, 0)``. The rest are as for `shield`, but that sight is "any" unless the map's cover was planned for
        another.
        """
        seen = self._figure.seen_from({"pos": pos, "sight": sight, "range": range, "facing": facing, "cone": cone})
        return np.ndarray((self.height, self.width), np.bool_, seen)

    def can_see(
        self,
        pos: Pos,
        to: Pos,
        *,
        sight: str | None = None,
        range: float | None = None,
        facing: Facing | None = None,
        cone: int | None = None,
    ) -> bool:
        """Whether `to` is among the tiles that are `seen_from` `pos`, in the time of one line."""
        gaze = {"sight": sight, "range": range, "facing": facing, "cone": cone}
        return bool(call("can_see", self._figure, {**gaze, "pos": pos, "to": to}).report)

    def line_between(self, pos: Pos, to: Pos) -> list[Pos]:
        """The tiles that the straight line from `pos` to `to` crosses, with both. Sight "any" has to pass these."""
        return list(call("line_between", self._figure, {"pos": pos, "to": to}).report)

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
