"""The dashboard's navigation. Start it with `treeviz` or `streamlit run app.py`."""

import streamlit as st

from treeviz.data.home import APP_FOLDER
from treeviz.ui.launch import lifespan
from treeviz.ui.player import ROUTES
from treeviz.ui.shell import run_page

ICON = APP_FOLDER / ".streamlit" / "icon.svg"
PAGES = {
    "grow": "Grow",
    "data": "Data",
    "overfitting": "Overfitting",
    "forest": "Forest",
    "compare": "Compare",
    "predict": "Predict",
    "by_hand": "By hand",
}


def main() -> None:
    st.set_page_config("treeviz", str(ICON), layout="wide", initial_sidebar_state=260)
    st.logo(str(ICON))
    pages = [
        st.Page(script, title=title, default=name == "grow")
        for name, title in PAGES.items()
        if (script := APP_FOLDER / "pages" / f"{name}.py").exists()
    ]
    page = st.navigation(pages, position="top")
    run_page(page.run, needs_table=page.url_path != "data")


app = st.App(main, routes=ROUTES, lifespan=lifespan)
