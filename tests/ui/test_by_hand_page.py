from dataclasses import replace
from urllib.parse import urlencode

import numpy as np
import pandas as pd
import pytest
from streamlit.testing.v1 import AppTest

from treeviz.data.table import Table


def press(app, *keys):
    for key in keys:
        assert not app.button(key).click().run().exception
    return app


def made(app):
    return app.session_state["by hand"].made


def rules(app):
    return made(app).model.splits("depth").rule.tolist()


def text(app):
    return " ".join(each.value for each in app.text)


def change(app, **changes):
    app.session_state["settings"] = app.session_state["settings"].changed(**changes)
    assert not app.run().exception


@pytest.mark.parametrize(
    "query", ["data=titanic", "data=auto&criterion=absolute_error", "data=tennis&algorithm=id3"]
)
def test_following_the_hints_gives_the_greedy_tree(open_page, query):
    app = press(open_page("by_hand", query), "hint")
    promised = text(app)
    press(app, "split")
    assert f"a gain of {made(app).model.tree_.gain[0]:.4g}." in promised
    yours, greedy = (line.value for line in app.markdown if " leaves:" in line.value)
    assert yours.removeprefix("Yours") == greedy.removeprefix("Greedy")


def test_thresholds_categories_and_blanks(open_page):
    app = open_page("by_hand", "data=titanic")
    app.number_input("draft_threshold").set_value(17).run()
    app.segmented_control("draft_missing_values_go").set_value("left").run()
    press(app, "split")
    app.selectbox("draft_feature").select("embarked").run()
    app.multiselect("draft_categories_that_go_left").set_value([1]).run()
    press(app, "split")
    assert rules(app) == ["age ≤ 17 or missing", "embarked is Q"]


def test_a_split_that_parts_nothing_cannot_be_made(open_page):
    app = open_page("by_hand", "data=sine")
    app.number_input("draft_threshold").set_value(1e6).run()
    assert "parts nothing" in text(app)
    assert app.button("split").disabled


def test_finish_keeps_the_first_split_and_can_be_edited_and_undone(open_page):
    app = press(open_page("by_hand", "data=moons&depth=3"), "split")
    first = rules(app)
    finished = rules(press(app, "finish"))
    assert (finished[0], made(app).model.get_depth()) == (first[0], 3)
    assert len(rules(press(app, "hint", "split"))) == len(finished) + 1
    assert rules(press(app, "clear")) == []
    assert rules(press(app, "undo", "undo")) == finished
    assert rules(press(app, "undo")) == first


def test_finish_says_when_it_has_nothing_to_add(open_page):
    app = press(open_page("by_hand", "data=moons&depth=1"), "split", "finish")
    assert "the deepest allowed" in text(app)


def test_other_features_hide_splits_and_another_table_forgets_them(open_page):
    app = press(open_page("by_hand"), "split")
    before = rules(app)
    change(app, plot=("body_mass_g", "sex"))
    assert rules(app) == []
    assert "do not allow 1 of your splits" in text(app)
    change(app, plot=None)
    assert rules(app) == before
    change(app, data="iris")
    assert rules(app) == []
    assert app.button("undo").disabled


@pytest.mark.parametrize("keys", [(), ("finish",), ("finish", "hint", "split")])
def test_the_code_makes_the_same_tree(open_page, keys):
    app = open_page("by_hand", "data=titanic&algorithm=id3&weight=balanced")
    app.selectbox("draft_feature").select("embarked").run()
    press(app, "split", "hint", "split", *keys)
    app.session_state["export"] = True
    names = {}
    exec(app.run().code[0].value, names)
    assert names["model"].splits().equals(made(app).model.splits())


def test_every_kind_of_column_can_be_split(open_page):
    frame = pd.DataFrame(
        {
            "![i](x)": pd.date_range("2024-01-01", periods=40).where(np.arange(40) % 7 > 0),
            "R&D <5%": pd.array([True, False, None, True] * 10, "boolean"),
            "given": [1.0, np.nan] * 20,
            "y": ["<=50K", "b", "b", "b", "<=50K"] * 8,
        }
    )
    app = open_page("by_hand", "data=upload&target=y", upload=Table(frame, (), "own.csv"))
    for name in frame.columns[:3]:
        app.selectbox("draft_feature").select(name).run()
        assert rules(press(app, "split"))[0].startswith(name)
        press(app, "undo")
    app.selectbox("draft_feature").select("![i](x)").run()
    for side, rule in (("alone", "is missing"), ("left", "or missing")):
        app.segmented_control("draft_missing_values_go").set_value(side).run()
        assert f"{rule}: yes for" in text(app)


def offer_the_model():
    import streamlit as st

    from treeviz.ui.by_hand.session import hand_made_model
    from treeviz.ui.workspace import current

    st.session_state["offered"] = hand_made_model(current())


def test_other_pages_are_offered_the_model_of_their_own_table(open_page):
    page, other = press(open_page("by_hand"), "split"), AppTest.from_function(offer_the_model)
    assert other.run(timeout=60).session_state["offered"] is None
    for slot in ("by hand", "settings"):
        other.session_state[slot] = page.session_state[slot]
    assert other.run(timeout=60).session_state["offered"].splits().rule.tolist() == rules(page)
    other.session_state["settings"] = replace(page.session_state["settings"], data="wine")
    assert other.run(timeout=60).session_state["offered"] is None


@pytest.mark.parametrize("query", ["data=titanic", "data=tennis&algorithm=id3"])
def test_the_link_restores_the_tree(open_page, query):
    app = press(open_page("by_hand", query), "hint", "split", "hint", "split", "finish")
    again = open_page("by_hand", urlencode(dict(app.query_params), doseq=True))
    assert len(rules(app)) > 2
    assert rules(again) == rules(app)


@pytest.mark.parametrize(
    "hand",
    [
        "[",
        "7",
        "[0,[1]]",
        '[0,["age",{},null,null,[]]]',
        '[0,["age","old",null,null,[]]]',
        '[0,["sex",null,[[1]],null,[]]]',
    ],
)
def test_a_mangled_tree_in_a_link_is_left_out(open_page, hand):
    app = open_page("by_hand", urlencode({"data": "titanic", "hand": hand}))
    assert rules(app) == []
    assert "made no sense" in text(app) or "do not allow" in text(app)


def test_a_link_holds_no_split_of_an_upload(open_page):
    table = Table(pd.DataFrame({"name": ["secret", "other"] * 9, "y": ["a", "b"] * 9}))
    app = press(open_page("by_hand", "data=upload&target=y", upload=table), "split")
    assert len(rules(app)) == 1
    assert "hand" not in app.query_params
