"""What surrounds every page: the link, the sidebar, notices, and errors as messages."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import streamlit as st

from treeviz.data.errors import DataError
from treeviz.ui import holding, state, warmup
from treeviz.ui.presenting import presentation_frame
from treeviz.ui.settings import UPLOAD
from treeviz.ui.sidebar import sidebar
from treeviz.ui.text import alert
from treeviz.ui.uploader import uploader
from treeviz.ui.workspace import current

# Streamlit has no setting for its side margins, which take a seventh of a projector's width.
# A column's name is kept literal as a code span, which in a label should not look like code.
# Its spinners wait half a second, so a line along the top shows sooner that work is under way.
_STYLE = """<style>
[data-testid="stMainBlockContainer"] { padding-inline: 1.5rem; }
[data-testid="stWidgetLabel"] code { font: inherit; color: inherit; background: none; padding: 0; }
[data-test-script-state="running"]::after {
  content: ""; position: fixed; inset: 0 0 auto; z-index: 1000000; height: 3px; background: #2f9e77;
  transform: scaleX(0); transform-origin: left;
  animation: tv-working 30s cubic-bezier(0, 0.8, 0.1, 1) 0.2s forwards;
}
@keyframes tv-working { from { transform: scaleX(0.05); } to { transform: scaleX(0.95); } }
</style>"""


def run_page(page: Callable[[], object], needs_table: bool = True) -> None:
    st.html(_STYLE)
    # One slot for all that comes and goes, so that the page below keeps its place.
    top = st.container()
    state.read_link()
    awaiting_file = state.settings().data == UPLOAD and state.upload() is None
    with top:
        warmup.wait()
        if not awaiting_file:
            state.fit_settings_to(current().table)
        state.write_link()
        if state.settings().presenting:
            presentation_frame()
        else:
            sidebar(None if awaiting_file else current())
        for notice in state.take_notices():
            alert(notice, "warning")
    with errors_as_messages():
        if awaiting_file and needs_table:
            st.subheader("Bring your table")
            st.caption("A link keeps the settings but never the data, so it needs the file again.")
            uploader()
        else:
            page()
    holding.release_the_rest()


@contextmanager
def errors_as_messages() -> Iterator[None]:
    """Show a refusal of the data or the settings in place of the block's remaining content."""
    try:
        yield
    except ValueError as error:
        if not isinstance(error, DataError):
            logging.getLogger(__name__).exception("A page could not be shown")
        alert(error)
