import numpy as np
import pandas as pd
import pytest
from sklearn import compose, ensemble, impute, preprocessing, tree
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline

import treeviz
from treeviz import DecisionTreeClassifier, DecisionTreeRegressor, RandomForestClassifier
from treeviz.data.datasets import DATASETS, load_dataset
from treeviz.data.problem import Choices, prepare
from treeviz.models.reference import sklearn_twin

RANDOM = np.random.default_rng(0)
X = RANDOM.normal(size=(300, 4)).astype(np.float32)
AMOUNT = X[:, 0] + X[:, 1] * X[:, 2] + RANDOM.normal(size=300)
LABEL = AMOUNT > 0
NO_TIES = {"max_depth": 2, "min_samples_leaf": 20}
CITIES = pd.DataFrame({"city": list("abcd") * 10, "size": RANDOM.normal(size=40)})
COASTAL = CITIES["city"].isin(["a", "c"])
# Its first column again, so that scikit-learn's seed decides which of the two it asks about.
DOUBLED = np.column_stack([X[:, 0], X])


def against(ours, theirs, X, y, **more):
    return treeviz.compare(ours.fit(X, y), theirs.fit(X, y), X, y, **more)


def against_twin(ours, X, y, **more):
    return against(ours, sklearn_twin(ours, X), X, y, **more)


def tied_at_the_root(**settings):
    """scikit-learn's tree, with a seed that makes it take the second of the two equal columns."""
    trees = (tree.DecisionTreeClassifier(random_state=seed, **settings) for seed in range(50))
    return next(each for each in trees if each.fit(DOUBLED, LABEL).tree_.feature[0] == 1)


def test_identical():
    found = against(
        DecisionTreeRegressor(**NO_TIES), tree.DecisionTreeRegressor(**NO_TIES), X, AMOUNT
    )
    assert (found.verdict, len(found.partings)) == ("identical", 0)
    assert str(found) == "Both trees make the same 3 splits of the training rows."


def test_two_equal_columns_tie():
    found = against(
        DecisionTreeClassifier(max_depth=2), tied_at_the_root(max_depth=2), DOUBLED, LABEL
    )
    root = found.partings.iloc[0]
    assert (found.verdict, root["depth"], root["gain"]) == ("tie", 0, root["sklearn_gain"])
    assert "“x0 ≤" in found.sentence and "“x1 ≤" in found.sentence


def test_different_splits_of_equal_gain_tie():
    X, y = np.array([[0, 0], [0, 1], [1, 0], [1, 1]] * 2), [0, 1, 1, 1] * 2
    verdicts = {
        against_twin(DecisionTreeClassifier(max_depth=1, random_state=seed), X, y).verdict
        for seed in range(10)
    }
    assert verdicts == {"identical", "tie"}


@pytest.mark.parametrize(
    "encoder",
    [
        preprocessing.OneHotEncoder(),
        preprocessing.OneHotEncoder(drop="first", sparse_output=False),
        preprocessing.OrdinalEncoder(),
    ],
    ids=str,
)
def test_an_encoder_cannot_split_sets(encoder):
    columns = compose.make_column_transformer((encoder, ["city"]), remainder="passthrough")
    theirs = make_pipeline(columns, tree.DecisionTreeClassifier())
    found = against(DecisionTreeClassifier(), theirs, CITIES, COASTAL)
    assert found.verdict == "encoding"
    assert found.partings["gain"][0] == 0.5 > found.partings["sklearn_gain"][0]


def test_the_twin_and_bare_dummies_cannot_either():
    ours = DecisionTreeClassifier()
    assert "city in {a, c}” (gain 0.5)" in against_twin(ours, CITIES, COASTAL).sentence
    bare = tree.DecisionTreeClassifier().fit(pd.get_dummies(CITIES), COASTAL)
    assert treeviz.compare(ours, bare, CITIES, COASTAL).verdict == "encoding"


def test_an_encoding_that_changes_no_split_is_no_difference():
    assert (
        against_twin(DecisionTreeClassifier(), CITIES, CITIES["city"] == "b").verdict == "identical"
    )
    scaled = make_pipeline(preprocessing.StandardScaler(), tree.DecisionTreeRegressor(**NO_TIES))
    assert against(DecisionTreeRegressor(**NO_TIES), scaled, X, AMOUNT).verdict == "identical"


def test_filled_blanks_are_an_encoding():
    X, y = np.array([[1], [2], [8], [9], [np.nan], [np.nan]]), [0, 0, 1, 1, 1, 1]
    filled = impute.SimpleImputer(strategy="constant", fill_value=0)
    theirs = make_pipeline(filled, tree.DecisionTreeClassifier())
    assert against(DecisionTreeClassifier(), theirs, X, y).verdict == "encoding"


