"""How the trees vote on one row, which features they lean on, and why voting works."""

import streamlit as st

from treeviz.analysis.forest.importance import SHUFFLES, importances
from treeviz.analysis.forest.voting import ballot, close_calls, committees
from treeviz.data.wording import counted
from treeviz.engine.nodes import Ints
from treeviz.figures.forest import charts, sentences
from treeviz.models.forests import ForestModel
from treeviz.ui import clicker, controls, screen, state
from treeviz.ui.plot import plot
from treeviz.ui.settings import Settings
from treeviz.ui.shell import errors_as_messages
from treeviz.ui.workspace import Workspace

_CLOSE_CALLS = 5  # that a clicker goes through
_VOTERS = (0.45, 0.5, 0.51, 0.55, 0.6, 0.7)


def row_votes(work: Workspace, forest: ForestModel) -> None:
    problem = work.problem
    divided = work.cached("close calls", forest, compute=lambda: close_calls(forest, problem))
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        position = _choose_row(work, divided)
        if position is None:
            return
        part = "training" if problem.is_train[position] else "test"
        row = problem.X.iloc[[position]].set_axis([f"{part} row"])
        st.dataframe(row, placeholder="missing")

    votes, actual = ballot(forest, problem, position), problem.y.iloc[position]
    if problem.task == "classification":
        classes = forest.classes_.tolist()
        figure = charts.class_votes_figure(votes, classes)
    else:
        classes, figure = None, charts.number_votes_figure(votes, actual, problem.y.name)
    st.text(sentences.ballot_sentence(votes, classes, actual))
    plot(
        figure,
        key="votes",
        alt="Every tree's answer for the row, and their result",
        height=screen.room(14),
    )


def _choose_row(work: Workspace, divided: Ints) -> int | None:
    """Rows go by their number in the table. The first on show is the most disputed."""
    numbers = work.problem.X.index + 1
    ranked = numbers[divided].tolist()
    number = work.settings.voted_row or ranked[0]
    st.markdown("Row", width="content")
    controls.number(
        "voted_row", shown=number, width=screen.pixels(9.4), label_visibility="collapsed"
    )
    following = ranked[(ranked.index(number) + 1) % len(ranked) if number in ranked else 0]
    if number in ranked[:_CLOSE_CALLS]:
        clicker.slides(ranked[:_CLOSE_CALLS], number, lambda row: state.change(voted_row=row))
    st.button(
        "Next close call",
        help="Go through the rows, starting with those that divide the trees most.",
        on_click=state.change,
        kwargs={"voted_row": following},
    )
    if number not in numbers:
        st.text(f"Row {number:,} is not among the rows in use.")
        return None
    return int(numbers.get_indexer([number])[0])


def both_importances(work: Workspace, forest: ForestModel) -> None:
    problem = work.problem
    found = work.cached(
        "importances",
        forest,
        compute=lambda: importances(forest, problem),
        doing="Shuffling each feature…",
    )
    st.text("\n".join(sentences.importance_sentences(found)))
    shown = len(found.table)
    figure = charts.importance_figure(found, problem.task)
    plot(
        figure,
        key="importances",
        alt="Both importances of each feature",
        height=min(screen.room(15), screen.pixels(7 + 4 * shown)),
    )
    notes = []
    if shown < found.n_features:
        notes.append(f"The {shown} features that gained the most, of {found.n_features:,}.")
    if found.rows:
        notes.append(
            f"Permutation shuffles one feature in {counted(found.rows, 'test row')}: the mean and "
            f"spread of {SHUFFLES} tries. Features that stand in for each other look small."
        )
    st.caption(" ".join(notes))
    if len(work.full_problem.X.columns) > found.n_features:
        total, everything = len(work.full_problem.X.columns), {"train_on_plot": False}
        st.button(f"Train on all {total:,} features", on_click=state.change, kwargs=everything)


def why_voting_works(work: Workspace, forest: ForestModel) -> None:
    accuracy, task = work.settings.voter, work.problem.task
    ideal, real = st.columns(2, gap="large")
    with ideal:
        screen.box(screen.pixels(4.8)).text(
            sentences.majority_sentence(accuracy, charts.MOST_VOTERS)
        )
        alt = "The majority's accuracy against the number of independent voters"
        plot(charts.majority_figure(accuracy), key="majority", alt=alt, height=screen.room(15))
        controls.slider("voter", format="percent")
        clicker.slides_setting("voter", _VOTERS)
    with real, errors_as_messages():
        if not work.settings.test_share:
            st.text("This forest's own trees are measured on test rows, and none are held out.")
            usual = {"test_share": Settings.test_share}
            st.button("Hold out test rows", on_click=state.change, kwargs=usual)
            return
        found = work.cached("committees", forest, compute=lambda: committees(forest, work.problem))
        screen.box(screen.pixels(4.8)).text(sentences.committee_sentence(found, task))
        alt = "What this forest's trees reach together, and what independent ones would"
        plot(
            charts.committee_figure(found, task), key="committees", alt=alt, height=screen.room(15)
        )
        note = f"On {counted(found.rows, 'test row')}, averaged over choices of the trees."
        if len(getattr(forest, "classes_", ())) > 2:
            note += " The dashed line needs over half the votes; real trees can win with fewer."
        st.caption(note)
