"""The top of the Compare page: the verdict, and each side's scores."""

import math

import streamlit as st

from treeviz.analysis.contest import Side, agreement_text, baseline, spread_text
from treeviz.analysis.scores import score_text
from treeviz.data.problem import Problem
from treeviz.data.wording import counted, quoted
from treeviz.figures.text import number_text
from treeviz.ui.contest import THEIRS, Contest

_BADGES = {
    "identical": ":green-badge[**Identical**]",
    "tie": ":green-badge[**A tie**]",
    "precision": ":orange-badge[**Precision**]",
    "encoding": ":orange-badge[**Encoding**]",
    "random": ":blue-badge[**Random draws**]",
    "algorithm": ":violet-badge[**Not CART**]",
    "different": ":red-badge[**Different**]",
}
_MEANINGS = (
    "Scores are on the test rows. **Balanced** accuracy and **F1** are means over the classes. "
    "**RMSE** and **MAE** are the root mean squared and the mean absolute error.  \n"
    "**Fit time** is from this machine, on one thread, without compiling. On both sides it "
    "runs from the same table to a fitted model, so it includes encoding the columns."
)


def verdict(contest: Contest) -> None:
    with st.container(key="verdict", horizontal=True, wrap=False, gap="xsmall"):
        st.markdown(_BADGES[contest.comparison.verdict], width="content")
        st.text(contest.comparison.sentence, width="stretch")


def scorecard(name: str, side: Side, problem: Problem) -> None:
    figures = {title: _score(problem, title, value) for title, value in side.scores.items()}
    figures["On training"] = score_text(problem.task, side.train_score)
    figures["Fit time"] = _duration(side.seconds)
    with st.container(key=f"scores_{name}", border=True, gap="xxsmall"):
        st.markdown(f"**{name}** &nbsp; :gray[{_size(side)}]", help=_MEANINGS)
        with st.container(horizontal=True, horizontal_alignment="distribute", gap="xsmall"):
            for title, text in figures.items():
                st.markdown(f":gray[{title}]  \n**{text}**", width="content")


def notes(contest: Contest) -> None:
    """What puts the scores in proportion."""
    problem = contest.work.problem
    sentences = [agreement_text(problem, contest.differs, contest.ours.model)]
    if len(problem.y_test):
        if contest.seeds_are_quick:
            sentences.append(spread_text(problem, contest.seeds(THEIRS)))
        answer, scores = baseline(problem)
        said = quoted(answer) if problem.task == "classification" else number_text(answer)
        scored = (f"{title} {_score(problem, title, value)}" for title, value in scores.items())
        sentences.append(f"Always answering {said}: {', '.join(scored)}.")
    st.text(" ".join([*sentences, contest.theirs.model[0].describe()]).strip())


def _score(problem: Problem, title: str, value: float) -> str:
    is_amount = title in ("RMSE", "MAE") and not math.isnan(value)
    return number_text(value) if is_amount else score_text(problem.task, value)


def _duration(seconds: float) -> str:
    if seconds >= 1:
        return f"{seconds:.1f} s"
    return f"{seconds * 1000:.{int(seconds < 0.01)}f} ms"


def _size(side: Side) -> str:
    final = side.model[-1] if hasattr(side.model, "steps") else side.model
    trees = getattr(final, "estimators_", [final])
    leaves, depth = sum(t.get_n_leaves() for t in trees), max(t.get_depth() for t in trees)
    size = f"{leaves:,} {'leaf' if leaves == 1 else 'leaves'}, depth {depth}"
    if trees[0] is final:
        return size
    kind = f"{type(final).__name__}, " if final is not side.model else ""
    return f"{kind}{counted(len(trees), 'tree')}, {size}"
