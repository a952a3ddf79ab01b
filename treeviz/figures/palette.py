"""The colours and the plotly layout that every figure shares."""

import colorsys
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

# Okabe and Ito's and Paul Tol's colour-blind-safe colours, mid-toned to suit light and dark pages.
CLASS_COLOURS = (
    "#1a7fc4",
    "#e69f00",
    "#009e73",
    "#cc79a7",
    "#d55e00",
    "#56b4e9",
    "#999933",
    "#aa4499",
    "#8c6d4f",
    "#7b6fd6",
    "#44aa99",
    "#ee6677",
)
# Scores are drawn beside regions, so they keep clear of the first classes' colours.
TRAIN_COLOUR = "#808495"
TEST_COLOUR = "#8457f0"
VALIDATION_COLOUR = "#a8622d"  # training rows that were left out: of a fold, or of a tree's bag
ACCENT = "#d6336c"  # the thing to look at: a cut, a chosen value, a marked node
NEUTRAL = "#808495"  # baselines and whatever is in the background

# Viridis without its ends, which vanish on a black and on a white page.
REGRESSION_SCALE = ("#5b4a9e", "#3e6fa3", "#25908f", "#35b779", "#90d743", "#ecc918")
REGION_OPACITY = 0.22


def class_colours(count: int) -> list[str]:
    """One colour for each class, in the order of a model's `classes_`."""
    return [
        CLASS_COLOURS[index] if index < len(CLASS_COLOURS) else _spare_colour(index)
        for index in range(count)
    ]


def _spare_colour(index: int) -> str:
    """Steps of the golden angle keep neighbouring classes far apart in hue."""
    shade = colorsys.hls_to_rgb(index * 0.381966 % 1, (0.42, 0.52, 0.62)[index % 3], 0.6)
    return _hex(*(round(255 * channel) for channel in shade))


def value_colours(values: ArrayLike, low: float, high: float) -> list[str]:
    """The colour of each value on the regression scale, which runs from low to high."""
    position = (np.asarray(values, dtype=float) - low) / ((high - low) or 1.0)
    stops = np.linspace(0, 1, len(REGRESSION_SCALE))
    channels = np.array([_channels(colour) for colour in REGRESSION_SCALE]).T
    mixed = [np.interp(position, stops, channel).round().astype(int) for channel in channels]
    return [_hex(*colour) for colour in np.column_stack(mixed).tolist()]


def regression_colorscale() -> list[list[Any]]:
    """The regression scale as plotly's `colorscale`."""
    last = len(REGRESSION_SCALE) - 1
    return [[index / last, colour] for index, colour in enumerate(REGRESSION_SCALE)]


def translucent(colour: str, opacity: float = REGION_OPACITY) -> str:
    """A see-through colour is pale on a light page and dim on a dark one."""
    red, green, blue = _channels(colour)
    return f"rgba({red},{green},{blue},{opacity:.3g})"


def on_white(colour: str, opacity: float) -> str:
    """The solid colour that a translucent one makes on white paper."""
    return _hex(*(round(255 - opacity * (255 - channel)) for channel in _channels(colour)))


def base_layout(**overrides: Any) -> dict[str, Any]:
    """The shared plotly layout. It sets no text colour, so that the page's theme decides."""
    return {
        "font": {"size": 14},
        "margin": {"l": 10, "r": 10, "t": 10, "b": 10},
        "paper_bgcolor": "rgba(0,0,0,0)",
        "plot_bgcolor": "rgba(0,0,0,0)",
        "colorway": list(CLASS_COLOURS),
        "legend": {"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom", "font": {"size": 14}},
        "hovermode": "closest",
        **overrides,
    }


def axis_layout(title: str, **overrides: Any) -> dict[str, Any]:
    """A plotly axis, legible on a projector. Pass a user's text through `plotly_text` first."""
    return {
        "title": {"text": title, "standoff": 6, "font": {"size": 14}},
        "tickfont": {"size": 13},
        "automargin": True,
        "zeroline": False,
        "gridcolor": translucent(NEUTRAL, 0.18),
        **overrides,
    }


def _channels(colour: str) -> tuple[int, ...]:
    return tuple(bytes.fromhex(colour.removeprefix("#")))


def _hex(red: int, green: int, blue: int) -> str:
    return f"#{red:02x}{green:02x}{blue:02x}"
