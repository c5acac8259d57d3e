"""Blocking sight lines."""

from __future__ import annotations

import os
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from . import _core
from ._errors import tell
from ._figures import Map, Maze
from ._options import Pos, Rules, Vision, source
from ._picture import Picture

if TYPE_CHECKING:
    from typing_extensions import Unpack


@dataclass(frozen=True, repr=False)
class Plan(Picture):
    """Where to put obstacles, as ``(x, y)``. It is drawn on its map; saved as .lp, it is the model.

    status: "optimal", "feasible" (not proven the cheapest), "impossible" or "unknown".
    count, cost: of the obstacles, or None without a plan.
    lower_bound: a cost that no plan can beat.
    proof: (watcher, target) lines that each need an obstacle of their own, where such exist.
    exposed: the lines on which nothing can be built.
    within_budget: whether there is a plan that costs no more than the budget, if one was given.
    walk: the tiles of the route that was hidden, in reading order.
    """

    status: str
    count: int | None
    cost: int | None
    lower_bound: int | None
    obstacles: list[Pos]
    proof: list[tuple[Pos, Pos]]
    exposed: list[tuple[Pos, Pos]]
    walk: list[Pos]
    within_budget: bool | None
    _on: Map = field(compare=False)
    _rules: dict[str, object] = field(compare=False)

    def apply(self) -> Map:
        """The map with the obstacles built."""
        return Map(self._on._figure.built({"obstacles": self.obstacles}))

    def _drawn(self) -> tuple[_core.Figure, dict[str, object]]:
        return self._on._figure, {"obstacles": self.obstacles, "rules": self._rules}

    def __repr__(self) -> str:
        return f"<Plan {self.status}" + (">" if self.count is None else f", count {self.count}, cost {self.cost}>")


def _as_map(level: Map | Maze) -> Map:
    if not isinstance(level, Map | Maze):
        raise TypeError(f"this needs a Map, not a {type(level).__name__}; use load, loads or Map.from_numpy")
    return level.to_map() if isinstance(level, Maze) else level


def shield(level: Map | Maze, *, budget: int | None = None, **rules: Unpack[Rules]) -> Plan:
    """The fewest obstacles that hide every target from every watcher.

    sight: "straight", "diagonal", "any", or an engine's: "shadowcast" for tcod, "precise" for rot.js,
        "old-shadowcast" for python-tcod before 21.2.3.
    range, cone: how many tiles far watchers see, and how many degrees wide if they face one way.
    roam: lets each watcher stand anywhere within this many steps.
    costs: a file, or an array indexed ``[y, x]``. The aim is then the least total cost.
    clearance: keeps obstacles more than this many tiles from every watcher and target.
    keep_open: keeps all floor that was connected connected.
    route: hides a whole walk too: the one drawn in the file, or else one that is cheap to hide.
    time_limit: the seconds to search for a better plan, or for the proof.
    budget: sets the plan's `within_budget`.
    """
    level, costs = _as_map(level), source(rules.get("costs"), "costs")
    options = {**rules, "costs": os.path.abspath(costs) if isinstance(costs, str | os.PathLike) else costs}
    plan = level._figure.shield(options)
    tell(plan.pop("notes"))
    fits = None if budget is None else plan["cost"] is not None and plan["cost"] <= budget
    return Plan(**plan, within_budget=fits, _on=level, _rules={**options, "progress": None})


def judge(level: Map | Maze, **vision: Unpack[Vision]) -> bool:
    """Whether exactly 3 obstacles can hide every target, as Baekjoon problem 18428 asks."""
    return _as_map(level)._figure.judge(3, vision)
