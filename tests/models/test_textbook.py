"""ID3 and C4.5 against worked examples and against brute force."""

import numpy as np
import pandas as pd
import pytest
from scipy.stats import binom, entropy, norm

from treeviz import DecisionTreeClassifier
from treeviz.data.datasets import load_dataset
from treeviz.engine.grower import Grower
from treeviz.engine.nodes import Stop
from treeviz.engine.pruning import estimated_errors
from treeviz.models.conditions import answer, path_conditions
from treeviz.models.parameters import limits_of

TIE = 1e-9


def rules(model):
    return {
        " and ".join(map(str, path_conditions(model, leaf))): model.node_predictions()[leaf]
        for leaf in np.flatnonzero(model.tree_.is_leaf)
    }


def unpruned(X, y, algorithm="c4.5"):
    model = DecisionTreeClassifier(algorithm=algorithm).fit(X, y)
    grower = Grower(model.training_of(model.encode(X), model.encode_target(y)))
    return model.with_tree(grower.grow(limits_of(model, *X.shape, len(X))))


def table(*groups):
    """From (value, class, how many) triples."""
    rows = [(value, label) for value, label, count in groups for _ in range(count)]
    frame = pd.DataFrame(rows, columns=["x", "y"])
    return frame[["x"]], frame["y"]


@pytest.fixture
def tennis():
    frame = load_dataset("tennis").frame
    return frame.drop(columns="Play"), frame["Play"]


def test_play_tennis_has_the_textbook_gains(tennis):
    root = DecisionTreeClassifier(algorithm="id3").fit(*tennis).candidates(0)
    assert root["feature"].tolist() == ["Outlook", "Humidity", "Wind", "Temperature"]
    assert root["gain"].round(3).tolist() == [0.247, 0.152, 0.048, 0.029]


@pytest.mark.parametrize("algorithm", ["id3", "c4.5"])
def test_play_tennis_has_the_textbook_leaves(tennis, algorithm):
    assert rules(DecisionTreeClassifier(algorithm=algorithm).fit(*tennis)) == {
        "Outlook is Overcast": "Yes",
        "Outlook is Rain and Wind is Strong": "No",
        "Outlook is Rain and Wind is Weak": "Yes",
        "Outlook is Sunny and Humidity is High": "No",
        "Outlook is Sunny and Humidity is Normal": "Yes",
    }


def test_a_row_number_lures_id3_but_not_c45(tennis):
    X, y = tennis
    X = X.assign(Day=[f"D{day}" for day in range(14)])
    for algorithm, first in (("id3", "Day"), ("c4.5", "Outlook")):
        assert DecisionTreeClassifier(algorithm=algorithm).fit(X, y).splits().feature[0] == first


def gain_and_information(y, branch):
    parts = [y[branch == value] for value in np.unique(branch)]
    after = sum(len(part) * entropy(np.bincount(part), base=2) for part in parts) / len(y)
    return entropy(np.bincount(y), base=2) - after, entropy(list(map(len, parts)), base=2)


def offers(values, is_categorical, y, least_rows):
    """For each feature that has a split, the gain and split information of its best."""
    found = {}
    for feature, column in enumerate(values.T):
        if is_categorical[feature]:
            ways = [np.nan_to_num(column, nan=-1)]
        else:
            ways = [column > value for value in np.unique(column)]
        allowed = [
            gain_and_information(y, branch)
            for branch in ways
            if np.sum(np.unique(branch, return_counts=True)[1] >= least_rows) >= 2
        ]
        if allowed:
            most = max(gain for gain, _ in allowed)
            found[feature] = next(pair for pair in allowed if pair[0] >= most - TIE)
    return found


def first_best(scores):
    return next(key for key, score in scores.items() if score >= max(scores.values()) - TIE)


def random_table(seed, n_rows=50):
    random = np.random.default_rng(seed)
    X = pd.DataFrame(
        {
            "rare": random.choice(["no", "yes"], n_rows, p=[0.9, 0.1]),
            "three": random.choice(["a", "b", "c", None], n_rows),
            "amount": random.integers(0, 12, n_rows).astype(float),
            "seven": random.choice(list("abcdefg"), n_rows),
        }
    )
    return X, random.integers(0, 2 + seed % 2, n_rows)


def searched_nodes(algorithm, least_rows):
    """Every impure node of some random trees, with what brute force offers there."""
    for seed in range(12):
        X, y = random_table(seed)
        model = unpruned(X, y, algorithm)
        tree, values, leaves = model.tree_, model.encode(X), model.apply(X)
        for node in np.flatnonzero(tree.impurity > 0):
            here = tree.under(node)[leaves]
            yield (
                tree,
                node,
                offers(values[here], model.schema_.is_categorical, y[here], least_rows),
            )


