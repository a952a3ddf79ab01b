"""A saved model reads a new file as it read its training file, where the new one could not say."""

import pandas as pd
import pytest

import treeviz
from treeviz.data.new_rows import read_new_rows


def read_after(training, new, **options):
    frame = treeviz.read_table(training.encode(), **options).frame
    X = frame.drop(columns="y")
    model = treeviz.DecisionTreeClassifier().fit(X, frame.y)
    loaded = treeviz.load(treeviz.export(model, "json").encode())
    return read_new_rows(new.encode(), loaded.schema_, training_notes=loaded.reading_notes_)


FEBRUARY, JANUARY = pd.Timestamp("2024-02-01"), pd.Timestamp("2024-01-02")


@pytest.mark.parametrize(
    ("training", "new", "expected"),
    [
        ("x,y\n30/01/2024,a\n", "x,n\n01/02/2024,1\n", FEBRUARY),
        ("x;y\n01/30/2024;a\n", "x;n\n01/02/2024;1\n", JANUARY),
        ("x,y\n30/01/2024,a\n", "x,printed\n01/02/2024,12/31/2024\n", FEBRUARY),
        ("x,z,y\n30/01/2024,01/30/2024,a\n", "x,z\n01/02/2024,01/30/2024\n", FEBRUARY),
        ("x,z,y\n30/01/2024,30/01/2024,a\n", "x,z\n01/02/2024,01/30/2024\n", JANUARY),  # resaved
        ("x;y\n1,5;a\n", 'x,n\n"1,234",1\n', 1.234),
        ("x;y\n1,5;a\n", "x,n\n1.234,1\n", 1234),
        ("x;y\n1,5;a\n", "x;rate\n1,234;0.5\n", 1.234),
        ("x;y\n1.5;a\n", "x;n\n1.234;1\n", 1.234),
        ('x,z,y\n"1,234.5",2.5,a\n', "x;z\n1,234;2,5\n", 1.234),  # resaved
    ],
)
def test_doubtful_dates_and_numbers(training, new, expected):
    assert read_after(training, new).frame.x[0] == expected


def test_dates_that_can_only_be_the_other_way_round_are_pointed_out():
    table = read_after("x,y\n30/01/2024,a\n", "x,n\n01/30/2024,1\n")
    assert table.frame.x[0] == pd.Timestamp("2024-01-30")
    assert any(note.warning and "other way round" in note.text for note in table.notes)


@pytest.mark.parametrize(
    ("cells", "mark"),
    [(("1", "-999"), -999), (("1", "2"), -999), (("red", "unknown"), "unknown"), ("ab", "none")],
)
def test_an_added_mark_is_missing_whether_or_not_training_met_it(cells, mark):
    training = "x,y\n{},a\n{},b\n".format(*cells)
    new = read_after(training, f"x,n\n{mark},1\n{cells[0]},1\n", missing=[mark])
    assert new.frame.x.isna().tolist() == [True, False]


def test_labels_that_the_model_keeps_apart_stay_apart():
    new = read_after("x,y\nRed,a\nRED,b\n", "x,n\nRed,1\nRED,1\nRed,1\n", merge_labels=False)
    assert new.frame.x.tolist() == ["Red", "RED", "Red"]
