import numpy as np
import pytest

from tests.engine.brute_force import random_problem, same_tree
from treeviz import DecisionTreeClassifier, DecisionTreeRegressor
from treeviz.engine.pruning import cut_back, weakest_links


@pytest.mark.parametrize("seed", range(40))
def test_cutting_a_full_tree_back_equals_a_refit(seed):
    random = np.random.default_rng(seed)
    kind, criterion, extra = [
        (DecisionTreeClassifier, "gini", {}),
        (DecisionTreeClassifier, "entropy", {"algorithm": "id3"}),
        (DecisionTreeRegressor, "squared_error", {}),
        (DecisionTreeRegressor, "absolute_error", {}),
    ][seed % 4]
    X, y, weight = random_problem(seed, criterion, 150)
    model = kind(criterion=criterion, max_features=2, random_state=seed, **extra)
    full = model.fit(X, y, weight).tree_
    limits = {
        "max_depth": random.choice([None, 3, 6]),
        "min_samples_split": random.choice([2, 9]),
        "max_leaf_nodes": random.choice([None, 5, 20]),
        "ccp_alpha": random.choice([0, 0.006]),
    }
    refit, cut = model.set_params(**limits).fit(X, y, weight).tree_, cut_back(full, **limits)
    assert same_tree(refit, cut)
    assert refit.value == pytest.approx(cut.value)


@pytest.fixture
def model():
    return DecisionTreeClassifier().fit(*random_problem(0, "gini", 120))


def test_step_k_of_the_replay_is_the_tree_with_k_plus_one_leaves(model):
    rules = model.splits().rule.tolist()
    for k in range(1, len(rules) + 1):
        smaller = DecisionTreeClassifier(max_leaf_nodes=k + 1).fit(*random_problem(0, "gini", 120))
        assert smaller.splits().rule.tolist() == rules[:k]


def test_level_and_depth_first_orders(model):
    tree = model.tree_

    def recursively(node):
        below = [split for child in tree.children(node) for split in recursively(child)]
        return [node, *below] if tree.n_children[node] else []

    assert tree.split_order("depth").tolist() == recursively(0)
    assert tree.split_order("level").tolist() == sorted(recursively(0), key=tree.depth.item)


def test_weakest_links_go_children_first(model):
    nodes, alphas = weakest_links(model.tree_)
    turn = {node: place for place, node in enumerate(nodes)}
    assert sorted(nodes) == sorted(model.splits().node)
    assert all(turn[node] < turn[model.tree_.parent[node]] for node in nodes if node)
    assert (np.diff(alphas) >= 0).all()
