"""Keep a user's text literal in the places that would interpret it."""

import html
import math
import re

import graphviz

_CONTROL_CHARACTERS = re.compile(r"[\x00-\x1f\x7f\ufffe\uffff]")


def plotly_text(text: object) -> str:
    """For titles, legends, ticks and hover, where plotly reads tags, `%{y}` and `$...$`."""
    return html.escape(str(text), quote=False).replace("%", "&#37;").replace("$", "&#36;")


def dot_text(text: object) -> str:
    """For a plain DOT label, where Graphviz reads entities, backslashes and outer brackets."""
    return graphviz.escape(_one_line(text).replace("&", "&amp;"))


def dot_html_text(text: object) -> str:
    """For text inside an HTML-like DOT label."""
    return html.escape(_one_line(text)).replace("\\", "\\\\")


def shortened(text: object, limit: int) -> str:
    """At most `limit` characters. The middle goes, as the end often holds the number."""
    whole = str(text)
    if len(whole) <= limit:
        return whole
    tail = (limit - 1) // 2
    return f"{whole[: limit - 1 - tail]}…{whole[len(whole) - tail :]}"


def number_text(value: float, spread: float = 0.0) -> str:
    """Four significant digits, or as many more as tell apart values within `spread` of it."""
    crowding = math.ceil(math.log10(abs(value) / spread)) if 0 < spread < abs(value) else 0
    digits = min(max(4, crowding + 2), 15)
    return f"{value:,.0f}" if 10 ** (digits - 1) <= abs(value) < 1e15 else f"{value:,.{digits}g}"


def _one_line(text: object) -> str:
    return _CONTROL_CHARACTERS.sub(" ", str(text))
