"""Our scores beside scikit-learn's, from the same rows and settings."""

import streamlit as st

from treeviz.analysis.scores import Scores, score_text, train_and_test
from treeviz.models.reference import sklearn_twin
from treeviz.ui.workspace import Workspace

# Beyond this many cells scikit-learn takes seconds, so it runs only when asked.
_QUICK_CELLS = 500_000


def our_scores(work: Workspace) -> Scores:
    tree = work.tree
    return work.cached("scores", tree, compute=lambda: train_and_test(tree, work.problem))


def sklearn_scores(work: Workspace) -> Scores:
    tree, problem = work.tree, work.problem

    def fit_and_score() -> Scores:
        twin = sklearn_twin(tree, problem.X_train).fit(problem.X_train, problem.y_train)
        return train_and_test(twin, problem)

    return work.cached("sklearn scores", tree, compute=fit_and_score, doing="scikit-learn…")


def scoreboard(work: Workspace) -> None:
    """Call it last on a page: scikit-learn is the slow side."""
    task = work.problem.task

    def line(name: str, scores: Scores) -> None:
        train, test = score_text(task, scores.train), score_text(task, scores.test)
        st.markdown(
            f"{name} :gray[train] **{train}** :gray[test] **{test}**", text_alignment="right"
        )

    with st.container(key="scoreboard", gap=None, width="content", horizontal_alignment="right"):
        line("treeviz", our_scores(work))
        if work.tree_parameters.get("algorithm", "cart") != "cart":
            st.caption("scikit-learn has only CART", text_alignment="right")
        elif work.problem.X.size <= _QUICK_CELLS or _asked_for(work):
            line("scikit-learn", sklearn_scores(work))


def _asked_for(work: Workspace) -> bool:
    if st.session_state.get("sklearn asked") is work.tree:
        return True
    st.button(
        "Fit scikit-learn too",
        type="tertiary",
        size="small",
        on_click=st.session_state.update,
        args=[{"sklearn asked": work.tree}],
    )
    return False
