"""The error that bad data raises."""

from typing import Any


class DataError(ValueError):
    """A table cannot be read or used. The message names the cause and is fit to show."""

    assumed: tuple[Any, ...] = ()  # for a file, the notes made before it failed
