"""The pages, and moving between them without the header's links."""

import streamlit as st

from treeviz.data.home import APP_FOLDER

PAGES = {
    "grow": "Grow",
    "data": "Data",
    "overfitting": "Overfitting",
    "forest": "Forest",
    "compare": "Compare",
    "predict": "Predict",
    "by_hand": "By hand",
}


def chosen_page() -> st.Page:
    """Draw the header's links, and return the page that the visitor is on."""
    page = st.navigation([page_named(name) for name in PAGES], position="top")
    st.session_state["page"] = page.url_path or "grow"
    wanted = st.session_state.pop("wanted page", None)
    if wanted not in (None, current_page()):
        st.switch_page(page_named(wanted))
    return page


def current_page() -> str | None:
    return st.session_state.get("page")


def go_to(name: str) -> None:
    """Ask for a page. A callback cannot switch pages, so the run that follows does."""
    st.session_state["wanted page"] = name


def page_named(name: str) -> st.Page:
    return st.Page(APP_FOLDER / "pages" / f"{name}.py", title=PAGES[name], default=name == "grow")
