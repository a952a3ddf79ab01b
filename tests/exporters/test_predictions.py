import io

import openpyxl
import pandas as pd
import pytest

from treeviz import DecisionTreeClassifier, DecisionTreeRegressor
from treeviz.exporters.predictions import predict_file

X = pd.DataFrame({"x": [1.0, 2, 8, 9]})


def lines(model, text):
    return predict_file(model, text.encode(), "new.csv").as_csv().splitlines()


@pytest.fixture(scope="module")
def model():
    return DecisionTreeRegressor().fit(X, pd.Series([-0.5, -0.5, 7, 7], name="y"))


def test_cells_come_out_as_they_went_in(model):
    rows = ["007,1.50,N/A,01/02/2024", '12345678901234567890,9,"a,b",', "007,,YES,02/02/2024"]
    assert lines(model, "\n".join(["id,x,note,when", *rows])) == [
        "id,x,note,when,predicted y",
        *(f"{row},{answer}" for row, answer in zip(rows, [-0.5, 7.0, 7.0], strict=True)),
    ]


def test_empty_rows_and_totals_keep_their_places(model):
    text = "name,x,z\na,1,1\n,,\nb,9,1\nc,2,1\nTotal,12,3\n"
    assert lines(model, text)[1:] == [
        *("a,1,1,-0.5", ",,,", "b,9,1,7.0", "c,2,1,-0.5", "Total,12,3,"),
    ]


def test_a_continental_file_stays_continental(model):
    assert lines(model, "x;note\n-1,5;=1+1\n8,5;b\n")[1:] == ["-1,5;'=1+1;-0,5", "8,5;b;7,0"]


def test_a_workbooks_whole_numbers_and_text_stay_so(model):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in [("id", "n", "x"), ("001", 7, 1.5), ("002", None, 9)]:
        book.active.append(row)
    book.save(file)
    predicted = predict_file(model, file.getvalue(), "new.xlsx")
    assert predicted.as_csv().splitlines()[1:] == ["001,7,1.5,-0.5", "002,,9,7.0"]


def test_a_large_identifier_beside_a_blank_keeps_its_digits(model):
    rows = pd.DataFrame({"id": pd.array([2**60 + 1, None], "Int64"), "x": [1, 9]})
    predicted = predict_file(model, rows.to_parquet(), "new.parquet")
    assert predicted.as_csv().splitlines()[1:] == [f"{2**60 + 1},1,-0.5", ",9,7.0"]


def test_earlier_predictions_are_not_replaced(model):
    assert lines(model, "x,predicted y\n1,3\n")[0] == "x,predicted y,new predicted y"


def test_spellings_that_the_model_keeps_apart_stay_apart():
    model = DecisionTreeClassifier().fit(pd.DataFrame({"c": ["Red", "RED"]}), [2, 10])
    assert lines(model, "c,n\nRed,1\nRED,2\nRed,3\n")[:3] == [
        "c,n,predicted y,probability 2,probability 10",
        "Red,1,2,1.0,0.0",
        "RED,2,10,0.0,1.0",
    ]


def test_a_missing_column_is_named(model):
    with pytest.raises(ValueError, match="no column “x”"):
        lines(model, "a,b\n1,2\n")
