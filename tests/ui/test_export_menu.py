import pytest
from streamlit.testing.v1 import AppTest

from treeviz import export, read_table
from treeviz.data.datasets import load_dataset
from treeviz.ui.settings import Settings


def model_and_code():
    import streamlit as st

    from treeviz.ui.export_menu import model_code
    from treeviz.ui.workspace import current

    st.session_state["result"] = current().model, model_code(current(), current().model)


def check_the_code(settings, upload=None):
    app = AppTest.from_function(model_and_code, default_timeout=90)
    app.session_state["settings"], app.session_state["upload"] = settings, upload
    assert not app.run().exception
    (model, code), names = app.session_state["result"], {}
    exec(code, names)
    assert export(names["model"], "json") == export(model, "json")


@pytest.mark.parametrize(
    "settings",
    [
        Settings.opening(),
        Settings(data="titanic", algorithm="c4.5", max_depth=None, split="random", seed=4),
        Settings(classes=("Adelie", "Gentoo"), complete_rows=True, test_share=0.0),
        Settings(data="moons", size=90, noise=0.4, data_seed=3, label_noise=0.2, max_features=1),
        Settings(data="boston", model="forest", n_estimators=3, forest_max_features=1),
    ],
)
def test_the_code_gives_the_same_model_on_a_bundled_table(settings):
    check_the_code(settings)


def test_the_code_gives_the_same_model_on_a_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    frame = load_dataset("penguins").frame.rename(columns={"species": 'it\'s \\ "x"'})
    frame.to_csv("my 'table'.csv", sep=";", index=False)
    table = read_table("my 'table'.csv", missing=[181], kinds={frame.columns[-1]: "category"})
    check_the_code(Settings(data="upload", target='it\'s \\ "x"', max_depth=None), table)
