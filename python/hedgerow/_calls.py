"""Calls to the library's operations, which hold every setting with its default, its guards and its help."""

import inspect
import warnings
from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from . import _core
from ._errors import Note

Function = TypeVar("Function", bound=Callable[..., Any])


class Reply(NamedTuple):
    report: Any
    figure: _core.Figure
    """What was made or read, for the operations that give one."""
    file: bytearray


def call(operation: str, figure: _core.Figure | None, options: dict[str, Any], depth: int = 1) -> Reply:
    """Each note is a warning at the user's line, which is `depth` calls above the caller."""
    reply, notes = _core.call(operation, figure, options)
    warn(notes, depth + 1)
    return Reply(*reply)


def warn(notes: list[str], depth: int = 1) -> None:
    for note in notes:
        warnings.warn(note, Note, stacklevel=depth + 2)


def lists_options(operation: str) -> Callable[[Function], Function]:
    """Ends the docstring of a function with the options of its operation."""

    def documented(function: Function) -> Function:
        options = (f"{name}: {text}" for name, text in _core.settings(operation) if name != "output")
        function.__doc__ = "\n".join([inspect.cleandoc(function.__doc__ or ""), "", *options])
        return function

    return documented
