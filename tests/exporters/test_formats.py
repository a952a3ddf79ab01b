import csv
import io
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest

from treeviz import DecisionTreeClassifier, DecisionTreeRegressor, RandomForestClassifier, export
from treeviz.exporters.files import sheet_text, write_whole
from treeviz.exporters.formats import FORMATS
from treeviz.models.conditions import path_conditions
from treeviz.models.from_sklearn import as_tree_model


def rules_of(model, **rows):
    return pd.read_csv(io.StringIO(export(model, "rules", **rows)))


def test_text_has_stored_thresholds_labelled_counts_and_the_way_of_missing():
    X = pd.DataFrame({"x": [0.0001, 0.0002, 0.0003, 0.0004, None]})
    model = DecisionTreeClassifier().fit(X, pd.Series(["b10", "b10", "b2", "b2", "b2"], name="y"))
    assert export(model, "text").splitlines() == [
        "y  (5 rows; b2: 3, b10: 2)",
        "├─ x ≤ 0.00025 → b10  (2 rows; b10: 2)",
        "└─ x > 0.00025 or missing → b2  (3 rows; b2: 3)",
    ]


def test_text_has_a_line_for_each_node_and_rules_a_row_for_each_leaf(case):
    model = as_tree_model(case[0])
    assert len(export(case[0], "text").splitlines()) == len(model.tree_)
    rules = rules_of(case[0])
    assert sorted(rules.leaf) == np.flatnonzero(model.tree_.is_leaf).tolist()
    assert rules.support.sum() == pytest.approx(1)
    merged = " and ".join(map(str, path_conditions(model, rules.leaf.iloc[-1])))
    assert rules.conditions.iloc[-1].removeprefix("'") == (merged or "every row")


def test_the_rules_scores_add_up_to_the_models(mixed_rows):
    X, y = mixed_rows
    rows = {"X": X[:40], "y": y[:40], "X_test": X[40:], "y_test": y[40:]}
    model = DecisionTreeClassifier(max_depth=3).fit(X[:40], y[:40])
    rules = rules_of(model, **rows)
    assert rules.train_accuracy @ rules.support == pytest.approx(model.score(X[:40], y[:40]))
    hits = (rules.test_accuracy * rules.test_rows).sum()
    assert hits / 20 == pytest.approx(model.score(X[40:], y[40:]))

    model = DecisionTreeRegressor(max_depth=3).fit(X[:40], y[:40])
    rules = rules_of(model, **rows)
    error = (rules.test_mean_absolute_error * rules.test_rows).sum()
    assert error == pytest.approx(np.abs(model.predict(X[40:]) - y[40:]).sum())


def test_every_tree_can_be_drawn(case):
    assert ElementTree.fromstring(export(case[0], "svg")).tag.endswith("svg")


@pytest.mark.parametrize("name", FORMATS)
def test_the_ending_chooses_the_format(name, mixed_rows, tmp_path):
    X, y = mixed_rows
    starts = {"png": b"\x89PNG", "pdf": b"%PDF", "svg": b"<?xml", "dot": b"digraph", "sql": b"--"}
    starts |= {"html": b"<!doctype", "json": b"{", "python": b'"""', "text": b"kind"}
    path = tmp_path / f"tree{FORMATS[name].ending}"
    export(DecisionTreeClassifier(max_depth=2).fit(X, y), X=X, y=y, path=path)
    assert path.read_bytes().startswith(starts.get(name, b"\xef\xbb\xbfleaf,"))
    assert list(tmp_path.iterdir()) == [path]


def test_a_forest_has_rules_by_tree_and_no_sql(mixed_rows):
    forest = RandomForestClassifier(3, max_depth=2, random_state=0).fit(*mixed_rows)
    leaves = [member.get_n_leaves() for member in forest.estimators_]
    assert rules_of(forest).groupby("tree").size().tolist() == leaves
    assert "draws 60" in export(forest, "text")
    with pytest.raises(ValueError, match="sql is for a single tree"):
        export(forest, "sql")


def test_bad_requests_are_named(mixed_rows):
    model = DecisionTreeClassifier().fit(*mixed_rows)
    with pytest.raises(ValueError, match="format must be one of text"):
        export(model, "docx")
    with pytest.raises(ValueError, match=r"must end in one of \.txt"):
        export(model, path="tree.docx")
    with pytest.raises(ValueError, match="not fitted"):
        export(RandomForestClassifier(), "json")


def test_formulas_stay_text_and_numbers_stay_numbers():
    formulas = ["=1+1", "+A1", "-2+3", "@SUM(1)", "\t=1", " =1"]
    harmless = ["-5", "-1.5e-3", "-1.234,5", "+4", "-3%", "-", "a=b", "a\r=1"]
    frame = pd.DataFrame({"=1+1": pd.Categorical(formulas + harmless), "n": -2.5})
    assert list(csv.reader(io.StringIO(sheet_text(frame), newline=""))) == [
        ["'=1+1", "n"],
        *([f"'{text}", "-2.5"] for text in formulas),
        *([text, "-2.5"] for text in harmless),
    ]


def test_a_failed_write_leaves_the_old_file(tmp_path, monkeypatch):
    def fill_the_disk(path, content):
        path.write_text("half")
        raise OSError(28, "No space left on device")

    path = tmp_path / "tree.txt"
    path.write_text("old")
    monkeypatch.setattr(Path, "write_bytes", fill_the_disk)
    with pytest.raises(OSError, match=r"tree\.txt: No space"):
        write_whole(path, "new")
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]
