"""What is found of a proposed route."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from ._types import Pos


@dataclass(frozen=True)
class Fault:
    """The first thing that is wrong with an answer.

    kind: "unreadable", "wrong-start", "blocked", "jump", "unfinished", "solvable", "rule", "caught", "stray"
        or "altered".
    step: the one that cannot be taken, from 1. It is the last if the walk is unfinished, and 0 before any.
    at: the ``(x, y)`` that the walk has got to.
    """

    kind: str
    step: int
    at: Pos
    message: str


@dataclass(frozen=True)
class Verdict:
    """What `check` finds. It is true when it passes.

    correct: the answer has reached a goal, or says rightly that there is no route.
    valid: it begins at the start, and every step can be taken.
    reached: it is valid and ends on a goal. It may go back on itself.
    shortest: it has reached a goal, and no route is shorter.
    steps, fewest_steps: those of the answer, and those of a shortest route if there is one.
    passes: it is correct, and if a shortest route was asked for, no longer than one.
    would_pass: how a failed answer would have to be read to pass: "rows-first", "x-first", "tiles", "cells", "from-1".
    drawing: of a drawn answer, whether it "joins_ends", the pixel of its first "crossing", and those "altered".
    """

    correct: bool
    valid: bool
    reached: bool
    shortest: bool
    steps: int
    fewest_steps: int | None
    first_fault: Fault | None
    passes: bool
    would_pass: str | None = None
    drawing: dict[str, Any] | None = None

    @classmethod
    def _of(cls, report: dict[str, Any]) -> Verdict:
        fault = report.pop("first_fault")
        report.pop("index", None)
        return cls(**report, first_fault=fault and Fault(**{**fault, "at": tuple(fault["at"])}))

    def __bool__(self) -> bool:
        return self.passes
