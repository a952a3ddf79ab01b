"""A plotly chart that can be downloaded as PNG and as SVG."""

import html
import re
import textwrap
from typing import Any

import plotly.graph_objects as go
import plotly.io
import streamlit as st

from treeviz.figures import player_assets
from treeviz.figures.points import caption_text
from treeviz.ui import screen
from treeviz.ui.player import PLOTLY_URL

# Plotly's own toolbar offers one format only, and in the page's colours.
_BUTTONS = """<div>
<button value="png" title="Download the plot as PNG">PNG</button>
<button value="svg" title="Download the plot as SVG">SVG</button>
</div>"""
_STYLE = """
div { position: absolute; left: 0; bottom: 0; z-index: 1; display: flex; }
button {
  padding: 2px 4px; border: 0; background: none; cursor: pointer;
  font: 12px var(--st-font); color: var(--st-text-color); opacity: 0.65;
}
button:hover, button:focus-visible { opacity: 1; text-decoration: underline; }
"""
_CAPTION_LINE = re.compile(r"<br><span[^<>]*>([^<>]*)</span>")  # as `caption_text` writes it
_CAPTION_WIDTH = 120  # characters, in a download


def plot(figure: Any, *, alt: str, key: str, saved: Any = None, **options: Any) -> Any:
    """`st.plotly_chart`, with the two buttons in its bottom corner. `key` also names the file.

    `saved` is the figure to download, where it is not the one shown.
    """
    options["config"] = {"displayModeBar": False} | options.get("config", {})
    buttons = st.components.v2.component(
        "treeviz_save_plot", html=_BUTTONS, css=_STYLE, js=player_assets.script("save_plot.js")
    )
    with st.container(gap=None):
        event = st.plotly_chart(_as_shown(figure), key=key, alt=alt, **options)
        text = plotly.io.to_json(figure if saved is None else saved, validate=False)
        buttons(data={"figure": text, "filename": key, "plotlyUrl": PLOTLY_URL})
    return event


def _as_shown(figure: Any) -> Any:
    """While presenting, a figure's type grows with the page's."""
    if (factor := screen.magnification()) == 1:
        return figure
    parts = figure if isinstance(figure, dict) else figure.to_dict()
    return parts | {"layout": _enlarged(parts.get("layout", {}), factor)}


def _enlarged(part: Any, factor: float, name: str = "") -> Any:
    if isinstance(part, list | tuple):
        return [_enlarged(each, factor) for each in part]
    if not isinstance(part, dict) or name == "template":
        return part
    if name.endswith("font") and "size" in part:
        return part | {"size": part["size"] * factor}
    return {key: _enlarged(value, factor, key) for key, value in part.items()}


def captioned_plot(figure: go.Figure, **options: Any) -> None:
    """Plotly cannot wrap text, so the x axis's notes go on the page. Downloads keep them.

    It changes the figure, because a copy of one with many rows is slow.
    """
    whole = figure.layout.xaxis.title.text
    title = _CAPTION_LINE.sub("", whole)
    notes = html.unescape(" ".join(_CAPTION_LINE.findall(whole)))
    caption = caption_text(*textwrap.wrap(notes, _CAPTION_WIDTH))
    saved = figure.update_xaxes(title_text=title + caption).to_dict()
    with st.container(gap=None):
        plot(figure.update_xaxes(title_text=title), saved=saved, **options)
        st.html(f"<div style='font-size: 0.85rem; opacity: 0.75'>{html.escape(notes)}</div>")
