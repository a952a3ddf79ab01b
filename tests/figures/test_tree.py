from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest

from treeviz.figures.palette import class_colours
from treeviz.figures.text import number_text
from treeviz.figures.tree import tree_picture
from treeviz.models.trees import DecisionTreeClassifier, DecisionTreeRegressor

AWKWARD = [
    *("R&D <5%", 'size 6"', "dir\\name", "end\\", "\\N", "cost_$_to_$", "<=50K", "![i](x)"),
    *("%{y}", "</script>", "&amp;", "=1+1", "größe", "年齢", "a]b"),
]


def texts(model, **options):
    picture = ElementTree.fromstring(tree_picture(model, "svg", **options))
    found = picture.iter("{http://www.w3.org/2000/svg}text")
    return [element.text.replace("\xa0", " ").strip() for element in found]


@pytest.mark.parametrize("name", AWKWARD)
def test_names_are_drawn_as_typed(name):
    X = pd.DataFrame({name: [name, "p", "q"]})
    model = DecisionTreeClassifier(algorithm="id3").fit(X, pd.Series([name, "b", "c"]))
    assert texts(model).count(name) == 4  # the question, the edge, the leaf and the legend


def test_blank_labels_draw():
    model = DecisionTreeClassifier().fit([[0], [1]], pd.Series(["", " "], name=""))
    assert texts(model).count("1 row") == 2


def test_a_threshold_is_shortened_only_while_no_row_changes_sides():
    X = np.array([[1.00001], [1.00002], [3.123456]])
    model = DecisionTreeClassifier().fit(X, [0, 1, 2])
    assert {"x0 ≤ 1.000015", "x0 ≤ 2.062"} <= set(texts(model, encoded=X))


def test_a_very_deep_tree_is_folded_and_says_so():
    x = np.arange(1500)
    drawn = texts(DecisionTreeClassifier().fit(x[:, None], x % 2), max_nodes=21)
    assert "Only 10 of the tree's 1,499 splits are shown." in drawn
    assert "1,489 splits folded" in drawn


def test_large_predictions_that_differ_a_little_read_differently():
    model = DecisionTreeRegressor().fit([[1], [2]], [1.7e9, 1.7e9 + 1])
    assert {"1,700,000,000", "1,700,000,001"} <= set(texts(model))
    assert number_text(1000.25, spread=0.5) == "1,000.25"


@pytest.mark.parametrize(("format", "signature"), [("png", b"\x89PNG"), ("pdf", b"%PDF")])
def test_a_single_leaf_draws_in_every_format(format, signature):
    model = DecisionTreeClassifier().fit([[1], [2]], ["a", "a"])
    assert tree_picture(model, format).startswith(signature)


def test_a_hundred_classes_have_a_colour_each():
    assert len(set(class_colours(100))) == 100
