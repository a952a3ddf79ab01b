"""A tree through Graphviz: its DOT source, a picture for a slide, and the player's layout."""

import threading
from typing import Literal

import graphviz
import pygraphviz

from treeviz.analysis.replay import Excerpt
from treeviz.data.wording import counted
from treeviz.engine.nodes import Floats
from treeviz.figures import palette
from treeviz.figures.cards import Card, node_cards
from treeviz.figures.points import named_colours
from treeviz.figures.regions import excerpt_note
from treeviz.figures.text import dot_html_text, dot_text, shortened
from treeviz.models.trees import TreeModel

MAX_PICTURE_NODES = 255
POINTS_AN_INCH = 72
PNG_SIDE = 40  # inches at most, so that a wide tree stays a picture that programs can open
FONT = "Helvetica,Arial,sans-serif"
INK, SOFT_INK, TRACK = "#22252e", "#555a68", "#e6e7eb"
KEYS_A_LINE = 6

_GRAPHVIZ = threading.Lock()  # it has global state, and each visitor is a thread


def tree_dot(
    model: TreeModel, encoded: Floats | None = None, max_nodes: int = MAX_PICTURE_NODES
) -> str:
    """DOT source. Beyond `max_nodes` the weakest branches are folded, and the caption says so.

    With the table's `encoded` rows, thresholds are shortened as far as changes no row's path.
    """
    tree = model.tree_
    excerpt = Excerpt.of(tree, tree.split_order(), max_nodes)
    cards = node_cards(model, excerpt, encoded)
    graph = graphviz.Digraph(
        "tree",
        graph_attr={"ordering": "out", "nodesep": "0.18", "ranksep": "0.55", "pad": "0.2"},
        node_attr={"shape": "box", "style": "rounded,filled", "margin": "0.08,0.05"},
        edge_attr={"arrowhead": "none", "tailport": "s", "headport": "n"},
    )
    for kind in ("graph", "node", "edge"):
        graph.attr(kind, fontname=FONT, fontsize="13", fontcolor=INK)
    graph.attr(label=_caption(model, excerpt_note(excerpt)))
    names = [str(node) for node in excerpt.nodes]
    for place, (name, card) in enumerate(zip(names, cards, strict=True)):
        graph.node(name, _label(card, excerpt.splits_beyond[place]), **_node_style(card))
        if place:
            graph.edge(
                names[excerpt.parents[place]],
                name,
                label=dot_text(f" {card.answer} "),
                color=palette.on_white(card.colour, 0.5),
                penwidth=f"{max(1.2, 16 * card.rows / cards[0].rows):.1f}",
            )
    return str(graph.source)


def tree_picture(
    model: TreeModel,
    format: Literal["svg", "png", "pdf"],
    encoded: Floats | None = None,
    max_nodes: int = MAX_PICTURE_NODES,
) -> bytes:
    """The tree of `tree_dot`, laid out and drawn."""
    resolution = {"dpi": "200", "size": f"{PNG_SIDE},{PNG_SIDE}"} if format == "png" else {}
    return _draw(tree_dot(model, encoded, max_nodes), format, **resolution)


def horizontal_positions(parents: list[int], widths: list[int], gap: float = 8) -> list[float]:
    """The centres that Graphviz gives to boxes of these widths, in pixels from the left."""
    boxes = [f"{place} [width={width / POINTS_AN_INCH:.4f}]" for place, width in enumerate(widths)]
    edges = [f"{parent} -> {place}" for place, parent in enumerate(parents) if place]
    settings = [
        f"graph [ordering=out splines=none nodesep={gap / POINTS_AN_INCH:.4f}]",
        'node [shape=box fixedsize=true label=""]',
    ]
    source = f"digraph {{ {'; '.join(settings + boxes + edges)} }}"
    lines = (line.split() for line in _draw(source, "plain").splitlines())
    centres = {int(line[1]): float(line[2]) for line in lines if line[0] == b"node"}
    return [round(centres[place] * POINTS_AN_INCH, 1) for place in range(len(widths))]


def _draw(source: str, format: str, **attributes: str) -> bytes:
    with _GRAPHVIZ:
        graph = pygraphviz.AGraph(string=source)
        graph.graph_attr.update(attributes)
        drawing = bytes(graph.draw(format=format, prog="dot"))
        graph.close()
    return drawing


def _node_style(card: Card) -> dict[str, str]:
    if card.question:
        return {"fillcolor": "white", "color": "#a9acb6"}
    style = "rounded,filled,dashed" if card.rows < 5 else "rounded,filled"
    fill = palette.on_white(card.colour, 0.36 * card.sureness)
    return {"fillcolor": fill, "color": card.colour, "style": style}


def _label(card: Card, folded: int) -> str:
    count = counted(card.rows, "row")
    if folded:
        count += f"<br/><i>{counted(folded, 'split')} folded</i>"
    lines = (
        f"<b>{dot_html_text(card.question or card.label) or ' '}</b>",
        _bar(card),
        f'<font point-size="12" color="{SOFT_INK}">{count}</font>',
    )
    return f"<{_table(''.join(f'<tr><td>{line}</td></tr>' for line in lines), padding=1)}>"


def _bar(card: Card) -> str:
    rest = 1 - sum(share for _, share in card.shares)
    lengths = [(fill, round(share * card.width)) for fill, share in [*card.shares, (TRACK, rest)]]
    cells = "".join(
        f'<td bgcolor="{fill}" width="{length}" height="8"></td>'
        for fill, length in lengths
        if length > 0
    )
    return _table(f"<tr>{cells}</tr>")


def _caption(model: TreeModel, note: str) -> str:
    """The target, its classes' colours, and what is left out."""
    named = named_colours(model.classes_.tolist()) if hasattr(model, "classes_") else []
    keys = [
        f'<font color="{colour}">■</font> {dot_html_text(shortened(label, 30))}'
        for label, colour in named
    ]
    lines = [
        f"<b>Predicts {dot_html_text(shortened(model.target_name_, 60))}</b>",
        *("   ".join(keys[at : at + KEYS_A_LINE]) for at in range(0, len(keys), KEYS_A_LINE)),
        *([dot_html_text(note)] if note else []),
    ]
    rows = "".join(f"<tr><td>{line}</td></tr>" for line in lines)
    spacer = '<tr><td height="10"></td></tr>'
    return f"<{_table(spacer + rows, padding=2)}>"


def _table(rows: str, padding: int = 0) -> str:
    return f'<table border="0" cellspacing="0" cellpadding="{padding}">{rows}</table>'
