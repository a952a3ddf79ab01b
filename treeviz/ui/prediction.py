"""The Predict page's two views: why one row gets its prediction, and a whole file's."""

import html
from typing import Any

import streamlit as st
from sklearn.base import is_classifier

from treeviz.analysis.paths import Explanation, Step, explain, members_of, steps
from treeviz.data.problem import Problem
from treeviz.data.wording import counted, listed, quoted
from treeviz.exporters.files import sheet_bytes
from treeviz.exporters.predictions import predict_file
from treeviz.figures.moves import moves_figure
from treeviz.figures.text import number_text
from treeviz.models.forests import ForestModel
from treeviz.models.trees import TreeModel
from treeviz.ui import screen
from treeviz.ui.by_hand.session import session
from treeviz.ui.player import player
from treeviz.ui.plot import plot
from treeviz.ui.row_form import Row
from treeviz.ui.text import alert
from treeviz.ui.workspace import Workspace

_LEVEL_HEIGHT = 80  # of the tree at its smallest type
_ROOT_HEIGHT = 112  # with the legend
_MOVES_HEIGHT = 175
_MOST_STEPS = 40
_PREVIEW_ROWS = 1000


def explanation_view(
    problem: Problem, model: TreeModel | ForestModel, row: Row, number: int
) -> None:
    """`number` is the tree whose path is shown, counted from 0."""
    explanation, tree = explain(model, row.frame), members_of(model)[number]
    with st.container(key="prediction", gap=None):
        st.html(f"<h3 style='margin: 0'>{html.escape(_headline(model, explanation))}</h3>")
        st.text(_details(problem, model, explanation, row))
    taken = steps(tree, row.frame, explanation.output)
    if isinstance(model, TreeModel):
        _steps(tree, taken, explanation, "The")
    else:
        path, whole = st.columns([3, 2])
        with path:
            _steps(tree, taken, explanation, f"Tree {number + 1}'s")
        with whole:
            figure = moves_figure(explanation, model.schema_.names, is_classifier(model))
            alt = "How far each feature moved the forest's prediction"
            plot(figure, alt=alt, key="moves", height=_MOVES_HEIGHT)
    # Room for the longest path in sight, so that the picture keeps its size from row to row.
    lines = max(min(tree.get_depth(), 4) + 1, 0 if isinstance(model, TreeModel) else 7)
    _lit_path(tree, int(tree.apply(row.frame)[0]), screen.room(besides=10.5 + 1.85 * lines))


def _lit_path(tree: TreeModel, leaf: int, room: int) -> None:
    """The picture is as tall as the path needs, so that both its ends are drawn."""
    levels = min(int(tree.tree_.depth[leaf]), _MOST_STEPS)
    height = max(room, _ROOT_HEIGHT + levels * _LEVEL_HEIGHT)
    # Without the table, thresholds stay in full: a typed value could fall inside a shortening.
    alone: dict[str, Any] = {"problem": None, "view": None, "panes": "tree", "controls": False}
    player(tree, key="path", height=height, path_to=leaf, report=False, **alone)


def _amount(model: TreeModel | ForestModel, value: float) -> str:
    return f"{value:.1%}" if is_classifier(model) else number_text(value)


def _label(model: TreeModel | ForestModel, value: Any) -> str:
    return str(value) if is_classifier(model) else number_text(float(value))


def _headline(model: TreeModel | ForestModel, explanation: Explanation) -> str:
    return f"Predicted {model.target_name_}: {_label(model, explanation.prediction)}"


def _details(
    problem: Problem, model: TreeModel | ForestModel, explanation: Explanation, row: Row
) -> str:
    sentences = []
    if is_classifier(model):
        shares = explanation.values
        likeliest = [place for place in (-shares).argsort(kind="stable")[:3] if shares[place]]
        parts = (f"{quoted(model.classes_[place])} {shares[place]:.1%}" for place in likeliest)
        sentences.append(f"{', '.join(parts)}.")
    if isinstance(model, ForestModel):
        sentences.append(_agreement(model, explanation, row))
    if row.place is not None:
        part = "training" if problem.is_train[row.place] else "test"
        noise = " with added noise" if problem.is_noisy[row.place] else ""
        actual = _label(model, problem.y.iloc[row.place])
        sentences.append(f"Actual, in this {part} row{noise}: {actual}.")
    return " ".join(sentences)


def _agreement(forest: ForestModel, explanation: Explanation, row: Row) -> str:
    encoded, trees = forest.encode(row.frame), counted(len(forest.estimators_), "tree")
    answers = [one.predictions_from(one.predict_encoded(encoded))[0] for one in forest.estimators_]
    if is_classifier(forest):
        return f"Chosen by {answers.count(explanation.prediction):,} of {trees}."
    return f"The mean of {trees}, from {number_text(min(answers))} to {number_text(max(answers))}."


def _steps(tree: TreeModel, taken: list[Step], explanation: Explanation, title: str) -> None:
    def line(text: str, rows: int, value: float, before: float) -> None:
        with st.container(horizontal=True, wrap=False, gap="small"):
            st.text(text, width="stretch")
            st.markdown(f":gray[{counted(rows, 'row')}]", width=80, text_alignment="right")
            arrow = "" if value == before else "▲" if value > before else "▼"
            st.markdown(f"{arrow} **{_amount(tree, value)}**", width=85, text_alignment="right")

    nodes = tree.tree_
    what = f"share of {quoted(explanation.prediction)}" if is_classifier(tree) else "prediction"
    with st.container(key="steps", gap="xxsmall"):
        start = nodes.value[0, explanation.output]
        line(f"{title} {what} before any question", nodes.rows[0], start, start)
        for step in taken[:_MOST_STEPS]:
            own = "" if f"is {step.value}" in step.text else f"  (here {step.value})"
            line(step.text + own, nodes.rows[step.node], step.after, step.before)
        if rest := taken[_MOST_STEPS:]:
            more = counted(len(rest), "more question")
            line(f"After {more}", nodes.rows[rest[-1].node], rest[-1].after, rest[0].before)


def file_view(work: Workspace, model: TreeModel | ForestModel, is_hand_made: bool) -> None:
    """A file that cannot be read, or that lacks a column, raises DataError."""
    file = st.file_uploader("New rows: CSV, Excel, Parquet, JSON or ARFF", key="new_rows")
    if file is None:
        st.text(f"It needs the columns {listed(model.schema_.names, 20)}. Others are kept.")
        return
    predictions = work.cached(
        "predictions",
        session(work).history[-1] if is_hand_made else None,  # parameters do not describe it
        model,
        file.file_id,
        compute=lambda: predict_file(
            model, file.getvalue(), file.name, training_notes=work.table.notes
        ),
        doing="Predicting…",
    )
    for note in (note for note in predictions.notes if note.warning):
        alert(note, "warning")
    st.download_button(
        f"Download {counted(len(predictions.answers), 'prediction')}",
        lambda: sheet_bytes(predictions.as_csv()),
        "predictions.csv",
        "text/csv",
        type="primary",
        icon=":material/download:",
        on_click="ignore",
    )
    preview = predictions.preview(_PREVIEW_ROWS)
    st.dataframe(
        preview,
        hide_index=True,
        height="content" if len(preview) < 9 else screen.room(besides=23),
        placeholder="",
        alt="The file's first rows, with their predictions",
    )
    if len(predictions.cells) > _PREVIEW_ROWS:
        st.caption(f"The first {_PREVIEW_ROWS:,} rows.")
    with st.expander("How the file was read"):
        st.text("\n".join(map(str, predictions.notes)) or "As it is.")
