import numpy as np
import pandas as pd
import pytest

from treeviz.data.table import Table


def texts(app):
    return " ".join(element.value for element in (*app.text, *app.markdown, *app.caption))


def open_view(app, title):
    app.session_state["compare_view"] = title
    assert not app.run().exception
    assert not [element for element in app.markdown if "material/error" in element.value]
    return app


@pytest.mark.parametrize(
    ("query", "words"),
    [
        ("data=moons", "Both trees make the same"),
        ("data=titanic&depth=8", "one-hot encoded"),
        ("data=boston&depth=9", "RMSE"),
        ("data=sine&criterion=absolute_error", "MAE"),
        ("data=tennis&test=0.25&algorithm=id3", "scikit-learn offers CART only"),
        ("data=iris&test=0", "No rows are held out"),
        ("data=titanic&model=forest&trees=5", "RandomForestClassifier"),
        ("data=sine&model=forest&trees=5", "RandomForestRegressor"),
        ("data=auto&model=forest&trees=5&tree_features=0.5", "BaggingRegressor"),
    ],
)
def test_every_view_shows(open_page, query, words):
    app = open_page("compare", query)
    assert words in texts(app)
    for title in app.button_group(key="compare_view").options:
        shown = open_view(app, title)
        assert shown.button_group(key="compare_view").value == title
        assert "Always answering" in texts(shown) or "test=0" in query  # the last thing drawn


def test_the_table_of_test_rows_filters_to_the_disagreements(open_page):
    app = open_view(open_page("compare", "data=digits&depth=12"), "Test rows")
    filtered = app.dataframe[0].value
    whole = open_view(app.toggle(key="only_disagreements").set_value(False).run(), "Test rows")
    table = whole.dataframe[0].value
    assert list(filtered.index) == list(table.index[table["treeviz"] != table["scikit-learn"]])
    assert set(filtered["Why"]) <= {"Equal gains", "Rounding"}
    assert f"They disagree on {len(filtered)} of {len(table)} test rows." in texts(app)


def test_our_result_stands_when_scikit_learn_refuses_the_table(open_page):
    frame = pd.DataFrame({"huge": np.arange(40) * 1e300, "y": ["a", "b"] * 20})
    app = open_page("compare", "data=upload", Table(frame, (), "huge.csv"))
    assert "**treeviz**" in texts(app) and "scikit-learn cannot read “huge”" in texts(app)
