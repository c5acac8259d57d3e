"""What the package raises and warns. Files raise OSError, and a lack of memory MemoryError."""

import warnings
from collections.abc import Iterable


class Error(ValueError):
    """The base of Hedgerow's own errors."""


class InputError(Error):
    """A file or a text cannot be understood."""


class UsageError(Error):
    """An option is out of range, or does not suit the maze or map."""


class LimitError(Error):
    """A size is past one of the limits."""


class Note(UserWarning):
    """Something that was assumed or left out, which the command would print as a note."""


def tell(notes: Iterable[str | None], depth: int = 1) -> None:
    """Warns at the user's line, which is `depth` calls above the caller."""
    for note in filter(None, notes):
        warnings.warn(note, Note, stacklevel=depth + 2)
