"""Bring a file. It stays in the visitor's session."""

import streamlit as st

from treeviz.data.reading import read_table
from treeviz.ui import state


def uploader() -> None:
    """A file that cannot be read raises DataError, and the table in use stays as it is."""
    if file := st.file_uploader("A table: CSV, Excel, Parquet, JSON or ARFF"):
        with st.spinner("Reading the table…", show_time=True):
            state.use_upload(read_table(file, file.name))
        st.rerun()
