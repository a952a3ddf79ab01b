"""The SQL and the Python are run, and must give the model's own predictions."""

import csv
import io
import sqlite3
import subprocess
import sys
from contextlib import closing

import duckdb
import numpy as np
import pandas as pd
import pytest

import treeviz
from treeviz import DecisionTreeClassifier, export


def in_sqlite(sql, rows):
    with closing(sqlite3.connect(":memory:")) as database:
        rows.to_sql("t", database, index=False)
        return [row[0] for row in database.execute(f"SELECT {sql} FROM t")]


def in_duckdb(sql, rows):
    with duckdb.connect() as database:
        database.register("t", rows)
        return [row[0] for row in database.execute(f"SELECT {sql} FROM t").fetchall()]


def module_of(model, **options):
    names = {}
    exec(export(model, "python", **options), names)
    return names


@pytest.mark.parametrize("run", [in_sqlite, in_duckdb])
def test_sql_gives_the_models_predictions(case, run):
    model, rows = case
    assert run(export(model, "sql"), rows) == model.predict(rows).tolist()


def test_python_gives_the_models_predictions(case):
    model, rows = case
    module, records = module_of(model), rows.to_dict("records")
    assert [module["predict"](row) for row in records] == model.predict(rows).tolist()
    if hasattr(model, "classes_"):
        shares = [list(module["predict_proba"](row).values()) for row in records]
        assert shares == model.predict_proba(rows).tolist()


def test_python_needs_nothing_installed(mixed_rows, tmp_path):
    model = DecisionTreeClassifier().fit(*mixed_rows)
    export(model, path=tmp_path / "tree.py")
    blank = dict.fromkeys(mixed_rows[0])
    command = [sys.executable, "-S", "-c", f"import tree; print(tree.predict({blank}))"]
    printed = subprocess.check_output(command, cwd=tmp_path, text=True)
    assert int(printed) == model.predict(pd.DataFrame([blank]))[0]


@pytest.mark.parametrize(
    "column",
    [
        pd.cut(np.arange(6.0), 3),
        pd.Categorical([1, 1, 20, 20, 3, 3]),
        pd.to_timedelta(range(6), "h"),
        pd.date_range("2024-03-31", periods=6, freq="h", tz="Europe/Paris"),
    ],
)
def test_python_takes_other_types_of_column(column):
    X, y = pd.DataFrame({"x": column}), [0, 0, 1, 1, 2, 2]
    predict = module_of(DecisionTreeClassifier().fit(X, y))["predict"]
    assert [predict(row) for row in X.to_dict("records")] == y


@pytest.fixture(scope="module")
def messy(tmp_path_factory):
    rng = np.random.default_rng(0)
    spellings = {
        "amount": [*map(str, range(5, 130, 7)), "2.5", "", "n/a", " 8 ", "-999"],
        "member": ["Yes", "No", "YES", "no", ""],
        "active": ["true", "FALSE", "True", ""],
        "colour": ["Red", "red", "RED ", "sky blue", "Sky  blue", "green", "N/A", ""],
        "zip": ["00501", "02134", "90210"],
        "joined": ["2024-01-05", "2024-01-06", "2024-01-06T08:30:00", "2023-12-31", ""],
        "y": ["stay", "leave"],
    }
    path = tmp_path_factory.mktemp("messy") / "messy.csv"
    cells = pd.DataFrame({name: rng.choice(texts, 400) for name, texts in spellings.items()})
    cells.to_csv(path, index=False)
    table = treeviz.read_table(path, missing=[-999])
    X = table.frame.drop(columns="y")
    model = DecisionTreeClassifier().fit(X, table.frame.y)
    assert model.feature_importances_.all()
    return path, cells, table, model, model.predict(X).tolist()


@pytest.mark.parametrize("run", [in_sqlite, in_duckdb])
def test_sql_works_on_the_file_however_it_was_loaded(messy, run):
    path, cells, table, model, expected = messy
    sql = export(model, "sql", notes=table.notes)
    assert "CHECK" not in sql
    assert run(sql, cells) == expected  # all text, as SQLite's .import leaves it
    assert run(sql, table.frame) == expected
    assert run(sql, duckdb.read_csv(path).df()) == expected  # with Yes and No as booleans