@pytest.mark.parametrize(
    ("model", "x", "y"),
    [
        (DecisionTreeClassifier, 1700000000 + np.array([0, 10, 20, 30]), [0, 0, 1, 1]),
        (DecisionTreeClassifier, [1e-9, 2e-9, 8e-9, 9e-9], [0, 0, 1, 1]),
        (DecisionTreeRegressor, [1, 2, 3, 4], 1.7e9 + np.array([0, 0, 1, 1])),
        (DecisionTreeRegressor, [1, 2, 3, 4], 1e-9 * np.array([1, 1, 3, 3])),
        (DecisionTreeRegressor, range(10), [1.1] * 10),
    ],
)
def test_precision(model, x, y):
    assert against_twin(model(), np.array(x, float)[:, None], y).verdict == "precision"


def test_random_draws_are_named():
    assert (
        against_twin(DecisionTreeClassifier(max_features=1, random_state=0), X, LABEL).verdict
        == "random"
    )
    extra = tree.ExtraTreeClassifier(random_state=0)
    assert against(DecisionTreeClassifier(), extra, X, LABEL).verdict == "random"


@pytest.mark.parametrize("algorithm", ["id3", "c4.5"])
def test_scikit_learn_offers_cart_only(algorithm):
    found = against_twin(DecisionTreeClassifier(algorithm=algorithm), CITIES, COASTAL)
    assert found.verdict == "algorithm"
    assert found.sentence.startswith(
        f"scikit-learn offers CART only, and this tree is {algorithm.upper()}"
    )


@pytest.mark.parametrize(
    "settings",
    [{"max_depth": 5}, {"criterion": "entropy"}, {"min_samples_leaf": 30}, {"ccp_alpha": 0.02}],
    ids=str,
)
def test_a_tie_at_the_root_does_not_excuse_other_settings(settings):
    theirs = tied_at_the_root(**{"max_depth": 4} | settings)
    found = against(DecisionTreeClassifier(max_depth=4), theirs, DOUBLED, LABEL)
    assert found.verdict == "different"
    assert next(iter(settings)) in found.sentence


def test_a_tie_that_hides_the_subtrees_excuses_nothing_either():
    """On XOR every root gains nothing, and another root leaves no subtree to compare."""
    X = np.array([[0, 0], [0, 1], [1, 0], [1, 1]] * 3)
    y = X[:, 0] ^ X[:, 1]
    for seed in range(6):
        full = DecisionTreeClassifier().fit(X, y)
        stump = tree.DecisionTreeClassifier(max_depth=1, random_state=seed).fit(X, y)
        opposite = tree.DecisionTreeClassifier(random_state=seed).fit(X, 1 - y)
        right = tree.DecisionTreeClassifier(random_state=seed).fit(X, y)
        cut_short = full.with_tree(full.tree_.keeping(full.tree_.depth == 0))
        for pair in ((full, stump), (full, opposite), (cut_short, right)):
            assert treeviz.compare(*pair, X, y).verdict == "different"


@pytest.mark.parametrize("criterion", ["squared_error", "absolute_error"])
def test_a_tree_of_other_rows_is_different(criterion):
    ours = DecisionTreeRegressor(criterion=criterion, max_depth=2).fit(X, AMOUNT)
    for other in ((X[:250], AMOUNT[:250]), (X, AMOUNT + 1)):
        found = treeviz.compare(ours, sklearn_twin(ours).fit(*other), X, AMOUNT)
        assert found.verdict == "different"
        assert "not fitted on these rows" in found.sentence


def test_a_worse_split_is_different_and_shows_both_gains():
    ours = DecisionTreeRegressor(max_depth=1).fit(X, AMOUNT)
    theirs = tree.DecisionTreeRegressor(max_depth=1, monotonic_cst=[-1, 0, 0, 0]).fit(X, AMOUNT)
    found, their_tree = treeviz.compare(ours, theirs, X, AMOUNT), theirs.tree_
    left_over = (their_tree.impurity * their_tree.n_node_samples)[1:].sum() / len(X)
    assert found.verdict == "different"
    assert found.partings["sklearn_gain"][0] == pytest.approx(their_tree.impurity[0] - left_over)
    assert found.partings["gain"][0] == ours.splits()["gain"][0]


