"""What a column's cells mean."""

import contextlib
import json

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from treeviz.data.errors import DataError
from treeviz.data.new_rows import read_new_rows
from treeviz.data.options import KINDS
from treeviz.data.problem import prepare
from treeviz.data.reading import read_pasted
from treeviz.data.schema import Schema

FUZZ = settings(max_examples=150, deadline=None, derandomize=True, database=None)
JAN_31, FEB_1 = pd.Timestamp("2024-01-31"), pd.Timestamp("2024-02-01")


def read(cells, **options):
    return read_pasted(json.dumps([{"x": cell, "other": 1} for cell in cells]), **options)


def values(table, name="x"):
    return [None if pd.isna(value) else value for value in table.frame[name]]


def warnings(table):
    return [note for note in table.notes if note.warning]


@pytest.mark.parametrize(
    ("cells", "meant"),
    [
        (["1,234.5", "12"], [1234.5, 12]),
        (["1.234,5", "0,5"], [1234.5, 0.5]),
        (["1 234 567", "1'000", "12,34,567"], [1234567, 1000, 1234567]),
        (["$1,200.50", "-$3", "($4.00)", "5-", "−6"], [1200.5, -3, -4, -5, -6]),
        (["12,5 €", "3 €"], [12.5, 3]),
        (["45%", "7.5 %"], [45, 7.5]),
        (["1e-3", "+2", ".5", "１２"], [0.001, 2, 0.5, 12]),
        (["1", "?", "NA", "n/a", ".", " ", "-", "#DIV/0!"], [1, *[None] * 7]),
        (["007", "12"], ["007", "12"]),
        (["12345678901234567890", "1"], ["12345678901234567890", "1"]),
        (["1.2.3", "1.10.12"], ["1.2.3", "1.10.12"]),
        (["31/01/2024", "1/2/24"], [JAN_31, FEB_1]),
        (["1/31/2024", "02-01-2024"], [JAN_31, FEB_1]),
        (["31.01.24", "2024/2/1"], [JAN_31, FEB_1]),
        (["31-Jan-24", "February 1st, 2024"], [JAN_31, FEB_1]),
        (["2024-01-31T01:00:00+01:00", "2024-02"], [JAN_31, FEB_1]),
        (["1/31/2024 2:30 PM"], [pd.Timestamp("2024-01-31 14:30")]),
        (["TRUE", "false", ""], [True, False, None]),
        (["yes", "N", "Y", "no"], [True, False, True, False]),
        (["Yes", "yes", " YES ", "Yes", "No"], ["Yes", "Yes", "Yes", "Yes", "No"]),
        (["AA", "Aa", "aa", "AAA", "Aaa"], ["AA", "Aa", "aa", "AAA", "Aaa"]),
        (["None", "Mild", "?", "NA"], ["None", "Mild", None, None]),
        (["NA", "EU", "APAC"], ["NA", "EU", "APAC"]),
        (["NA", "M", "F"], [None, "M", "F"]),
    ],
)
def test_cells_mean_what_people_mean(cells, meant):
    table = read(cells)
    assert values(table) == meant
    assert not warnings(table)


@pytest.mark.parametrize(
    ("cells", "keyword", "guessed", "other", "otherwise"),
    [
        (["01/02/2024"], "day_first", pd.Timestamp("2024-01-02"), True, FEB_1),
        (["1,234"], "decimal", 1234, ",", 1.234),
        (["1.234"], "decimal", 1.234, ",", 1234),
    ],
)
def test_a_guess_is_a_warning_and_can_be_changed(cells, keyword, guessed, other, otherwise):
    table = read(cells)
    (note,) = warnings(table)
    assert (note.keyword, note.column, values(table)) == (keyword, "x", [guessed])
    assert "record 1" in note.text
    assert values(read(cells, **{keyword: other})) == [otherwise]


def test_other_columns_settle_a_doubt():
    table = read_pasted("x\ty\tfrom\tto\n1.234\t0,5\t01/02/2024\t25/02/2024\n")
    assert (values(table), values(table, "from"), warnings(table)) == ([1234], [FEB_1], [])


def test_a_stray_word_among_numbers_is_reported():
    table = read([*map(str, range(30)), "soon"])
    assert values(table) == [*range(30), None]
    assert "“soon” (record 31)" in warnings(table)[0].text
    assert values(read(["1", "2", "3"] * 10 + ["4+"]))[-1] == "4+"


