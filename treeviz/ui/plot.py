"""A plotly figure on a page, with PNG and SVG downloads.

`st.plotly_chart` builds its chart afresh on every change, which takes longer than most fits, and
it cannot save a picture for a slide.
"""

import html
import re
import textwrap
from collections.abc import Callable
from typing import Any

import plotly.graph_objects as go
import plotly.io
import streamlit as st

from treeviz.figures import player_assets
from treeviz.figures.points import caption_text
from treeviz.ui import screen
from treeviz.ui.player import PLOTLY_URL

_CAPTION_LINE = re.compile(r"<br><span[^<>]*>([^<>]*)</span>")  # as `caption_text` writes it
_CAPTION_WIDTH = 120  # characters, in a download


def plot(
    figure: go.Figure | dict[str, Any],
    *,
    alt: str,
    key: str,
    height: int,
    caption: str = "",
    on_click: Callable[[Any], None] | None = None,
) -> None:
    """`key` also names the file, and `caption` goes only there. `on_click` gets a point's x."""
    chart = st.components.v2.component(
        "treeviz_chart",
        css=player_assets.source("chart.css"),
        js=player_assets.script("chart.js"),
        isolate_styles=False,  # plotly puts its own styles in the document's head
    )
    chart(
        key=key,
        height=height,
        on_click_change=lambda: on_click and on_click(st.session_state[key].click["x"]),
        data={
            "figure": plotly.io.to_json(figure, validate=False),
            "alt": alt,
            "height": height,
            "magnification": screen.magnification(),
            "filename": key,
            "caption": caption_text(*textwrap.wrap(caption, _CAPTION_WIDTH)),
            "reportsClicks": on_click is not None,
            "plotlyUrl": PLOTLY_URL,
        },
    )


def captioned_plot(figure: go.Figure, **options: Any) -> None:
    """Plotly cannot wrap text, so the x axis's notes go on the page. Downloads keep them.

    It changes the figure, because a copy of one with many rows is slow.
    """
    whole = figure.layout.xaxis.title.text
    notes = html.unescape(" ".join(_CAPTION_LINE.findall(whole)))
    with st.container(gap=None):
        plot(figure.update_xaxes(title_text=_CAPTION_LINE.sub("", whole)), caption=notes, **options)
        st.html(f"<div style='font-size: 0.85rem; opacity: 0.75'>{html.escape(notes)}</div>")
