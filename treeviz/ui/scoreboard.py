"""Our scores beside scikit-learn's, from the same rows and settings."""

import streamlit as st

from treeviz.analysis.scores import Scores, score_text, train_and_test
from treeviz.models.reference import sklearn_twin
from treeviz.ui.background import Job, rerun_when_done
from treeviz.ui.holding import held
from treeviz.ui.workspace import Workspace

# Beyond this many cells scikit-learn may take seconds, so its score arrives after the page.
_QUICK_CELLS = 150_000


def our_scores(work: Workspace) -> Scores:
    tree = work.tree
    return work.cached("scores", tree, compute=lambda: train_and_test(tree, work.problem))


def sklearn_scores(work: Workspace) -> Scores | Job:
    """A job stands in for them until they are ready."""
    tree, problem = work.tree, work.problem

    def fit_and_score() -> Scores:
        twin = sklearn_twin(tree, problem.X_train).fit(problem.X_train, problem.y_train)
        return train_and_test(twin, problem)

    if problem.X.size <= _QUICK_CELLS:
        return work.cached("sklearn scores", tree, compute=fit_and_score, doing="scikit-learn…")
    fitted, job = held("sklearn job") or (None, None)
    if fitted is not tree or job is None:
        job = Job(fit_and_score)
        st.session_state["sklearn job"] = tree, job
    return job.outcome.result() if job.outcome.done() else job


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
        elif isinstance(theirs := sklearn_scores(work), Job):
            rerun_when_done(theirs, "scikit-learn is fitting…")
        else:
            line("scikit-learn", theirs)
