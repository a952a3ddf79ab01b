"""Every view of every page gives a result or a clear message, whatever the table and settings.

This runs a sample. `SWEEP=full pytest tests/ui/test_sweep.py` runs all of it.
"""

import os
import random
from itertools import pairwise, product
from urllib.parse import urlencode

import numpy as np
import pandas as pd
import pytest

from treeviz import read_table
from treeviz.data.datasets import DATASETS
from treeviz.ui.settings import ALGORITHMS, FIELDS

PAGES = ["grow", "data", "overfitting", "forest", "compare", "predict", "by_hand"]
IS_FULL = os.environ.get("SWEEP") == "full"

numbers = np.random.default_rng(0).normal(size=300).round(2)
letters = np.resize(list("abc"), 300)
DEGENERATE = {
    "one row": {"x": [1], "y": ["a"]},
    "two rows": {"x": [1, 2], "y": [0.5, 1.5]},
    "one column": {"y": letters},
    "one feature": {"x": numbers, "y": letters},
    "one class": {"x": numbers, "z": letters, "y": "a"},
    "all missing": {"x": [np.nan] * 300, "z": np.nan, "y": letters},
    "mostly missing": {"x": [1, 2] + [np.nan] * 298, "z": ["p", "q"] + [None] * 298, "y": numbers},
    "infinities": {"x": np.where(numbers > 1, np.inf, numbers), "z": letters, "y": numbers[::-1]},
    "huge and tiny": {"x": numbers * 1e300, "z": numbers[::-1] * 1e-300, "y": letters},
    "100 classes": {"x": numbers, "z": letters, "y": [f"class {i % 100}" for i in range(300)]},
    "a class a row": {"x": numbers[:4], "z": letters[:4], "y": list("abcd")},
    "identical rows": {"x": [1, 1, 2, 2] * 5, "y": list("abab") * 5},
    "dates and flags": {
        "x": pd.Timestamp("2024-01-01") + pd.to_timedelta(numbers * 100, "D").round("D"),
        "z": numbers[::-1] > 0,
        "y": numbers > 0,
    },
}
CHOICES = {
    "algorithm": ALGORITHMS,
    "criterion": ["entropy", "absolute_error"],
    "task": ["classification", "regression"],
    "depth": [1, "none"],
    "min_leaf": [2, 500],
    "min_share": [0.5],
    "leaves": [2, 9],
    "min_gain": [0.9],
    "alpha": [0.01, 99],
    "tried": [1, "sqrt"],
    "weight": ["balanced"],
    "test": [0, 0.9],
    "split": ["random", "order"],
    "flip": [0.2, 1],
    "complete": ["yes"],
    "two": ["yes"],
    "trees": [1, 2],
    "bootstrap": ["no"],
    "rows": [1, 0.5],
    "tree_features": [1],
    "voting": ["hard"],
    "model": ["forest"],
    "over": FIELDS["over"].options,
    "order": ["level", "depth"],
    "step": [0, 999],
    "present": ["yes"],
}


def sample(cases, count):
    cases = list(cases)
    return cases if IS_FULL else random.Random(0).sample(cases, count)


def refusals(app):
    """The texts that stand beside an error's icon."""
    values = [getattr(part, "value", "") for part in app.main if part.type in ("markdown", "text")]
    return [text for icon, text in pairwise(values) if ":material/error:" in icon]


def visit_every_view(app, caplog):
    """Choose each option of the page's own segmented controls in turn. Returns the messages."""
    messages = refusals(app)
    for key in [control.key for control in app.main.button_group]:
        for place in range(20):
            control = next((found for found in app.main.button_group if found.key == key), None)
            if control is None or place >= len(control.options):
                break
            assert not control.set_value(control.options[place]).run().exception
            messages += refusals(app)
    # The shell logs any error whose message was not written for users.
    assert [record.exc_text for record in caplog.records if record.exc_info] == []
    return messages


@pytest.mark.parametrize(
    ("name", "data", "algorithm"), sample(product(PAGES, DATASETS, ALGORITHMS), 14)
)
def test_bundled_tables_always_give_a_result(open_page, caplog, name, data, algorithm):
    app = open_page(name, f"data={data}&algorithm={algorithm}&trees=10")
    assert len(list(app.main)) > 5
    assert visit_every_view(app, caplog) == []


@pytest.mark.parametrize(("name", "kind", "seed"), sample(product(PAGES, DEGENERATE, range(4)), 28))
def test_degenerate_tables_give_a_result_or_a_message(open_page, caplog, name, kind, seed):
    dice = random.Random(f"{name} {kind} {seed}")
    changed = dice.sample(sorted(CHOICES), 2 * seed)
    query = {"data": "upload", "target": "y", "trees": 5}
    query |= {link: dice.choice(list(CHOICES[link])) for link in changed}
    table = read_table(
        pd.DataFrame(DEGENERATE[kind]).to_csv(index=False).encode(), "odd.csv", header=1
    )
    app = open_page(name, urlencode(query), upload=table)
    assert refusals(app) or len(list(app.main)) > 5
    visit_every_view(app, caplog)


def test_the_sweep_sees_a_refusal(open_page):
    app = open_page("grow", "data=upload", upload=read_table(b"y\na\nb\n", "one.csv", header=1))
    assert len(refusals(app)) == 1