@pytest.mark.parametrize("name", ["penguins", "titanic", "auto", "breast_cancer", "spiral"])
@pytest.mark.parametrize(
    "settings", [{}, {"max_leaf_nodes": 25}, {"ccp_alpha": 0.003}, {"min_samples_leaf": 4}], ids=str
)
def test_every_disagreement_with_the_twin_has_an_innocent_reason(name, settings):
    dataset = DATASETS[name]
    problem = prepare(load_dataset(name).frame, Choices(dataset.target, dataset.features))
    kind = DecisionTreeClassifier if problem.task == "classification" else DecisionTreeRegressor
    ours = kind(random_state=0, **settings)
    theirs = sklearn_twin(ours)
    found = against(ours, theirs, problem.X_train, problem.y_train, X_test=problem.X_test)
    assert found.verdict in ("identical", "tie", "precision", "encoding")
    answers = [getattr(m, "predict_proba", m.predict)(problem.X_test) for m in (ours, theirs)]
    differs = ~np.isclose(*answers).reshape(len(problem.X_test), -1).all(axis=1)
    assert not found.test_rows["reason"][differs].isin(["", "different"]).any()


def test_identical_trees_can_still_part_new_rows():
    X, y = pd.DataFrame({"x": [0.1, 0.2]}), [0, 1]
    found = against_twin(DecisionTreeClassifier(), X, y, X_test=pd.DataFrame({"x": [0.15, 0.3]}))
    assert (found.verdict, list(found.test_rows["reason"])) == ("identical", ["precision", ""])
    X, y = pd.DataFrame({"city": list("abbb")}), [0, 1, 1, 1]
    found = against_twin(DecisionTreeClassifier(), X, y, X_test=pd.DataFrame({"city": ["z", "a"]}))
    assert list(found.test_rows["reason"]) == ["unseen", ""]


def test_pruning_exactly_at_a_link_is_not_a_real_difference():
    path = DecisionTreeRegressor(max_depth=4).cost_complexity_pruning_path(X, AMOUNT)
    verdicts = {
        against_twin(
            DecisionTreeRegressor(max_depth=4, ccp_alpha=alpha, random_state=0), X, AMOUNT
        ).verdict
        for alpha in path.ccp_alphas
    }
    assert "precision" in verdicts and "different" not in verdicts


def test_sample_weights():
    weight = np.random.default_rng(1).integers(0, 4, len(X))
    ours = DecisionTreeClassifier().fit(X, LABEL, weight)
    theirs = tree.DecisionTreeClassifier(random_state=0).fit(X, LABEL, weight)
    assert treeviz.compare(ours, theirs, X, LABEL, sample_weight=weight).verdict == "tie"
    assert treeviz.compare(ours, theirs, X, LABEL).verdict == "different"


def test_a_very_deep_tree():
    x = np.arange(1500.0)[:, None]
    assert against_twin(DecisionTreeClassifier(), x, x[:, 0] % 2).verdict == "identical"


@pytest.mark.parametrize(
    ("settings", "verdict", "words"),
    [
        ({}, "random", "rows and features"),
        ({"max_features": None}, "random", "own rows at"),
        ({"bootstrap": False, "max_features": None, "tree_features": 2}, "random", "own features"),
        ({"bootstrap": False, "max_features": None, "max_depth": 2}, "identical", "first trees"),
        ({"voting": "hard"}, "different", "voting 'hard' against 'soft'"),
        ({"algorithm": "id3"}, "algorithm", "CART only"),
    ],
)
def test_forests(settings, verdict, words):
    found = against_twin(RandomForestClassifier(3, random_state=0, **settings), X, LABEL)
    assert found.verdict == verdict and words in found.sentence


def test_bare_forests():
    ours = RandomForestClassifier(3, max_features=None)
    assert against(ours, ensemble.BaggingClassifier(n_estimators=3), X, LABEL).verdict == "random"
    found = against(ours, ensemble.RandomForestClassifier(4, max_features=None), X, LABEL)
    assert found.verdict == "different" and "n_estimators 3 against 4" in found.sentence


def test_what_cannot_be_compared_is_refused():
    ours = DecisionTreeClassifier().fit(X, LABEL)
    for theirs, error, words in (
        (LogisticRegression().fit(X, LABEL), TypeError, "scikit-learn tree"),
        (tree.DecisionTreeClassifier(), ValueError, "not fitted"),
        (tree.DecisionTreeRegressor().fit(X, AMOUNT), ValueError, "regressor"),
        (ensemble.RandomForestClassifier(2).fit(X, LABEL), ValueError, "a forest with a forest"),
        (tree.DecisionTreeClassifier().fit(X[:, :2], LABEL), ValueError, "expects 2 columns"),
    ):
        with pytest.raises(error, match=words):
            treeviz.compare(ours, theirs, X, LABEL)
    with pytest.raises(ValueError, match="rows that both models were fitted on"):
        treeviz.compare(ours, sklearn_twin(ours).fit(X, LABEL), X, np.full(len(X), "other"))