def test_id3_takes_the_highest_gain():
    for tree, node, offered in searched_nodes("id3", least_rows=1):
        gains = {feature: gain for feature, (gain, _) in offered.items()}
        assert tree.feature[node] == (first_best(gains) if gains else -1)
        assert tree.gain[node] == pytest.approx(max(gains.values(), default=0), abs=TIE)


def test_c45_takes_the_highest_ratio_among_gains_of_at_least_the_average():
    ratio_mattered = average_mattered = 0
    for tree, node, offered in searched_nodes("c4.5", least_rows=2):
        if not offered:
            assert tree.is_leaf[node]
            continue
        gains = {feature: gain for feature, (gain, _) in offered.items()}
        ratios = {feature: gain / information for feature, (gain, information) in offered.items()}
        average = np.mean(list(gains.values()))
        best = first_best({f: ratio for f, ratio in ratios.items() if gains[f] >= average - TIE})
        assert tree.feature[node] == best
        assert tree.gain[node] == pytest.approx(gains[best], abs=TIE)
        ratio_mattered += best != first_best(gains)
        average_mattered += best != first_best(ratios)
    assert ratio_mattered
    assert average_mattered


@pytest.mark.parametrize(
    ("groups", "leaf_rows"),
    [
        ([("a", 0, 9), ("b", 1, 1)], [10]),
        ([("a", 0, 9), ("b", 1, 1), ("c", 1, 1)], [11]),
        ([("a", 0, 9), ("b", 1, 2)], [9, 2]),
        ([("a", 0, 9), ("b", 1, 2), ("c", 1, 1)], [9, 2, 1]),
        ([(1.0, 0, 9), (2.0, 1, 1)], [10]),
        ([(1.0, 0, 8), (2.0, 0, 1), (3.0, 1, 1)], [8, 2]),
    ],
)
def test_c45_needs_two_branches_of_two_rows(groups, leaf_rows):
    tree = unpruned(*table(*groups)).tree_
    assert tree.rows[tree.is_leaf].tolist() == leaf_rows


# Three pure leaves, one of them made for a single row.
EDUCATION_SPENDING = [("n", "democrat", 6), ("y", "democrat", 9), ("u", "republican", 1)]


def test_error_estimates_are_the_binomials_upper_limits():
    rows = np.array([6.0, 9, 1])
    rates = estimated_errors(rows, np.zeros(3), 0.25) / rows
    assert binom.cdf(0, rows, rates) == pytest.approx(0.25)
    # With errors, C4.5 uses the normal approximation, with half an error more for continuity.
    rate = estimated_errors(np.array([16.0]), np.ones(1), 0.25) / 16
    assert norm.cdf(1.5, 16 * rate, np.sqrt(16 * rate * (1 - rate))) == pytest.approx(0.25)


def test_a_split_for_one_row_is_pruned():
    X, y = table(*EDUCATION_SPENDING)
    assert unpruned(X, y).get_n_leaves() == 3
    pruned = DecisionTreeClassifier(algorithm="c4.5").fit(X, y)
    assert rules(pruned) == {"": "democrat"}
    assert pruned.tree_.stop[0] == Stop.PRUNED


def test_lower_confidence_prunes_more():
    X, y = random_table(0, n_rows=400)
    leaves = [
        DecisionTreeClassifier(algorithm="c4.5", confidence=confidence).fit(X, y).get_n_leaves()
        for confidence in (0.01, 0.25, 0.5)
    ]
    assert leaves[0] < leaves[1] < leaves[2] < unpruned(X, y).get_n_leaves()


@pytest.mark.parametrize("algorithm", ["id3", "c4.5"])
def test_a_missing_category_has_a_branch_of_its_own(algorithm):
    X, y = table(("a", "A", 5), ("b", "B", 7), (None, "blank", 4))
    model = DecisionTreeClassifier(algorithm=algorithm).fit(X, y)
    assert [answer(model, child) for child in model.tree_.children(0)] == ["a", "b", "missing"]
    assert model.tree_.rows.tolist() == [16, 5, 7, 4]
    new = pd.DataFrame({"x": [None, "a", "never seen"]})
    assert model.predict(new).tolist() == ["blank", "A", "B"]


@pytest.mark.parametrize("algorithm", ["id3", "c4.5"])
def test_a_missing_number_follows_the_better_side(algorithm):
    X, y = table((1.0, "low", 5), (2.0, "high", 7), (np.nan, "low", 4))
    assert rules(DecisionTreeClassifier(algorithm=algorithm).fit(X, y)) == {
        "x ≤ 1.5 or missing": "low",
        "x > 1.5": "high",
    }
