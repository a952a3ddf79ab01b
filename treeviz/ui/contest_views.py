"""The Compare page's views: pictures side by side, and the detail behind the verdict."""

from collections.abc import Callable
from typing import Any

import plotly.graph_objects as go
import streamlit as st

from treeviz.analysis.contest import ROW_REASONS, Side, confusion, row_table, spread_text
from treeviz.data.wording import counted
from treeviz.figures.contest import (
    confusion_figure,
    for_half_a_page,
    residual_figures,
    ring_test_rows,
    seeds_figure,
)
from treeviz.figures.points import caption_text
from treeviz.figures.regions import regions_figure
from treeviz.figures.sampled_regions import sampled_regions_figure
from treeviz.models.forests import ForestModel
from treeviz.models.from_sklearn import as_tree_model
from treeviz.models.trees import TreeModel
from treeviz.ui import screen
from treeviz.ui.contest import OURS, THEIRS, Contest
from treeviz.ui.player import player
from treeviz.ui.plot import captioned_plot, plot
from treeviz.ui.workspace import Workspace


def _height(besides: float = 0) -> int:
    """What is left under the scores, less some lines for a caption."""
    return screen.room(besides=18.5 + besides)


def _chart(figure: go.Figure, key: str, alt: str) -> None:
    plot(figure, height=_height(), key=key, alt=alt)


def _regions_of(work: Workspace, name: str, side: Side, ours: Side) -> go.Figure:
    def draw() -> dict[str, Any]:
        if isinstance(ours.model, ForestModel):
            return sampled_regions_figure(side.model, ours.model, work.problem, work.view).to_dict()
        return regions_figure(as_tree_model(side.model), work.problem, work.view).to_dict()

    shared = work.cached(
        f"regions of {name}", ours.model, work.view, compute=draw, doing="Drawing…"
    )
    figure = go.Figure(shared).update_layout(height=_height(3))
    figure.layout.xaxis.title.text += caption_text(f"Model: {name}.")
    return figure


def our_regions_alone(work: Workspace, ours: Side) -> None:
    """For while scikit-learn is still fitting."""
    with st.columns(2)[0]:
        figure = _regions_of(work, OURS, ours, ours)
        captioned_plot(figure, height=_height(3), key="regions", alt=f"{OURS}: the regions")


def regions(contest: Contest) -> None:
    work = contest.work
    for column, (name, side) in zip(st.columns(2), contest.sides.items(), strict=True):
        figure = _regions_of(work, name, side, contest.ours)
        if contest.differs.any():
            ring_test_rows(figure, work.problem, work.view, contest.differs)
        with column:
            alt = f"{name}: the regions, with disagreements ringed"
            captioned_plot(
                for_half_a_page(figure), height=_height(3), key=f"regions_{name}", alt=alt
            )


def trees(contest: Contest) -> None:
    work, partings = contest.work, contest.comparison.partings

    def convert() -> TreeModel:
        theirs = as_tree_model(contest.theirs.model, work.problem.X_train)
        theirs.target_name_ = contest.ours.model.target_name_
        return theirs

    models = contest.ours.model, work.cached("their tree", contest.ours.model, compute=convert)
    for column, model, nodes in zip(st.columns(2), models, ("node", "sklearn_node"), strict=True):
        with column:
            player(
                model,
                work.problem,
                None,
                key=f"compare_{nodes}",
                panes="tree",
                height=_height(),
                controls=False,
                report=False,
                node_marks={"the trees part here": partings[nodes]} if len(partings) else None,
            )


def differences(contest: Contest) -> None:
    partings = contest.comparison.partings
    if partings.empty:
        st.caption("The trees never part.")
        return
    st.caption(
        f"The trees part at {counted(len(partings), 'node')}. Both gains are measured on that "
        "node's rows. Below it, the trees are compared only where they hold the same rows."
    )
    titles: dict[str, Any] = {"depth": "Depth", "rows": "Rows", "reason": "Why", "rule": OURS}
    titles["gain"] = st.column_config.NumberColumn("Its gain", format="%.6g")
    titles |= {"sklearn_rule": THEIRS, "sklearn_gain": titles["gain"]}
    st.dataframe(
        partings.assign(reason=partings["reason"].map(ROW_REASONS))[list(titles)],
        column_config=titles,
        hide_index=True,
        height="content" if len(partings) < 10 else _height(3),
        placeholder="",
        alt="The nodes where the trees part",
    )


def answers(contest: Contest) -> None:
    differs = contest.differs
    table = row_table(
        contest.work.problem, contest.ours, contest.theirs, contest.comparison, differs
    )
    label = f"Only where they disagree ({differs.sum():,})"
    if differs.any() and st.toggle(label, value=True, key="only_disagreements"):
        table = table[differs]
    st.dataframe(
        table.set_axis(table.index + 1).rename_axis("Row"),  # counted as on the other pages
        height="content" if len(table) < 10 else _height(3),
        placeholder="",
        alt="Both libraries' answers for the test rows",
    )


def errors(contest: Contest) -> None:
    problem, predictions = contest.work.problem, [s.predicted for s in contest.sides.values()]
    if problem.task == "classification":
        figures = [confusion_figure(confusion(problem, predicted)) for predicted in predictions]
    else:
        figures = residual_figures(problem.y_test, predictions)
    for column, name, figure in zip(st.columns(2), contest.sides, figures, strict=True):
        figure.layout.xaxis.title.text += f", by {name}"
        with column:
            _chart(figure, f"errors_{name}", f"{name}: the errors on the test rows")


def seeds(contest: Contest) -> None:
    problem, found = contest.work.problem, {name: contest.seeds(name) for name in contest.sides}
    left, right = st.columns([2, 1])
    with left:
        _chart(seeds_figure(problem, found), "seeds", "Each library's test score under each seed")
    right.caption("The same rows and settings, with only the model's random seed changed.")
    right.text(spread_text(problem, found[OURS], OURS))
    if not contest.seeds_are_quick:  # or it is said above
        right.text(spread_text(problem, found[THEIRS], THEIRS))


def views_for(work: Workspace) -> dict[str, Callable[[Contest], None]]:
    """Title -> what fills the view, for those that have something to show."""
    views: dict[str, Callable[[Contest], None]] = {"Regions": regions}
    if work.settings.model == "tree":
        views |= {"Trees": trees, "Where they part": differences}
    if len(work.problem.y_test):
        mistakes = "Confusion" if work.problem.task == "classification" else "Residuals"
        views |= {"Test rows": answers, mistakes: errors, "Seeds": seeds}
    return views
