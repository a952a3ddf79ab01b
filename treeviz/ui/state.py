"""A visitor's session: their settings, kept in step with the URL, and their own table."""

from dataclasses import replace
from typing import Any

import streamlit as st

from treeviz.data.table import Table
from treeviz.data.wording import listed
from treeviz.ui.limits import admit
from treeviz.ui.links import Query, from_query, to_query
from treeviz.ui.settings import UPLOAD, Settings

# The table of `treeviz FILE`. Only the command line sets it.
opening_table: Table | None = None


def settings() -> Settings:
    return st.session_state.setdefault("settings", Settings.opening())


def change(**changes: Any) -> None:
    """Change settings on every page. Call it from a widget's callback, or rerun afterwards."""
    adopt(settings().changed(**changes))


def adopt(new: Settings) -> None:
    """Replace all the settings."""
    st.session_state["settings"] = new


def upload() -> Table | None:
    """The visitor's own table, whether or not it is the one in use."""
    return st.session_state.get("upload", opening_table)


def use_upload(table: Table) -> None:
    """Switch to a table that was read successfully.

    The choices stay where a link was waiting for the file, or the same file was read again.
    """
    _ = table.digest  # slow on a large table, so done while the caller shows progress
    previous = upload()
    admit(table, replacing=previous)
    if previous is not None and previous.name != table.name:
        change(**Settings.opening(UPLOAD).pick(*settings().of_this_table))
    change(data=UPLOAD, step=settings().step if previous is None else None)
    st.session_state["upload"] = table


def notify(message: str) -> None:
    """Leave a line of plain text for the top of the page."""
    st.session_state.setdefault("notices", []).append(message)


def take_notices() -> list[str]:
    return st.session_state.pop("notices", [])


def read_link() -> None:
    """Take the settings from the URL on a first visit, and after the browser's Back button."""
    query, written = _query(), st.session_state.get("link")
    if not query:  # which is also how a change of page arrives
        if written is None and opening_table is not None:
            change(data=UPLOAD)
        return
    if written is not None and (query == written or to_query(settings()) != written):
        return  # the URL has nothing new, or a widget has something newer
    linked, ignored = from_query(query)
    adopt(linked)
    if ignored:
        notify(f"Part of this link made no sense, so defaults stand in for {listed(ignored)}.")


def write_link() -> None:
    st.session_state["link"] = query = to_query(settings())
    if query != _query():
        st.query_params.from_dict(query)


def fit_settings_to(table: Table) -> None:
    """Reset the settings that name columns or classes which the table lacks."""
    old, frame = settings(), table.frame
    named = [old.target, old.order_by, *(old.features or ()), *(old.plot or ())]
    unknown = dict.fromkeys(name for name in named if name is not None and name not in frame)
    if not unknown:
        return

    def known(names: tuple[str, ...] | None) -> tuple[str, ...] | None:
        return tuple(name for name in names or () if name not in unknown) or None

    new = old.changed(
        **{name: None for name in ("target", "order_by") if getattr(old, name) in unknown}
    )
    adopt(replace(new, features=known(old.features), plot=known(old.plot)))
    notify(f"This table has no column {listed(unknown)}, so defaults stand in.")


def _query() -> Query:
    return {name: st.query_params.get_all(name) for name in st.query_params}
