import io

import pandas as pd
import pytest

from treeviz.data.datasets import DATASETS
from treeviz.data.reading import read_pasted

VIEWS = ["Columns", "Rows", "How it was read", "Plot", "Best splits"]
MIXED = "id,day,ok,blank,same,size,after,y\n" + "".join(
    f"{i},2024-01-{1 + i % 28:02},{i % 3 == 0},,k,{i % 7},{'ab'[i % 2]},{'pq'[i % 2]}\n"
    for i in range(60)
)


def texts(app):
    return " ".join(element.value for element in [*app.text, *app.markdown, *app.caption])


def columns(app):
    return app.dataframe[0].value.set_index("Column")


def on_view(app, title):
    app.session_state["data_view"] = title
    assert not app.run().exception
    return app


@pytest.fixture
def mixed(open_page):
    return lambda query="": open_page("data", f"data=upload&{query}", read_pasted(MIXED))


@pytest.mark.parametrize("data", DATASETS)
def test_every_bundled_set_shows_its_credit_and_every_view(open_page, data):
    app = open_page("data", f"data={data}")
    assert DATASETS[data].credit in texts(app)
    for title in VIEWS:
        assert ":material/error:" not in texts(on_view(app, title))


def test_columns_that_would_fool_a_tree_are_explained(mixed):
    app = mixed()
    shown = columns(app)
    assert list(shown.index[~shown["Use"]]) == ["id", "blank", "same"]
    assert list(shown["Note"].str.split().str[0].dropna()) == [
        *("Target", "Identifier:", "Empty:", "Constant:", "Giveaway?")
    ]
    assert "“after” may give the answer away" in texts(app)
    assert "give the answer away" not in texts(mixed("without=after"))


def test_any_column_can_be_plotted(mixed):
    app = mixed()
    for name in columns(app).index:
        next(box for box in on_view(app, "Plot").selectbox if box.label == "Across").select(name)
        shown = on_view(app, "Plot").get("bidi_component")
        assert "treeviz_chart" in [part.proto.component_name for part in shown]


@pytest.mark.parametrize("query", ["task=regression", "class=gone", "complete=yes"])
def test_choices_that_fail_leave_the_controls_to_mend_them(mixed, query):
    app = mixed(query)
    assert ":material/error:" in texts(app)
    assert app.selectbox(key="data_task")
    assert len(columns(app)) == 8


def test_a_split_can_follow_a_date(mixed):
    app = mixed("split=order")
    assert app.selectbox(key="setting_order_by").options == ["id", "day", "size"]


def test_a_bundled_sets_numbers_can_be_labels(open_page):
    app = open_page("data", "data=titanic&as_labels=pclass")
    assert columns(app).loc["pclass", "Kind"] == "category"
    rules = on_view(app, "Best splits").dataframe[0].value.set_index("feature")["rule"]
    assert "≤" not in rules["pclass"]


def test_a_change_that_fails_keeps_the_table(mixed):
    app = on_view(mixed(), "How it was read")
    app.number_input(key="read_header").set_value(500)
    assert "cannot be line 500" in texts(on_view(app, "How it was read"))
    assert "60 rows, 8 columns" in texts(app)


def test_another_sheet_can_be_chosen(open_page):
    with pd.ExcelWriter(file := io.BytesIO(), engine="openpyxl") as book:
        pd.DataFrame({"a": [1, 2, 3], "b": [4, 5, 6]}).to_excel(book, sheet_name="One", index=False)
        pd.DataFrame({"c": [1, 2], "d": [3, 4]}).to_excel(book, sheet_name="Two", index=False)
    app = open_page("data")
    app.file_uploader[0].set_value(("book.xlsx", file.getvalue(), "application/zip")).run()
    on_view(app, "How it was read").selectbox(key="read_sheet").select("Two")
    assert list(columns(on_view(app, "Columns")).index) == ["d", "c"]
