import numpy as np
import pandas as pd
import pytest

from treeviz.data.table import Table

SAYS = {
    "curve": "in cross-validation",
    "three": "in cross-validation",
    "memorising": "the unlimited tree",
    "pruning": "Cross-validation would",
    "instability": "Two of these trees",
    "bias": "ias",
    "learning": "The gap",
}


def words(app):
    assert not app.exception
    return " ".join(part.value for part in [*app.markdown, *app.caption, *app.text])


def awkward_table(size):
    random = np.random.default_rng(0)
    frame = pd.DataFrame(
        {
            "![i](x)": random.choice(["<=50K", "%{y}", "年齢", None], size),
            "when": pd.Timestamp("2020") + pd.to_timedelta(random.integers(0, 99, size), "D"),
            "</script>": random.choice(["**a**", "b"], size),
        }
    )
    return Table(frame, name="awkward")


@pytest.mark.parametrize("demo", SAYS)
@pytest.mark.parametrize(
    "query",
    [
        "data=penguins",
        "data=sine&flip=0.1&over=ccp_alpha",
        "data=tennis&algorithm=id3&over=max_leaf_nodes&test=0",
        "data=titanic&algorithm=c4.5&over=min_samples_leaf&flip=0.1",
        "class=Adelie&over=ccp_alpha",
        "data=upload&target=</script>&split=order&order_by=when",
    ],
)
def test_every_demonstration_speaks_on_every_kind_of_table(open_page, query, demo):
    said = words(open_page("overfitting", f"{query}&demo={demo}", awkward_table(60)))
    assert SAYS[demo] in said
    assert "![i]" not in said
    assert "nan" not in said


def test_adopting_replaces_the_other_limits(open_page):
    app = open_page("overfitting", "data=titanic&over=max_leaf_nodes&min_leaf=9")
    assert "Too complex" in words(app)
    label = app.button(key="adopt").label
    settings = app.button(key="adopt").click().run().session_state["settings"]
    assert label == f"Use {settings.max_leaf_nodes} leaves"
    assert (settings.max_depth, settings.min_samples_leaf) == (None, 1)
    assert "About right" in words(app)
    assert app.button(key="adopt").label.startswith("Using")


def test_the_slider_a_link_and_the_sidebar_all_move_along_the_curve(open_page):
    app = open_page("overfitting", "at=1")
    assert "**Too simple.** At depth 1 (2 leaves)" in words(app)
    assert "At depth 2 (4 leaves)" in words(app.select_slider("setting_point").set_value(2).run())
    app.number_input("setting_min_samples_leaf").set_value(2).run()
    assert "At leaf size 2 " in words(app)


def test_one_click_flips_labels(open_page):
    app = open_page("overfitting", "demo=memorising")
    next(button for button in app.button if button.label.startswith("Flip")).click().run()
    assert "With 26 flipped labels" in words(app)


def test_a_sample_is_labelled_and_can_be_turned_off(open_page):
    app = open_page("overfitting", "data=xor&size=16000&noise=0")
    assert "10,000 of 12,000 training rows" in words(app)
    assert "sample" not in words(app.toggle("setting_all_rows").set_value(True).run())


def test_too_few_rows_get_a_message(open_page):
    assert "needs 4 training rows" in words(open_page("overfitting", "data=xor&size=10&test=0.9"))
