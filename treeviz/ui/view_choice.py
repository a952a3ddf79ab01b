"""The row of buttons that chooses among a page's views."""

from collections.abc import Iterable

import streamlit as st

from treeviz.ui import clicker


def view_choice(titles: Iterable[str], key: str) -> str:
    """The chosen title, which lasts across pages. It is the first until another is chosen."""
    options = list(titles)
    if st.session_state.get(key) not in options:
        st.session_state[key] = options[0]
    chosen = st.segmented_control(
        "View",
        options,
        required=True,
        wrap=True,
        key=key,
        persist_state="session",
        label_visibility="collapsed",
    )
    title = chosen or options[0]
    clicker.slides(options, title, lambda other: st.session_state.update({key: other}))
    return title
