"""How far each feature moved one row's prediction."""

from typing import Any

import numpy as np

from treeviz.analysis.paths import Explanation
from treeviz.figures.palette import NEUTRAL, axis_layout, base_layout
from treeviz.figures.text import plotly_text, shortened

MOST_BARS = 6


def moves_figure(explanation: Explanation, names: list[str], of_class: bool) -> dict[str, Any]:
    """The bars add up to the whole move: the smallest share one bar."""
    order = np.argsort(-np.abs(explanation.moves), kind="stable")
    shown = order if len(order) <= MOST_BARS else order[: MOST_BARS - 1]
    labels = [plotly_text(shortened(names[feature], 24)) for feature in shown]
    moves = explanation.moves[shown].tolist()
    if len(rest := order[len(shown) :]):
        labels.append(f"{len(rest):,} others")
        moves.append(float(explanation.moves[rest].sum()))
    places, style = list(range(len(moves))), "+.1~%" if of_class else "+.3~g"
    bars = {
        "type": "bar",
        "orientation": "h",
        "x": moves,
        "y": places,
        "marker": {"color": NEUTRAL},
        "hovertemplate": f"%{{x:{style}}}<extra></extra>",
    }
    what = f"P({shortened(explanation.prediction, 16)})"
    title = f"Change in the forest's {plotly_text(what) if of_class else 'prediction'}"
    layout = base_layout(
        xaxis=axis_layout(title, tickformat=style, zeroline=True),
        yaxis=axis_layout(
            "", tickvals=places, ticktext=labels, autorange="reversed", showgrid=False
        ),
    )
    return {"data": [bars], "layout": layout}
