"""Blocking sight lines, and placing watchers."""

from __future__ import annotations

import copy
import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

import numpy as np

from . import _core
from ._calls import call, lists_options
from ._mazes_and_maps import Map, Maze
from ._picture import Picture
from ._settings import Guarding, Rules, Vision
from ._types import Pos

if TYPE_CHECKING:
    from typing_extensions import Unpack


@dataclass(frozen=True, repr=False)
class Plan(Picture):
    """Where to put obstacles, as ``(x, y)``. It is drawn on its map; saved as .lp, it is the model.

    status: "optimal", "feasible" (not proven the cheapest), "impossible" or "unknown".
    sight: the rule of sight under which it holds.
    count, cost: of the obstacles, or None without a plan.
    lower_bound: a cost that no plan can beat.
    proof: (watcher, target) lines that each need an obstacle of their own, where such exist.
    exposed: the lines on which nothing can be built.
    within_budget: whether there is a plan that costs no more than the budget, if one was given.
    walk: the tiles of the route that was hidden, in reading order.
    hidden, upper_bound, still_seen: with `partial` or `best`, how many targets are hidden, a number of them that no
    plan can beat, and the targets that stay in sight.
    """

    status: str
    sight: str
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
    hidden: int | None = None
    upper_bound: int | None = None
    still_seen: list[Pos] | None = None

    def apply(self) -> Map:
        """The map with the obstacles built, which remembers the rules."""
        return Map(call("apply", *self._drawn()).figure)._made_from(self._on)

    def _drawn(self) -> tuple[_core.Figure, dict[str, object]]:
        return self._on._figure, {"obstacles": self.obstacles, "rules": self._rules}

    def __setstate__(self, state: dict[str, Any]) -> None:
        # Older pickles hold an array of costs as its width, its height and 32 bits for each tile.
        match state["_rules"].get("costs"):
            case (int(width), int(height), bytes(packed)):
                costs = np.frombuffer(packed, "<u4").reshape(height, width)
                state["_rules"]["costs"] = np.where(costs == np.iinfo(costs.dtype).max, np.inf, costs)
        # They are also from before a map could have a rule of sight of its own.
        state["_rules"]["sight"] = state.setdefault("sight", state["_rules"].get("sight") or "straight")
        vars(self).update(state)

    def __repr__(self) -> str:
        amount = "" if self.count is None else f", count {self.count}, cost {self.cost}"
        return f"<Plan {self.status}{amount}, sight {self.sight}>"


@dataclass(frozen=True, repr=False)
class GuardPlan(Picture):
    """Where to put watchers, as ``(x, y)``. It is drawn on its map.

    status, sight, count, cost, lower_bound: as for a `Plan`.
    watch: what is to be seen, "floor" or "targets".
    facings: that of each watcher, in degrees clockwise from the top, or None if it looks all round.
    cone, range: those of all the watchers.
    seen, unseen: how many of the tiles are seen, and those that are not. Without a plan, those that none could see.
    upper_bound: with `partial` or `best`, a number of seen tiles that no plan can beat.
    """

    status: str
    sight: str
    watch: str
    count: int | None
    cost: int | None
    lower_bound: int | None
    watchers: list[Pos]
    facings: list[int | None]
    cone: int | None
    range: float | None
    seen: int | None
    upper_bound: int | None
    unseen: list[Pos]
    _on: Map = field(compare=False)
    _rules: dict[str, object] = field(compare=False)

    def apply(self) -> Map:
        """The map with the watchers on it, which remembers the rules of sight."""
        return Map(call("place_watchers", *self._drawn()).figure)._made_from(self._on)

    def _drawn(self) -> tuple[_core.Figure, dict[str, object]]:
        placed = zip(self.watchers, self.facings, strict=True)
        watchers = [{"at": at, "facing": facing, "cone": self.cone, "range": self.range} for at, facing in placed]
        return self._on._figure, {"watchers": watchers, "guarding": self._rules}

    def __repr__(self) -> str:
        amount = "" if self.count is None else f", count {self.count}, cost {self.cost}"
        return f"<GuardPlan {self.status}{amount}, sight {self.sight}>"


def _kept(rules: Mapping[str, object]) -> dict[str, object]:
    """A plan is drawn under the same rules, whatever becomes of the caller's arrays and folder."""
    return copy.deepcopy({**rules, "progress": None, "folder": os.getcwd()})


def _as_map(level: Map | Maze) -> Map:
    if not isinstance(level, Map | Maze):
        raise TypeError(f"this needs a Map, not a {type(level).__name__}; use load, loads or Map.from_numpy")
    return level.to_map() if isinstance(level, Maze) else level


@lists_options("shield")
def shield(level: Map | Maze, **rules: Unpack[Rules]) -> Plan:
    """The fewest obstacles that hide every target from every watcher.

    Of the rules of sight, "restrictive" is tcod's default, FOV_RESTRICTIVE. "shadowcast" is its
    FOV_SYMMETRIC_SHADOWCAST, "old-shadowcast" the same before python-tcod 21.2.3, and "precise" is rot.js's.
    Costs are a file, or an array indexed ``[y, x]``.
    """
    level = _as_map(level)
    report = call("shield", level._figure, {**rules}).report
    lines = {key: [(line["watcher"], line["target"]) for line in report[key]] for key in ("proof", "exposed")}
    fields: dict[str, Any] = {"within_budget": None, **report, **lines}
    return Plan(**fields, _on=level, _rules=_kept(rules))


@lists_options("guard")
def guard(level: Map | Maze, **rules: Unpack[Guarding]) -> GuardPlan:
    """The fewest watchers who together see all the targets, or all the floor of a map that has none.

    Load a file with ``purpose="guard"``, so that no ends are guessed and S is a target.
    """
    level = _as_map(level)
    return GuardPlan(**call("guard", level._figure, {**rules}).report, _on=level, _rules=_kept(rules))


def judge(level: Map | Maze, **vision: Unpack[Vision]) -> bool:
    """Whether exactly 3 obstacles can hide every target, as Baekjoon problem 18428 asks."""
    return bool(call("judge", _as_map(level)._figure, {**vision}).report)
