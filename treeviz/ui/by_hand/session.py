"""A visitor's hand-made tree, which lasts for as long as their table and target do."""

from collections.abc import Hashable
from dataclasses import dataclass, field

import streamlit as st

from treeviz.analysis.sketch import Made, Sketch
from treeviz.models.plan import HandSplit, Path
from treeviz.models.trees import TreeModel
from treeviz.ui import state
from treeviz.ui.by_hand.link import from_link, to_link
from treeviz.ui.limits import check_work
from treeviz.ui.settings import UPLOAD
from treeviz.ui.text import alert
from treeviz.ui.workspace import Workspace

# The sidebar's settings that say what a gain is. The rest only limit the algorithm.
_MEASURES = ("criterion", "class_weight", "algorithm", "confidence")


@dataclass
class Session:
    subject: Hashable
    history: list[Sketch] = field(default_factory=lambda: [Sketch()])
    made: Made | None = None  # the tree that `node` and `draft` are about
    node: int | None = None
    draft: HandSplit | None = None
    last_edit: Path = ()
    feature: str | None = None  # the one last chosen
    linked: str | None = None  # the tree as the link last had it

    def edit(self, sketch: Sketch, at: Path = ()) -> None:
        if sketch != self.history[-1]:
            self.history.append(sketch)
            self.last_edit = at
            self._write_link()

    def undo(self) -> None:
        self.history = self.history[:-1] or self.history
        self._write_link()

    def follow_link(self) -> None:
        """Take the link's tree after a reload, or the browser's Back button."""
        if (text := state.settings().hand) == self.linked:
            return
        try:
            self.edit(from_link(text))
        except ValueError:
            alert("The tree in this link made no sense, so it is left out.", "warning")
        self._write_link()

    def _write_link(self) -> None:
        # Splits quote the table's values, and a link holds nothing of an upload.
        self.linked = None if state.settings().data == UPLOAD else to_link(self.history[-1])
        state.change(hand=self.linked)

    def select(self, node: int | None) -> None:
        self.node, self.draft = node, None

    def propose(self, draft: HandSplit | None) -> None:
        if draft:
            self.draft, self.feature = draft, draft.column


def session(work: Workspace) -> Session:
    subject = work.table.digest, work.problem.y.name, work.problem.task
    if "by hand" not in st.session_state or st.session_state["by hand"].subject != subject:
        st.session_state["by hand"] = Session(subject)
    st.session_state["by hand"].follow_link()
    return st.session_state["by hand"]


def unlimited_tree(work: Workspace) -> TreeModel:
    tree, chosen = work.new_tree(), work.tree_parameters
    return type(tree)(**{name: chosen[name] for name in _MEASURES if name in chosen})


def current_tree(work: Workspace) -> Made:
    own = session(work)
    sketch, problem = own.history[-1], work.problem
    tree = work.new_tree() if sketch.finish else unlimited_tree(work)
    rows, features = problem.X_train.shape
    check_work(rows, features, tree.get_params()["max_depth"] if sketch.finish else 1)
    made = work.cached("by hand", tree, sketch, compute=lambda: sketch.grown(tree, problem))
    if made is not own.made:
        own.made = made
        own.select(made.neediest_leaf(own.last_edit))
    return made


def hand_made_model(work: Workspace) -> TreeModel | None:
    """The visitor's hand-made tree, fitted on `work.problem`; None until they have split one."""
    if not session(work).history[-1].splits:
        return None
    made = current_tree(work)
    return made.model if made.sketch.splits else None
