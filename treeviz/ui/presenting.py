"""Presentation mode: the page alone, in large type."""

import streamlit as st

from treeviz.ui import state

# Streamlit has no setting that hides its header or changes the type size for one visitor.
_STYLE = """<style>
html { font-size: 19px !important; }
[data-testid="stHeader"], [data-testid="stSidebar"] { display: none; }
[data-testid="stMainBlockContainer"] { padding: 0.5rem 1rem 0; }
</style>"""


def present_button() -> None:
    st.button(
        "Present",
        icon=":material/slideshow:",
        help="Hide the controls and enlarge the type. Esc brings them back.",
        on_click=state.change,
        kwargs={"presenting": True},
        width="stretch",
    )


def presentation_frame() -> None:
    """Hide the header, and offer the way out."""
    st.html(_STYLE)
    with st.container(horizontal=True, horizontal_alignment="right"):
        st.button(
            "Stop presenting",
            type="tertiary",
            size="small",
            shortcut="Esc",
            on_click=state.change,
            kwargs={"presenting": False},
        )