@pytest.mark.parametrize("cells", [["31/01/2024", "01/31/2024"], ["1.5", "2,5"]])
def test_a_column_written_two_ways_is_kept_and_reported(cells):
    table = read(cells)
    assert values(table) == cells
    assert "(record " in warnings(table)[0].text


def test_keywords_change_what_cells_mean():
    assert values(read(["-999.0", "1"], missing=[-999])) == [None, 1]
    assert values(read([-999, 1], missing="-999")) == [None, 1]
    assert values(read(["NA", "M"], not_missing=["NA"])) == ["NA", "M"]
    assert values(read(["Yes", "yes"], merge_labels=False)) == ["Yes", "yes"]
    assert values(read([1, 2.0], kinds={"x": "category"})) == ["1", "2"]
    assert values(read(["007"], kinds={"x": "number"})) == [7]
    assert values(read(["yes", "no"], kinds={"x": "boolean"})) == [True, False]
    assert values(read([20240131], kinds={"x": "date"})) == [JAN_31]
    assert values(read([45322], kinds={"x": "date"})) == [JAN_31]
    with pytest.raises(DataError, match=r"“red” \(record 1\) is not a number"):
        read(["red"], kinds={"x": "number"})


def test_new_rows_mean_what_the_training_rows_meant():
    text = "code,day,region,plan,n\n007,31/01/2024,NA,Basic,-999\nA1,25/02/2024,EU,Gold,2\n"
    training = read_pasted(text, missing=[-999])
    schema = Schema.of(training.frame)
    data = b"N,plan,region,day,code,extra\n-999,BASIC,NA,01/02/2024,7,x\n1,Tin,NA,,007,y\n"
    new = read_new_rows(data, schema, training_notes=training.notes)
    assert new.frame.iloc[0].tolist()[1:] == ["Basic", "NA", FEB_1, "007", "x"]
    assert values(new, "n") == [None, 1]
    assert [note.text for note in warnings(new)] == ["“plan”: the model never saw “Tin”, in 1 row."]
    assert schema.encode(new.frame)[:, 3].tolist() == [0, -1]
    with pytest.raises(DataError, match="no column “day”, “region”"):
        read_new_rows(b"code,plan,n\n1,Gold,2\n", schema)


PIECES = [*"0179.,-+/:%$()eET '\"", "12", "31", "2024", "999", "Jan", "pm", "NA", "true", "inf"]
CELLS = st.one_of(
    st.lists(st.sampled_from(PIECES), max_size=7).map("".join),
    st.from_regex(
        r"[0-9]{1,4}[-./][0-9]{1,2}[-./][0-9]{1,4}( [0-9]{2}:[0-9]{2}Z?)?", fullmatch=True
    ),
    st.text(max_size=4),
    st.floats(),
    st.integers(),
    st.booleans(),
    st.none(),
    st.lists(st.integers(), max_size=2),
)


@FUZZ
@given(st.lists(CELLS, min_size=1, max_size=5), st.sampled_from([None, *KINDS]))
def test_any_column_is_read_or_clearly_refused(cells, kind):
    try:
        table = read(cells, kinds={"x": kind} if kind else {})
    except DataError:
        assert kind in ("number", "boolean", "date")
    else:
        assert Schema.of(table.frame).encode(table.frame).shape == (len(cells), 2)


@FUZZ
@given(st.lists(st.sampled_from([*PIECES, *",,,;;\t\n\n\n\n\r#a"]), max_size=40).map("".join))
def test_any_text_is_a_problem_or_clearly_refused(text):
    with contextlib.suppress(DataError):
        problem = prepare(read_pasted(text).frame)
        assert problem.is_train.any()
        assert problem.y.notna().all()


@FUZZ
@given(st.lists(st.integers(-(10**9), 10**9), min_size=1, max_size=5), st.booleans())
def test_amounts_survive_either_way_of_writing_them(cents, continental):
    swap = str.maketrans(",.", ".,") if continental else {}
    cells = [f"{amount / 100:,.2f}".translate(swap) for amount in cents]
    assert values(read(cells)) == [amount / 100 for amount in cents]
