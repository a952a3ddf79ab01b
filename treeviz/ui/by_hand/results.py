"""The hand-made tree's scores beside the greedy tree's, and the code that makes it again."""

import streamlit as st

from treeviz.analysis.scores import score_text, train_and_test
from treeviz.analysis.sketch import Made
from treeviz.data.wording import counted
from treeviz.exporters.hand_script import hand_script
from treeviz.models.conditions import stop_reason
from treeviz.models.trees import TreeModel
from treeviz.ui.by_hand.session import unlimited_tree
from treeviz.ui.export_menu import export_menu, model_code
from treeviz.ui.workspace import Workspace


def greedy_rival(work: Workspace, model: TreeModel) -> TreeModel:
    """The algorithm's own tree with as many leaves, or as near to that as it comes."""
    n_leaves = model.get_n_leaves()
    if n_leaves == 1:
        return model
    return work.fitted(unlimited_tree(work).set_params(max_leaf_nodes=n_leaves))


def scoreboard(work: Workspace, made: Made) -> None:
    rival, task = greedy_rival(work, made.model), work.problem.task
    ours, theirs = work.cached(
        "by hand scores",
        made,
        compute=lambda: [train_and_test(each, work.problem) for each in (made.model, rival)],
    )
    sides = [("Yours", made.model, ours, theirs), ("Greedy", rival, theirs, ours)]
    with st.container(key="scoreboard", gap=None, width="content"):
        for name, model, scores, other in sides:
            line = f"{name}, {counted(model.get_n_leaves(), 'leaf', 'leaves')}:"
            for part, value in vars(scores).items():
                text = f"**{score_text(task, value)}**"
                leads = value > getattr(other, part) + 1e-9
                line += f" :gray[{part}] {f':green-background[{text}]' if leads else text}"
            st.markdown(line, text_alignment="right")


def exports(work: Workspace, made: Made) -> None:
    export_menu(
        work, made.model, code=lambda: hand_script(model_code(work, made.model), made.sketch)
    )


def caveat(made: Made) -> str:
    """Why the tree is less than was asked for, if it is."""
    if made.n_left_out:
        return (
            f"These rows and features do not allow {made.n_left_out:,} of your splits. "
            "Change the settings back to have the whole tree again."
        )
    if made.sketch.finish and not made.n_added:
        reason = stop_reason(made.model, made.neediest_leaf())
        return f"The algorithm added no split, not even at the most mixed leaf. {reason}"
    return ""
