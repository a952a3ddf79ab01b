"""The visitor's window. Streamlit takes heights in pixels, so a page asks here what is left."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from treeviz.figures import player_assets
from treeviz.ui import clicker, lesson_menu, state

_PROJECTOR = (1366, 768)
_NARROW = 640  # where Streamlit stacks its columns
_TYPE_SIZE = 15  # the theme's
_HEADER, _LESSON_LINE, _PRESENTING_BAR = 4.7, 2.5, 3.6  # heights, in the type's size
_FEWEST_PIXELS = 260


def watch_window() -> None:
    """Hear of the window's size and of the clicker, and fill the screen while presenting."""
    key = "window_events"

    def resized() -> None:
        match st.session_state[key].size:
            case [int(width), int(height)]:
                st.session_state["window"] = width, height

    component = st.components.v2.component("treeviz_window", js=player_assets.script("window.js"))
    component(
        key=key,
        data={"size": _size(), "narrow": _NARROW, "presenting": state.settings().presenting},
        width="content",
        on_size_change=resized,
        on_press_change=lambda: clicker.press(1 if st.session_state[key].press == 1 else -1),
        on_leave_change=lambda: state.change(presenting=False),
    )


def is_narrow() -> bool:
    return _size()[0] <= _NARROW


def magnification() -> float:
    """How much larger than usual the type is."""
    if not state.settings().presenting:
        return 1.0
    fit = min(side / usual for side, usual in zip(_size(), _PROJECTOR, strict=True))
    return min(max(1.25 * fit, 1.0), 2.0)


def pixels(lines: float) -> int:
    """A length in the type's size (CSS's rem), in pixels."""
    return round(lines * _TYPE_SIZE * magnification())


def room(besides: float) -> int:
    """The height that is left for pictures, on a page whose other parts are `besides` rem high."""
    if state.settings().presenting:
        above = _PRESENTING_BAR
    else:
        above = _HEADER + _LESSON_LINE * bool(lesson_menu.on_show())
    return max(min(_size()[1], 1600) - pixels(above + besides + 0.5), _FEWEST_PIXELS)


def box(height: int) -> DeltaGenerator:
    """A container whose height keeps the page still. On a phone it takes what it needs."""
    return st.container(height="content" if is_narrow() else height, border=False, gap="xsmall")


def _size() -> tuple[int, int]:
    return st.session_state.get("window", _PROJECTOR)
