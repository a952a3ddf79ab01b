"""The Export menu, for any page that shows a model."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any, cast

import streamlit as st

from treeviz.engine.tree import ReplayOrder
from treeviz.exporters.files import sheet_bytes
from treeviz.exporters.formats import FORMATS, Subject
from treeviz.exporters.script import dataset_source, file_source, script
from treeviz.models.forests import ForestModel
from treeviz.models.trees import TreeModel
from treeviz.ui.workspace import Workspace

GROUPS = {
    "Picture": {"png": "PNG", "svg": "SVG", "pdf": "PDF", "dot": "DOT"},
    "In words": {"text": "Text", "rules": "Rules (CSV)"},
    "To predict": {"sql": "SQL", "python": "Python", "json": "Model (JSON)"},
    "Player": {"html": "HTML"},
}


def export_menu(
    work: Workspace,
    model: TreeModel | ForestModel | None = None,
    *,
    key: str = "export",
    code: Callable[[], str] | None = None,
    show_code: bool = True,
    compact: bool = False,
) -> None:
    """Offer a model that was fitted on `work.problem`; by default, `work.tree`.

    For a model that its parameters alone would not give again, pass `code`, which writes the script
    that does, or turn `show_code` off. `compact` makes the button fit a crowded row.
    """
    if show_code and code is None:
        code = partial(model_code, work, model)
    with st.container(width="content"):  # a fragment by itself would stretch
        _menu(work, model, key, code, compact)


@st.fragment
def _menu(
    work: Workspace,
    model: TreeModel | ForestModel | None,
    key: str,
    code: Callable[[], str] | None,
    compact: bool,
) -> None:
    look: dict[str, Any] = {"type": "tertiary"} if compact else {"icon": ":material/download:"}
    menu = st.popover("Export", key=key, on_change="rerun", **look)
    if not menu.open:
        return
    model = work.tree if model is None else model
    notes = None if work.dataset else work.table.notes
    subject = Subject(model, work.problem, notes, work.view, cast(ReplayOrder, work.settings.order))
    with menu, st.container(width=600):
        files, *script_tab = st.tabs(["Download", "Show the code"] if code else ["Download"])
    with files, st.container(gap="xsmall"):
        for title, labels in GROUPS.items():
            _group(title, labels, subject, key)
    if code:
        script_tab[0].code(code(), language="python", wrap_lines=True)


def _group(title: str, labels: dict[str, str], subject: Subject, key: str) -> None:
    is_forest = isinstance(subject.model, ForestModel)
    names = [name for name in labels if FORMATS[name].takes_forests or not is_forest]
    if not names:
        return
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        st.markdown(f":gray[{title}]", width=90)
        buttons = st.container(horizontal=True, width="content", gap="xsmall")
        if "html" in names:
            with_rows = st.checkbox("Include the plotted rows of data", True, key=f"{key}_rows")
            subject = replace(subject, include_rows=with_rows)
        for name in names:
            buttons.download_button(
                labels[name] + ("" if subject.include_rows else " without rows"),
                _builder(name, subject),
                ("forest" if is_forest else "tree") + FORMATS[name].ending,
                FORMATS[name].mime,
                key=f"{key}_{name}",
                on_click="ignore",
            )


def _builder(name: str, subject: Subject) -> Callable[[], str | bytes]:
    """Streamlit calls the result when the button is clicked."""

    def build() -> str | bytes:
        content = FORMATS[name].write(subject)
        return sheet_bytes(str(content)) if name == "rules" else content

    return build


def model_code(work: Workspace, model: TreeModel | ForestModel | None = None) -> str:
    settings, problem = work.settings, work.problem
    if work.dataset:
        source = dataset_source(settings.data, settings.size, settings.noise, settings.data_seed)
    else:
        source = file_source(work.table)
    choices = replace(work.choices, target=str(problem.y.name))
    if choices.features or settings.train_on_plot:
        choices = replace(choices, features=tuple(problem.X.columns))
    return script(work.tree if model is None else model, source, choices)
