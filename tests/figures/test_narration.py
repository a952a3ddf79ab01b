import json

import pandas as pd

from treeviz.data.datasets import load_dataset
from treeviz.figures.player import build_scene
from treeviz.models.trees import DecisionTreeClassifier


def told(model, order="best"):
    steps = json.loads(build_scene(model, None, None, order).texts["tree"])["steps"]
    return [f"{step['headline']} {step['reason']}" for step in steps]


def test_the_textbook_split_names_its_gain_and_the_runner_up():
    X = load_dataset("tennis").frame
    model = DecisionTreeClassifier(algorithm="id3").fit(X.iloc[:, :-1], X.iloc[:, -1])
    assert told(model)[1] == (
        "Split 14 rows: Outlook? Entropy falls from 0.94 to 0.694, a gain of 0.247. "
        "The runner-up, Humidity, gains 0.152."
    )


def test_the_first_split_of_xor_gains_nothing_and_ties():
    X = pd.DataFrame({"a": [0, 0, 1, 1], "b": [0, 1, 0, 1]})
    sentence = told(DecisionTreeClassifier().fit(X, [0, 1, 1, 0]))[1]
    assert "gains nothing" in sentence
    assert "ties with b" in sentence


def test_a_single_leaf_says_why():
    (sentence,) = told(DecisionTreeClassifier().fit([[1], [2]], ["a", "a"]))
    assert "predicts a" in sentence
    assert "same answer" in sentence


def test_pruning_starts_whole_and_takes_the_root_last():
    model = DecisionTreeClassifier().fit([[x] for x in range(7)], [0, 0, 0, 1, 1, 1, 0])
    first, _, last = told(model, "prune")
    assert "3 leaves" in first
    assert last.startswith("Prune “x0 ≤ 2.5”: its 7 rows")
