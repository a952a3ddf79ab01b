"""What Page Down does while presenting: the page's slider, then its next view or the next lesson.

A player takes its own steps in the browser. Only a press beyond its ends arrives here.
"""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

import streamlit as st

from treeviz.ui import lesson_menu, state

_MOVES = "clicker"


def forget() -> None:
    """Each run of a page says anew what the clicker moves."""
    st.session_state[_MOVES] = {}


def slides(stops: Iterable[Any], now: Any, move: Callable[[Any], object]) -> None:
    """Let the clicker move through `stops`, which include `now`."""
    stops = list(stops)
    moves = st.session_state.setdefault(_MOVES, {})
    for direction in (-1, 1):
        if 0 <= (place := stops.index(now) + direction) < len(stops):
            moves[direction] = partial(move, stops[place])


def slides_setting(name: str, stops: Iterable[float]) -> None:
    now = getattr(state.settings(), name)
    slides(sorted({*stops, now}), now, lambda value: state.change(**{name: value}))


def turns_views(name: str, views: Iterable[str]) -> None:
    """Call it before the view is drawn: the view's own slider then takes precedence."""
    if not lesson_menu.on_show():
        slides(views, getattr(state.settings(), name), lambda view: state.change(**{name: view}))


def press(direction: int) -> None:
    if move := st.session_state.get(_MOVES, {}).get(direction):
        move()
    elif state.settings().lesson:  # without one, a press too many would discard the settings
        lesson_menu.start_next(direction)
