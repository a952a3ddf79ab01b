from dataclasses import replace
from urllib.parse import parse_qs, urlencode

import pytest
from hypothesis import given
from hypothesis import strategies as st

from treeviz.ui.links import from_query, to_query
from treeviz.ui.settings import FIELDS, Settings

STORED_LINK = (
    "data=moons&size=500&noise=0.3&data_seed=4&target=class&feature=x1&feature=x2"
    "&task=classification&class=a&class=b&complete=yes&test=0.2&split=order&order_by=x1&seed=33"
    "&flip=0.1&plot=x2&hold=x1%3A0.5&two=yes&algorithm=c4.5&confidence=0.1&criterion=entropy"
    "&depth=none&min_leaf=5&min_split=12&min_share=0.01&leaves=16&min_gain=0.002&alpha=0.003"
    "&tried=1&weight=balanced&tree_seed=7&trees=11&bootstrap=no&rows=0.5&forest_tried=none"
    "&tree_features=log2&voting=hard&model=forest&order=level&step=2&present=yes&lesson=xor"
)
ITS_SETTINGS = Settings(
    **{"data": "moons", "size": 500, "noise": 0.3, "data_seed": 4, "target": "class"},
    **{"features": ("x1", "x2"), "task": "classification", "classes": ("a", "b")},
    **{"complete_rows": True, "test_share": 0.2, "split": "order", "order_by": "x1", "seed": 33},
    **{"label_noise": 0.1, "plot": ("x2",), "held": (("x1", 0.5),), "train_on_plot": True},
    **{"algorithm": "c4.5", "confidence": 0.1, "criterion": "entropy", "max_depth": None},
    **{"min_samples_leaf": 5, "min_samples_split": 12, "min_weight_fraction_leaf": 0.01},
    **{"max_leaf_nodes": 16, "min_impurity_decrease": 0.002, "ccp_alpha": 0.003},
    **{"max_features": 1, "class_weight": "balanced", "random_state": 7, "n_estimators": 11},
    **{"bootstrap": False, "max_samples": 0.5, "forest_max_features": None},
    **{"tree_features": "log2", "voting": "hard", "model": "forest", "order": "level"},
    **{"step": 2, "presenting": True, "lesson": "xor"},
)


def test_a_stored_link_keeps_its_meaning():
    assert from_query(parse_qs(STORED_LINK)) == (ITS_SETTINGS, [])
    assert to_query(ITS_SETTINGS) == parse_qs(STORED_LINK)


def test_a_link_holds_only_what_differs_from_the_opening_view():
    opening = Settings.opening()
    assert to_query(opening) == {}
    assert to_query(opening.changed(data="iris")) == {"data": ["iris"]}
    assert to_query(opening.changed(train_on_plot=False)) == {"two": ["no"]}


def test_awkward_names_survive_a_link():
    names = ("R&D <5%", "a,b:c", 'size 6"', "none", "年齢")
    settings = Settings(target="none", features=names, held=tuple((name, 1.5) for name in names))
    assert from_query(parse_qs(urlencode(to_query(settings), doseq=True))) == (settings, [])


def test_a_count_and_a_share_stay_apart():
    for wanted in (1, 1.0):
        settings, _ = from_query(to_query(Settings(max_features=wanted)))
        assert type(settings.max_features) is type(wanted)


@pytest.mark.parametrize(
    "part",
    ["depth=abc", "depth=0", "data=nope", "test=nan", "two=1", "hold=x", "tried=1.5", "colour=red"],
)
def test_a_mangled_part_is_named_and_the_rest_is_kept(part):
    assert from_query(parse_qs(f"{part}&seed=5")) == (replace(Settings.opening(), seed=5), [part])


@given(st.sampled_from([field.link for field in FIELDS.values()]), st.text())
def test_no_link_raises(name, text):
    settings, ignored = from_query({name: [text]})
    assert ignored in ([], [f"{name}={text}"])
    assert hash(settings) is not None


def test_a_change_resets_what_it_outdates():
    other = ITS_SETTINGS.changed(data="iris")
    assert (other.target, other.plot, other.train_on_plot, other.step) == (None, None, False, None)
    assert other.max_leaf_nodes == 16
    assert ITS_SETTINGS.changed(data="iris", target="species").target == "species"
    assert ITS_SETTINGS.changed(presenting=False).step == 2


def test_a_pruning_strength_stays_with_its_table():
    pruned = Settings(data="titanic", max_depth=None, ccp_alpha=0.004)
    assert pruned.changed(data="boston") == Settings(data="boston")
    assert replace(pruned, ccp_alpha=0.0).changed(data="boston").max_depth is None


def test_play_tennis_opens_on_all_its_rows_unless_a_test_share_was_chosen():
    tennis = Settings.opening().changed(data="tennis")
    assert (tennis.test_share, tennis.changed(data="iris").test_share) == (0, 0.25)
    assert Settings(test_share=0.4).changed(data="tennis").test_share == 0.4
