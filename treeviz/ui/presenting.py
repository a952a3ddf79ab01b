"""Presentation mode: the page alone, in large type."""

import streamlit as st

from treeviz.ui import clicker, screen, state
from treeviz.ui.lesson_menu import lesson_line, lesson_menu

# Streamlit has no setting that hides its header or changes the type size for one visitor.
_STYLE = """<style>
html { font-size: %dpx !important; }
[data-testid="stHeader"], [data-testid="stSidebar"] { display: none; }
[data-testid="stMainBlockContainer"] { padding: 0.5rem 1rem 0; }
</style>"""


def teaching_buttons() -> None:
    """For the sidebar."""
    with st.container(gap=None):
        with st.container(horizontal=True, wrap=False, gap="xsmall"):
            lesson_menu(width="stretch")
            st.button(
                "Present",
                help="Fill the screen, in large type. Page Down steps on, and Esc stops.",
                on_click=state.change,
                kwargs={"presenting": True},
                width="stretch",
            )
        screen.watch_window()


def presentation_frame() -> None:
    """In place of the header and the sidebar: what to watch, the lessons, and the way out."""
    st.html(_STYLE % screen.pixels(1))
    clicker.forget()
    with st.container(gap=None):
        screen.watch_window()
        bar = st.container(
            horizontal=True, horizontal_alignment="right", vertical_alignment="center"
        )
    with bar:
        lesson_line()
        lesson_menu(type="tertiary")
        st.button(
            "Stop",
            key="stop_presenting",
            type="tertiary",
            shortcut="Esc",
            on_click=state.change,
            kwargs={"presenting": False},
        )
