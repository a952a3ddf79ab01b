"""The dashboard's navigation. Start it with `treeviz` or `streamlit run app.py`."""

import streamlit as st

from treeviz.data.home import APP_FOLDER
from treeviz.ui.launch import lifespan
from treeviz.ui.lesson_menu import follow_lesson_link
from treeviz.ui.navigation import chosen_page
from treeviz.ui.player import ROUTES
from treeviz.ui.shell import run_page

ICON = APP_FOLDER / ".streamlit" / "icon.svg"


def main() -> None:
    st.set_page_config("treeviz", str(ICON), layout="wide", initial_sidebar_state=260)
    st.logo(str(ICON))
    page = chosen_page()
    follow_lesson_link()
    run_page(page.run, needs_table=page.url_path != "data")


app = st.App(main, routes=ROUTES, lifespan=lifespan)
