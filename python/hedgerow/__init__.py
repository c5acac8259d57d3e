"""Make, solve, measure and print mazes, and block sight lines with the fewest obstacles.

Positions are ``(x, y)`` from 0 at the top left, and arrays are indexed ``[y, x]``.

Options have the names and the defaults of the ``hedgerow`` command's flags, and None leaves the
default. Long calls release the GIL, stop on Ctrl-C, and take ``progress(stage, done, total)``.
"""

from ._bulk import batch, book, dataset, load_dataset, mark
from ._core import VERSION
from ._endless import Endless
from ._errors import Error, InputError, LimitError, Note, UsageError
from ._figures import Analysis, Exposure, Route
from ._make import generate, load, loads
from ._mazes_and_maps import Map, Maze
from ._sight import GuardPlan, Plan, guard, judge, shield
from ._verdict import Fault, Verdict

__version__ = VERSION

__all__ = [
    "Analysis",
    "Endless",
    "Error",
    "Exposure",
    "Fault",
    "GuardPlan",
    "InputError",
    "LimitError",
    "Map",
    "Maze",
    "Note",
    "Plan",
    "Route",
    "UsageError",
    "Verdict",
    "batch",
    "book",
    "dataset",
    "generate",
    "guard",
    "judge",
    "load",
    "load_dataset",
    "loads",
    "mark",
    "shield",
]

# Pickles and tracebacks name the package, so that the files inside it are free to change.
for _name in __all__:
    globals()[_name].__module__ = __name__