def test_python_works_on_the_files_own_cells(messy):
    path, _, table, model, expected = messy
    loaded = treeviz.load(export(model, "json", notes=table.notes).encode())
    predict = module_of(loaded)["predict"]
    assert [predict(row) for row in csv.DictReader(io.StringIO(path.read_text()))] == expected


DAYS = pd.date_range("1998-12-20", periods=30, freq="317h")
AMOUNTS = np.linspace(-2500, 9000, 30).round(2)
CONTINENTAL = str.maketrans(".,", ",.")
SPELLED = {
    "day first": DAYS.strftime("%d/%m/%Y"),
    "dots and a time": DAYS.strftime("%d.%m.%Y %H:%M"),
    "short month first": [f"{d.month}/{d.day}/{d:%y} {d.hour}:00" for d in DAYS],
    "year first": DAYS.strftime("%Y/%m/%d"),
    "decimal comma": [f"{amount:,.2f}".translate(CONTINENTAL) for amount in AMOUNTS],
    "dollars": [f"{'-' * int(amount < 0)}${abs(amount):,.2f}" for amount in AMOUNTS],
    "euros": [f"{amount:,.1f} €".replace(",", " ").replace(".", ",") for amount in AMOUNTS],
    "accounts": [f"({-amount:.0f})" if amount < 0 else f"{amount:.0f}" for amount in AMOUNTS],
    "percent": [f"{amount / 100:.1f}%" for amount in AMOUNTS],
    "stray words": [*map(str, AMOUNTS[:28]), "12-15", "unsure"],
}


def fitted_on(cells):
    """A tree that tells every row from the others, saved with its notes and loaded again."""
    raw = pd.DataFrame({"x": [*cells, ""], "y": range(len(cells) + 1)})
    table = treeviz.read_table(raw.to_csv(index=False, sep=";").encode())
    frame = table.frame
    model = treeviz.DecisionTreeRegressor().fit(frame[["x"]], frame.y)
    assert model.schema_.columns[0].kind in ("number", "date")
    return treeviz.load(export(model, "json", notes=table.notes).encode()), raw, frame


@pytest.mark.parametrize("spelling", SPELLED)
def test_code_reads_numbers_and_dates_as_the_file_wrote_them(spelling):
    model, raw, frame = fitted_on(SPELLED[spelling])
    expected, predict = model.predict(frame).tolist(), module_of(model)["predict"]
    for rows in (raw, frame):
        assert [predict(row) for row in rows.to_dict("records")] == expected
        for run in (in_sqlite, in_duckdb):
            found = run(f"y * 100 + {export(model, 'sql')}", rows)  # a join may reorder the rows
            assert sorted(found) == (frame.y * 100 + expected).tolist()


@pytest.mark.parametrize("pattern", ["%d %b %Y", "%B %d, %Y", "%m/%d/%Y %I:%M %p"])
def test_dates_in_words_are_read_by_python_and_left_unanswered_by_sql(pattern):
    model, raw, frame = fitted_on(DAYS.strftime(pattern))
    predict = module_of(model)["predict"]
    assert [predict(row) for row in raw.to_dict("records")] == model.predict(frame).tolist()
    assert in_sqlite(export(model, "sql"), raw[:-1]) == [None] * len(DAYS)


@pytest.mark.parametrize(
    ("cells", "stranger"),
    [
        (list(map(str, AMOUNTS)), "1,5"),
        (SPELLED["decimal comma"], "1.5"),
        (SPELLED["year first"], "01/02/1999"),
        (SPELLED["day first"], "01/31/1999"),
    ],
)
def test_a_cell_in_another_style_gets_no_answer(cells, stranger):
    model, rows = fitted_on(cells)[0], pd.DataFrame({"x": [stranger]})
    assert in_sqlite(export(model, "sql"), rows) == in_duckdb(export(model, "sql"), rows) == [None]
    with pytest.raises(ValueError, match="is not a"):
        module_of(model)["predict"]({"x": stranger})
