"""Load the compiled engine while the browser is still opening, and say so if it must compile."""

from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache

import streamlit as st

from treeviz.engine.compiling import is_compiled
from treeviz.models.trees import DecisionTreeClassifier

COMPILING = "Compiling the tree engine. Only the first start does this."


def _fit_a_small_tree() -> None:
    rows = [[0.0], [1.0]]
    DecisionTreeClassifier().fit(rows, [0, 1]).predict(rows)


@cache
def start() -> Future[None]:
    if not is_compiled():
        print(COMPILING, flush=True)
    return ThreadPoolExecutor(1, "warmup").submit(_fit_a_small_tree)


def wait() -> None:
    """Return once the engine is ready."""
    ready = start()
    if not ready.done():
        with st.spinner("Starting…" if is_compiled() else COMPILING, show_time=True):
            ready.result()
