"""The kinds of ensemble in one table, beside a single tree."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
import streamlit as st

from treeviz.analysis.forest.trace import trace
from treeviz.analysis.scores import SCORE_NAMES, score_text, train_and_test
from treeviz.figures.forest.sentences import ensembles_sentence, recipe
from treeviz.models.forests import ForestModel
from treeviz.ui.forest import PRESETS, fitted_forest, preset_of
from treeviz.ui.limits import check_work
from treeviz.ui.workspace import Workspace

_SCORES = ["Train", "Test", "Out-of-bag", "Its trees alone, test"]


def ensembles(work: Workspace, forest: ForestModel) -> None:
    problem, settings = work.problem, work.settings
    in_use = preset_of(settings)
    mixes = PRESETS | {in_use: PRESETS.get(in_use, {})}
    check_work(
        len(problem.y_train),
        forest.n_features_in_,
        settings.max_depth,
        len(mixes) * forest.n_estimators,
    )
    with st.container(gap=None):
        rows = {"Single tree": _single_tree(work)} | {
            name: _ensemble(replace(work, settings=replace(settings, **mix)))
            for name, mix in mixes.items()
        }
    table = pd.DataFrame.from_dict(rows, orient="index")
    st.text(ensembles_sentence(table["Test"], problem))
    table[_SCORES] = table[_SCORES].map(lambda value: score_text(problem.task, value))
    # Nothing in it is the user's text, so it may be read as Markdown.
    st.table(table.rename(index={in_use: f"**{in_use}** (in use)"}))
    st.caption(
        f"{SCORE_NAMES[problem.task]}. Every ensemble has {forest.n_estimators:,} of the "
        "sidebar's trees, and a row's out-of-bag answer comes from those that never drew it."
    )


def _single_tree(work: Workspace) -> dict[str, Any]:
    plain = replace(work, settings=replace(work.settings, algorithm="cart", max_features=None))
    tree = plain.tree
    scores = work.cached("scores", tree, compute=lambda: train_and_test(tree, work.problem))
    rows, features = work.problem.X_train.shape
    return _row(f"all {rows:,}", f"all {features:,}", scores.train, scores.test, np.nan, np.nan)


def _ensemble(work: Workspace) -> dict[str, Any]:
    forest = fitted_forest(work)
    found = work.cached("forest trace", forest, compute=lambda: trace(forest, work.problem))
    scores = found.train[-1], found.test[-1], found.out_of_bag[-1], found.member_test.mean()
    return _row(*recipe(forest), *scores)


def _row(*cells: Any) -> dict[str, Any]:
    return dict(zip(["Rows for a tree", "Features", *_SCORES], cells, strict=True))
