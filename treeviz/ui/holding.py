"""What a visitor holds on to outside the shared cache: only what their page now shows."""

from typing import Any

import streamlit as st


def held(slot: str) -> Any:
    """The value in a slot of the session, or None. It stays for as long as each run asks for it."""
    st.session_state.setdefault("slots asked for", set()).add(slot)
    return st.session_state.get(slot)


def release_the_rest() -> None:
    """Call it at the end of a run."""
    wanted = st.session_state.pop("slots asked for", set())
    for slot in st.session_state.get("slots held", set()) - wanted:
        st.session_state.pop(slot, None)
    st.session_state["slots held"] = wanted
