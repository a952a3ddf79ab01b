"""Bring a file on a page that is waiting for one. It stays in the visitor's session."""

from treeviz.ui import reading
from treeviz.ui.assumptions import failure_panel


def uploader() -> None:
    reading.file_drop()
    reading.read_requested()
    failure_panel()
