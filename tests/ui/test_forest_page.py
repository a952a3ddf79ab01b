import numpy as np
import pandas as pd
import pytest

from treeviz.data.table import Table
from treeviz.ui.forest import PRESETS
from treeviz.ui.settings import FOREST_PARTS

VIEWS = [*(f"part={part}" for part in FOREST_PARTS), "part=gallery&member=1"]


def words(app):
    return " ".join(element.value for element in (*app.main.text, *app.main.caption))


def has_alert(app):
    return any(":red[" in line.value for line in app.main.markdown)


def has_picture(app):
    shown = {part.proto.component_name for part in app.main.get("bidi_component")}
    return bool(shown - {"treeviz_window"} or app.main.get("table"))


@pytest.mark.parametrize(
    "query",
    [
        "data=titanic&plot=age&plot=sex&voting=hard&weight=balanced&trees=4",
        "data=boston&trees=4&bootstrap=no&rows=0.5&tree_features=0.5",
        "data=sine&trees=1",
        "data=tennis&test=0&bootstrap=no&trees=2&plot=Outlook",
    ],
)
def test_every_part_opens(open_page, query):
    for view in VIEWS:
        app = open_page("forest", f"{query}&{view}")
        assert has_picture(app)
        assert not has_alert(app), words(app)


@pytest.mark.parametrize("y", [["same"] * 30, [1.5] * 30, [1e9 + 0.5, 1e9 + 1.5] * 15])
def test_a_table_with_little_to_learn(open_page, y):
    frame = pd.DataFrame({"Times drawn": np.linspace(0, 1, 30), "target": y})
    for view in VIEWS:
        app = open_page("forest", f"data=upload&trees=3&{view}", Table(frame, (), "own.csv"))
        assert has_picture(app) and not has_alert(app), words(app)


def test_the_ensembles_are_compared_with_a_single_tree(open_page):
    table = (
        open_page("forest", "data=moons&size=200&part=ensembles&trees=3&rows=0.2").table[0].value
    )
    assert list(table.index[:5]) == ["Single tree", *PRESETS]
    assert "Your own mix" in table.index[5]
    assert list(table["Rows for a tree"].iloc[[1, 2, 5]]) == [
        "150 draws with replacement",
        "75 without replacement",
        "30 draws with replacement",
    ]


def test_a_row_can_be_chosen(open_page):
    app = open_page("forest", "part=votes&trees=5&data=iris")
    first = app.number_input("setting_voted_row").value
    next(button for button in app.button if button.label == "Next close call").click().run()
    assert app.number_input("setting_voted_row").value != first
    app.number_input("setting_voted_row").set_value(1).run()
    assert "Hard vote: “setosa”, by 5 of 5 trees" in words(app)
    app.number_input("setting_voted_row").set_value(151).run()
    assert "Row 151 is not among the rows in use" in words(app)


def test_the_1001_voters(open_page):
    assert "majority is right 73.7%" in words(open_page("forest", "part=why&trees=3"))


def test_an_oversize_forest_is_refused_and_its_controls_stay(open_page):
    app = open_page("forest", "data=moons&size=50000&depth=none&trees=1000")
    assert has_alert(app) and not has_picture(app)
    assert has_picture(app.number_input("setting_n_estimators").set_value(1).run())


def test_test_rows_can_be_held_out_where_they_are_needed(open_page):
    app = open_page("forest", "data=tennis&part=why")
    next(button for button in app.button if button.label == "Hold out test rows").click().run()
    assert any("On 4 test rows" in caption.value for caption in app.caption)
