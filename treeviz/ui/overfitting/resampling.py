"""Demonstrations that vary the training rows: instability, bias and variance, learning curves."""

from dataclasses import replace

import plotly.graph_objects as go
import streamlit as st

from treeviz.analysis.bias_variance import BiasVariance, bias_variance
from treeviz.analysis.complexity import LIFTED
from treeviz.analysis.folds import FOLDS
from treeviz.analysis.instability import disagreement, resampled_trees
from treeviz.analysis.tuning import Tuning, learning_curve
from treeviz.data.datasets import DATASETS, Dataset, load_dataset
from treeviz.data.problem import Problem, prepare
from treeviz.figures import overfitting_text as text
from treeviz.figures.instability import overlay_figure
from treeviz.figures.overfitting import bias_variance_figure, learning_figure
from treeviz.ui import state
from treeviz.ui.overfitting import parts
from treeviz.ui.overfitting.study import Study
from treeviz.ui.plot import plot

_CAPTION = 3.2  # rem
RESAMPLES = 10
DRAWS = 20
DEPTHS = range(1, 16)
TRUTH_POINTS = 500


def instability(study: Study) -> parts.Limits:
    tuning = study.tuning(study.work.settings.over)
    for number, (column, place) in enumerate(zip(st.columns(2), _pair(tuning), strict=True)):
        with column:
            _overlay(study, tuning, place, f"overlay_{number}")
    st.caption(
        f"The lines are {RESAMPLES} trees, each grown on training rows drawn at random "
        "with replacement."
    )
    return tuning.limits(tuning.recommended)


def _pair(tuning: Tuning) -> list[int]:
    """The recommended tree and the most complex one; if those are the same, the simplest too."""
    last = len(tuning.values) - 1
    return [tuning.recommended if tuning.recommended < last else 0, last]


def _overlay(study: Study, tuning: Tuning, place: int, key: str) -> None:
    problem, view, model = study.problem, study.work.view, study.new_tree(**tuning.limits(place))
    X, rows = (problem.X_test, "test rows") if len(problem.X_test) else (problem.X, "rows")

    def compute() -> tuple[float, go.Figure]:
        models = resampled_trees(model, problem, RESAMPLES)
        return disagreement(models, X), overlay_figure(models, problem, view)

    gap, figure = study.cached(key, model, view, compute=compute, trees=RESAMPLES)
    sentence = text.instability_sentence(problem.task, gap, rows)
    st.markdown(f"{parts.title(tuning, place)}  \n{sentence}")
    plot(
        figure,
        key=key,
        alt="The boundaries of trees grown on resampled rows",
        height=parts.height(study, _CAPTION),
    )


def learning(study: Study) -> parts.Limits:
    tuning, task = study.tuning(study.work.settings.over), study.problem.task
    places = _pair(tuning)
    values = tuple(tuning.values[place] for place in places)
    curve = study.cached(
        "learning curve",
        tuning.over,
        values,
        compute=lambda: learning_curve(study.sweep(), study.folds(), tuning.over, values),
        trees=2 * FOLDS,  # the smaller sizes together cost about as much as the largest
    )
    for which, (column, place) in enumerate(zip(st.columns(2), places, strict=True)):
        with column:
            sentence = text.learning_sentence(curve, which, task)
            st.markdown(f"{parts.title(tuning, place)}  \n{sentence}")
            alt = "Training and cross-validation scores against the number of training rows"
            plot(
                learning_figure(curve, which, task),
                key=f"learning_{which}",
                alt=alt,
                height=parts.height(study),
            )
    return tuning.limits(tuning.recommended)


def bias_and_variance(study: Study) -> parts.Limits:
    dataset, problem = study.work.dataset, study.problem
    if not (dataset and dataset.generated and problem.y.name == dataset.target):
        _offer_generated_data()
        return {}
    found = study.cached("bias and variance", compute=lambda: _measure(study, dataset), trees=DRAWS)
    parts.headline(text.bias_variance_sentence(found, problem.task))
    figure = bias_variance_figure(found, problem.task)
    plot(
        figure,
        key="bias_variance",
        alt="Bias, variance and their sum against depth",
        height=parts.height(study, _CAPTION),
    )
    st.caption(
        f"{DRAWS} trees, each grown on {len(problem.y_train):,} newly generated rows, against the "
        f"noiseless truth at {TRUTH_POINTS} further points."
    )
    return LIFTED | {"max_depth": found.depths[found.total.argmin()]}


def _offer_generated_data() -> None:
    st.markdown("Bias is the distance from the true pattern, which only generated data has.")
    with st.container(horizontal=True):
        for key in ("moons", "sine"):
            opening = {"data": key, "target": None}
            st.button(f"Show it on {DATASETS[key].title}", on_click=state.change, kwargs=opening)


def _measure(study: Study, dataset: Dataset) -> BiasVariance:
    work, features = study.work, list(study.problem.X.columns)

    def generate(size: int, seed: int) -> Problem:
        table = load_dataset(work.settings.data, size, work.settings.noise, seed)
        choices = replace(work.choices, features=dataset.features, classes=None, test_share=0.0)
        return prepare(table.frame, choices)

    # One large table, cut into equal parts, is as good as many small ones and quicker to make.
    size, seed = len(study.problem.y_train), work.settings.data_seed
    pool, points = generate(DRAWS * size, seed + 1), generate(TRUTH_POINTS, seed + 2).X
    X, y = pool.X[features], pool.y
    models = [
        study.new_tree(max_depth=max(DEPTHS)).fit(X.iloc[draw::DRAWS], y.iloc[draw::DRAWS])
        for draw in range(DRAWS)
    ]
    return bias_variance(models, points, dataset.truth(points), DEPTHS)
