"""What the package raises and warns. Files raise OSError, and a lack of memory MemoryError."""


class Error(ValueError):
    """The base of Hedgerow's own errors."""


class InputError(Error):
    """A file or a text cannot be understood."""


class UsageError(Error):
    """An option is out of range, or does not suit the maze or map."""


class KeywordError(UsageError, TypeError):
    """A keyword argument does not exist, has the wrong type, or does not go with the others."""


class LimitError(Error):
    """A size is past one of the limits."""


class Note(UserWarning):
    """Something that was assumed or left out, which the command would print as a note."""
