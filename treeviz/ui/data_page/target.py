"""What to predict and on which rows, what follows from that, and what deserves a second look."""

import streamlit as st

from treeviz.analysis.profile import kind_of
from treeviz.data.limits import MAX_CLASSES
from treeviz.data.problem import Problem, with_labels
from treeviz.data.schema import natural_order
from treeviz.data.screening import guess_target
from treeviz.data.target import as_classes, infer_task
from treeviz.data.wording import counted, listed, quoted
from treeviz.ui import controls
from treeviz.ui.data_page.findings import about_table, giveaways_in_use
from treeviz.ui.data_page.sources import NOTES_VIEW
from treeviz.ui.settings import SPLITS
from treeviz.ui.text import alert
from treeviz.ui.workspace import Workspace

_MOST_OFFERED = 10 * MAX_CLASSES


def target_of(work: Workspace) -> str:
    """The target, even where the other choices fail."""
    return work.choices.target or about_table(
        work, "target", lambda: guess_target(work.table.frame)
    )


def target_controls(work: Workspace) -> None:
    """Put them in a horizontal container."""
    frame, target = with_labels(work.table.frame, work.choices.as_labels), target_of(work)
    controls.bound(
        st.selectbox,
        "target",
        key="data_target",
        label="Target" if work.choices.target else "Target (a guess)",
        options=frame.columns,
        shown=target,
        width=200,
    )
    task = work.settings.task or infer_task(frame[target])
    tasks = ("classification", "regression")
    controls.select("task", tasks, shown=task, key="data_task", width=150)
    if task == "classification":
        _classes(work, target)
    # Amounts have no classes to stratify by.
    splits = [split for split in SPLITS if task == "classification" or split != "stratified"]
    shown = work.settings.split if work.settings.split in splits else "random"
    if controls.select("split", splits, shown=shown, key="data_split", width=130) == "order":
        ordered = [name for name, column in frame.items() if kind_of(column) in ("number", "date")]
        controls.bound(
            st.selectbox, "order_by", options=ordered, index=None, placeholder="Rows", width=150
        )
    controls.toggle("complete_rows", key="data_complete_rows")


def outcome(work: Workspace, problem: Problem) -> None:
    """The problem in a sentence, and the rows that it leaves out."""
    n_train, n_features = int(problem.is_train.sum()), problem.X.shape[1]
    what = quoted(problem.y.name)
    if problem.task == "classification":
        what += f" ({counted(problem.y.nunique(), 'class', 'classes')})"
    features = counted(n_features, "feature")
    if work.settings.train_on_plot and n_features > len(work.plotted):
        features = f"the {len(work.plotted)} of {features} that are plotted on the Grow page"
    sentence = (
        f"Predicts {what} from {features}, with {counted(n_train, 'row')} to train on and "
        f"{len(problem.y) - n_train:,} to test."
    )
    unused = work.table.frame.columns.difference([*problem.X, problem.y.name], sort=False)
    left_out = [f"Not used: {listed(unused, 3)}."] if len(unused) else []
    of_rows = [note for note in problem.notes if note not in problem.feature_notes]
    st.text(" ".join([sentence, *of_rows, *left_out]))


def warnings(work: Workspace, problem: Problem | None) -> None:
    lines = []
    if doubts := [note.text for note in work.table.notes if note.warning]:
        more = f" {len(doubts) - 1:,} more to check under {quoted(NOTES_VIEW)}."
        lines.append(doubts[0] + (more if len(doubts) > 1 else ""))
    if problem and (found := giveaways_in_use(work, problem)):
        (name, evidence), *others = found.items()
        also = f" So may {listed(dict(others), 3)}." if others else ""
        lines.append(
            f"{quoted(name)} may give the answer away: {evidence}.{also} "
            "Untick a column that is known only afterwards."
        )
    if lines:
        alert("\n".join(lines), "warning")


def _classes(work: Workspace, target: str) -> None:
    def commonest() -> list[str]:
        counts = as_classes(work.table.frame[target].dropna()).value_counts()
        return [str(label) for label in natural_order(counts.index[:_MOST_OFFERED])]

    chosen = work.settings.classes or ()
    controls.bound(
        st.multiselect,
        "classes",
        options=list(dict.fromkeys([*about_table(work, ("classes", target), commonest), *chosen])),
        shown=list(chosen),
        store=lambda picked: tuple(picked) or None,
        placeholder="All",
        width=210,
        wrap=False,
    )
