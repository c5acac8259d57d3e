"""What mazes and maps share, and the routes and measures that they give."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._calls import call, lists_options, warn
from ._errors import UsageError
from ._picture import Picture
from ._settings import Checking, Measuring, Solving, Stepping
from ._types import Pos, Progress, Side
from ._verdict import Verdict

if TYPE_CHECKING:
    from typing_extensions import Self, Unpack


@dataclass(frozen=True, repr=False, eq=False)
class Exposure(Picture):
    """How exposed each tile is. It is drawn as a heat map, and saved in an editor's map as a layer.

    shares: of the ticks at which a player there would be caught, indexed ``[y, x]``. NaN where nobody can stand.
    watchers: how many ever see each tile, indexed ``[y, x]``.
    safe_spots: the ``(x, y)`` tiles of each connected area that nobody ever sees, the largest first.
    """

    shares: NDArray[np.float64]
    watchers: NDArray[np.uint32]
    safe_spots: list[list[Pos]]
    sight: str
    _on: Figure
    _vision: dict[str, object]

    def _drawn(self) -> tuple[_core.Figure, dict[str, object]]:
        return self._on._figure, {"exposure": True, "rules": self._vision}

    def __str__(self) -> str:
        return f"<Exposure with {len(self.safe_spots)} safe spots, sight {self.sight}>"

    __repr__ = __str__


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
    exposure: Exposure | None = None
    """That of a map, if it was asked for."""


@dataclass(frozen=True, repr=False)
class Route(Picture):
    """The ``(x, y)`` positions from the start to a goal. It is drawn on the maze or map that gave it.

    `length` counts a diagonal step as the root of 2, `seen` and its rule of `sight` are for an unseen route, and
    `cost` for a cheapest one. On a maze that was read from a picture, `picture_route` is the line of the route in
    its pixels.

    A timed route has a position for each tick, so one that comes again is a wait. It also has:

    ticks: the time that it takes.
    slack: for the move that leaves each position, how many ticks late it may be, or None for any number.
    period: the ticks after which all watchers are again as they began.
    patrols: for each watcher who walks or turns, its own tile "at" and its "range"; and for each tick of its round its
    "route", "facing" and "cone". Index those by the tick modulo their length.
    """

    positions: list[Pos]
    length: float
    _on: Figure = field(compare=False)
    seen: int | None = None
    _vision: dict[str, object] | None = field(default=None, compare=False)
    picture_route: list[tuple[float, float]] | None = field(default=None, compare=False)
    cost: float | None = None
    sight: str | None = None
    ticks: int | None = None
    waits: int = 0
    slack: list[int | None] | None = None
    period: int | None = None
    patrols: list[dict[str, Any]] | None = None

    @property
    def steps(self) -> int:
        """The number of positions, less one, and less any waits."""
        return len(self.positions) - 1 - self.waits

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
        if self.ticks is not None:
            return self._on._figure, {"timed": self._vision}
        return self._on._figure, {"positions": self.positions, "rules": self._vision}

    def __repr__(self) -> str:
        waits = "" if self.ticks is None else f" and {self.waits} waits"
        return f"<Route of {self.steps} steps{waits} from {self.start} to {self.goal}, in {self.unit}>"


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
    _is_maze: ClassVar[bool] = False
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
        ends. Costs are a file, or an array indexed ``[y, x]``. A piece may stand on the start or the goal.
        """
        if (plain := self._figure.route(options)) is not None:
            found, notes = plain
            if notes:
                warn(notes)
            if found is None:
                return None
            # The constructor of a frozen class takes longer than a short search.
            route = object.__new__(Route)
            found["_on"] = self
            object.__setattr__(route, "__dict__", found)
            return route
        report = call("solve", self._figure, {**options}).report
        if report["steps"] is None:
            return None
        vision: dict[str, object] | None = {**options, "progress": None} if "sight" in report else None
        keys = ("picture_route", "cost", "sight", "ticks", "waits", "slack", "period", "patrols")
        extras = {key: report[key] for key in keys if key in report}
        return Route(report["route"], report["length"], self, report.get("seen"), vision, **extras)

    def step(self, pos: Pos, side: Side, **walker: Unpack[Stepping]) -> Pos | None:
        """Where a step from `pos` leads, or None if it is blocked. The options are those of `solve`.

        A side is a name such as "north", "up", "N" or "north-east"; a number, clockwise, which on squares
        begins with 0 for north; or the ``(x, y)`` beyond it. A direction such as ``(1, 0)`` is an error.
        """
        if not walker:
            return self._figure.step(pos, side)
        beyond: Pos | None = call("step", self._figure, {**walker, "pos": pos, "side": side}).report
        return beyond

    def neighbors(self, pos: Pos, **walker: Unpack[Stepping]) -> list[Pos]:
        """The positions that one step from `pos` reaches. The options are those of `solve`."""
        return list(call("neighbors", self._figure, {**walker, "pos": pos}).report)

    def distances(
        self,
        sources: Pos | Iterable[Pos] | Mapping[Pos, float] | None = None,
        *,
        values: ArrayLike | None = None,
        limit: float | None = None,
        progress: Progress | None = None,
        **walker: Unpack[Stepping],
    ) -> NDArray[np.float64]:
        """How far each cell or tile is from the nearest of the `sources`, indexed ``[y, x]``.

        The default source is the start. That is the length of a shortest route, or with costs the cost of the
        cheapest. It is infinite where no route leads, and past the `limit`. The other options are those of `solve`.

        values: what each source begins at, which a dict of sources also says. With no sources, an array indexed
        ``[y, x]`` in which every finite number is a source.
        """
        options = {**walker, "sources": sources, "values": values, "limit": limit, "progress": progress}
        if isinstance(sources, Mapping) and values is None:
            options |= {"sources": list(sources), "values": list(sources.values())}
        return np.frombuffer(self._figure.distances(options), np.float64).reshape(self.height, self.width)

    def downhill(self, field: ArrayLike, pos: Pos, **walker: Unpack[Stepping]) -> Pos | None:
        """The step from `pos` towards the sources of a `field` of distances, or None if no neighbour is lower."""
        return self._on_slope("downhill", np.asarray(field), pos, walker)

    def uphill(self, field: ArrayLike, pos: Pos, **walker: Unpack[Stepping]) -> Pos | None:
        """The step from `pos` to its highest neighbour in a `field` of distances, or None if none is higher."""
        return self._on_slope("uphill", np.asarray(field), pos, walker)

    def _on_slope(self, way: str, field: NDArray[Any], pos: Pos, walker: Stepping) -> Pos | None:
        if field.shape != (self.height, self.width):
            raise UsageError(f"the field has the shape {field.shape}; give one of {(self.height, self.width)}")
        if not (neighbors := self.neighbors(pos, **walker)):
            return None
        heights = [(at, field.item(at[1], at[0])) for at in (pos, *neighbors)]
        step: Pos | None = call(way, self._figure, {**walker, "pos": pos, "heights": heights}, depth=2).report
        return step

    @lists_options("check")
    def check(self, answer: str | Iterable[str] | Iterable[Pos] | None = None, **options: Unpack[Checking]) -> Verdict:
        """Judges a proposed route, a model's whole reply, or a `drawing`. An answer that cannot be read fails."""
        return Verdict._of(call("check", self._figure, {**options, "answer": answer}).report)

    @lists_options("analyze")
    def analyze(self, **options: Unpack[Measuring]) -> Analysis:
        """Checks and measures it."""
        report = call("analyze", self._figure, {**options}).report
        if (rows := report.get("exposure")) is not None:
            arrays = np.array(rows, np.float64), np.array(report["watchers"], np.uint32)
            vision: dict[str, object] = {**options, "progress": None}
            report["exposure"] = Exposure(*arrays, report["safe_spots"], report["sight"], self, vision)
        return Analysis(**{measure.name: report.get(measure.name) for measure in fields(Analysis)})

    def to_numpy(self) -> NDArray[np.uint8]:
        """The tiles, indexed ``[y, x]``, with 1 for wall.

        A square maze gives (2h+1, 2w+1) tiles with its outer wall closed. Its cell ``(x, y)`` is
        ``tiles[2 * y + 1, 2 * x + 1]``.
        """
        shape = [2 * side + 1 if self._is_maze else side for side in (self.height, self.width)]
        data = self._written(format="npy")
        return np.frombuffer(data, np.uint8, offset=len(data) - shape[0] * shape[1]).reshape(shape)

    def __eq__(self, other: object) -> bool:
        return self._figure == other._figure if isinstance(other, Figure) else NotImplemented

    def __hash__(self) -> int:
        walls = self._figure.walls() if self._is_maze else b"" if self.puzzle else self._written(format="npy")
        return hash((bytes(walls), self.start, tuple(self.goals)))

    def __getstate__(self) -> tuple[Any, ...]:
        return bytes(self._written(format="json")), self.recipe, self._path

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        options = {"file": state[0], "purpose": "convert" if self._is_maze else "shield"}
        Figure.__init__(self, _core.call("read", None, options)[0][1])
        path = state[2] if len(state) > 2 else None
        vars(self).update(recipe=state[1], _path=path, _parted_from=path)
