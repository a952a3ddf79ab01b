import pandas as pd
import pytest

from treeviz import read_table


def texts(app):
    return "\n".join(text.value for text in app.main.text)


def field(app, name):
    return next(one for one in [*app.text_input, *app.selectbox] if one.label == f"` {name} `")


@pytest.mark.parametrize("model", ["tree", "forest"])
@pytest.mark.parametrize("data", ["titanic", "sine", "digits"])
def test_it_opens_on_a_test_row(open_page, data, model):
    app = open_page("predict", f"data={data}&model={model}&trees=3")
    assert "Actual, in this test row" in texts(app)
    assert "before any question" in texts(app)


@pytest.fixture
def app(open_page):
    days = pd.date_range("2024-01-01", periods=40)
    frame = pd.DataFrame({"day": days.repeat(2), "n": [1.5, 2.5] * 40, "ok": [True, False] * 40})
    frame["y"] = (frame.day > "2024-01-20").map({True: "late", False: "early"})
    query = "data=upload&target=y&feature=day&feature=n&feature=ok"
    return open_page("predict", query, read_table(frame.to_csv(index=False).encode()))


def test_a_typed_value_changes_the_prediction(app):
    assert "“early” 100.0%" in texts(app)
    field(app, "day").set_value("2024-03-01").run()
    assert "“late” 100.0%" in texts(app)
    assert "Actual" not in texts(app)


def test_a_new_row_starts_blank(app):
    app.main.number_input[0].set_value(None).run()
    assert field(app, "n").value == ""
    assert "day is missing" in texts(app)


@pytest.mark.parametrize("typed", ["ten", "1,5", "inf"])
def test_a_bad_value_is_named_and_can_be_mended(app, typed):
    assert not field(app, "n").set_value(typed).run().exception
    assert "n” must be a number" in texts(app)
    assert "“early” 100.0%" in texts(field(app, "n").set_value("2").run())
