import pandas as pd
import pytest

from treeviz.data.datasets import DATASETS
from treeviz.data.table import Table
from treeviz.ui import state
from treeviz.ui.text import literal

SCORED = "treeviz :gray[train]"
OWN = Table(
    pd.DataFrame({"a": [0.5, 1.5, 2.5, 3.5] * 10, "b": [1, 2] * 20, "y": list("ppqq") * 10})
)


def texts(app):
    return " ".join(element.value for element in [*app.text, *app.markdown, *app.caption])


def settings(app):
    return app.session_state["settings"]


@pytest.mark.parametrize("data", DATASETS)
def test_every_bundled_table_grows_beside_scikit_learn(open_page, data):
    assert "scikit-learn :gray[train]" in texts(open_page("grow", f"data={data}"))


def test_a_widget_changes_the_settings_and_the_link(open_page):
    app = open_page("grow")
    app.select_slider(key="setting_max_depth").set_value("No limit").run()
    assert settings(app).max_depth is None
    assert list(app.query_params) == ["depth"]
    assert app.session_state["grow:memory"].model.get_depth() > 3


def test_another_table_trains_on_all_its_features(open_page):
    app = open_page("grow", "plot=island&plot=sex&criterion=entropy&algorithm=id3&weight=balanced")
    app.selectbox(key="setting_data").select("Boston housing").run()
    assert not settings(app).train_on_plot
    assert settings(app).plot is None
    assert SCORED in texts(app)


def test_a_mangled_link_says_so(open_page):
    app = open_page("grow", "depth=deep&target=nothing&seed=3")
    assert "“depth=deep”" in texts(app)
    assert "no column “nothing”" in texts(app)
    assert list(app.query_params) == ["seed"]
    assert SCORED in texts(app)


def test_a_link_to_an_upload_keeps_the_settings_and_asks_for_the_file(open_page):
    app = open_page("grow", "data=upload&target=b&depth=5")
    assert app.subheader[0].value == "Bring your table"
    app.file_uploader[0].set_value(("own.csv", OWN.frame.to_csv(index=False).encode(), "text/csv"))
    app.run()
    assert (settings(app).target, settings(app).max_depth) == ("b", 5)
    assert SCORED in texts(app)


def test_an_upload_is_not_seen_by_another_visitor(open_page):
    assert SCORED in texts(open_page("grow", "data=upload", upload=OWN))
    assert SCORED not in texts(open_page("grow", "data=upload"))


def test_the_commands_file_opens_first(open_page, monkeypatch):
    monkeypatch.setattr(state, "opening_table", OWN)
    assert settings(open_page("grow")).data == "upload"
    assert settings(open_page("grow", "data=iris")).data == "iris"


def test_choices_that_fail_give_a_message_and_can_be_mended(open_page):
    app = open_page("grow", "task=regression")
    assert "“species”" in texts(app)
    assert SCORED not in texts(app)
    app.selectbox(key="setting_data").select("Iris").run()
    assert SCORED in texts(app)


def test_presenting_hides_the_sidebar_until_it_is_stopped(open_page):
    app = open_page("grow", "present=yes")
    assert not app.sidebar.children
    app.button("stop_presenting").click().run()
    assert app.sidebar.children


def test_a_literal_cannot_close_its_code_span():
    assert literal("a``b\n\n# c") == "``` a``b  # c ```"


def test_a_visitor_lets_go_of_results_that_the_page_no_longer_shows(open_page):
    app = open_page("predict", "model=forest&trees=3")
    assert len(app.session_state["latest forest"][1].estimators_) == 3
    app.session_state["settings"] = app.session_state["settings"].changed(model="tree")
    assert "latest forest" not in app.run().session_state
    assert "latest full problem" in app.session_state
