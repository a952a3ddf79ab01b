"""The error that bad data raises."""


class DataError(ValueError):
    """A table cannot be read or used. The message names the cause and is fit to show."""
