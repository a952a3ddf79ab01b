"""A plotly chart that can be downloaded as PNG and as SVG."""

from typing import Any

import plotly.io
import streamlit as st

from treeviz.figures import player_assets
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


def plot(figure: Any, *, alt: str, key: str, **options: Any) -> Any:
    """`st.plotly_chart`, with the two buttons in its bottom corner. `key` also names the file."""
    options["config"] = {"displayModeBar": False} | options.get("config", {})
    buttons = st.components.v2.component(
        "treeviz_save_plot", html=_BUTTONS, css=_STYLE, js=player_assets.script("save_plot.js")
    )
    with st.container(gap=None):
        event = st.plotly_chart(figure, key=key, alt=alt, **options)
        text = plotly.io.to_json(figure, validate=False)
        buttons(data={"figure": text, "filename": key, "plotlyUrl": PLOTLY_URL})
    return event
