import numpy as np
import pytest

from treeviz.analysis.replay import Excerpt, RoutedRows, replay_of, replay_scores
from treeviz.data.datasets import DATASETS, load_dataset
from treeviz.data.problem import Choices, prepare
from treeviz.models.trees import DecisionTreeClassifier, DecisionTreeRegressor


def fitted(key, model):
    dataset = DATASETS[key]
    problem = prepare(load_dataset(key).frame, Choices(dataset.target, dataset.features))
    return model.fit(problem.X_train, problem.y_train), problem


@pytest.mark.parametrize("order", ["best", "level", "depth", "prune"])
@pytest.mark.parametrize(
    ("key", "model"),
    [
        ("titanic", DecisionTreeClassifier(max_depth=5)),
        ("penguins", DecisionTreeClassifier(algorithm="id3")),
        ("boston", DecisionTreeRegressor(max_depth=4)),
    ],
)
def test_each_step_scores_as_the_tree_with_only_those_splits(key, model, order):
    model, problem = fitted(key, model)
    tree = model.tree_
    excerpt = Excerpt.of(tree, replay_of(tree, order).splits, max_nodes=20)
    stages = [
        np.isin(np.arange(len(tree)), excerpt.splits[:k]) for k in range(len(excerpt.splits) + 1)
    ]
    models = [*(model.with_tree(tree.keeping(stage)) for stage in stages), model]
    scores = replay_scores(model, excerpt, RoutedRows.of(model, problem))
    for step, partial in zip(scores, models, strict=True):
        assert step.train == pytest.approx(partial.score(problem.X_train, problem.y_train))
        assert step.test == pytest.approx(partial.score(problem.X_test, problem.y_test))


def test_an_excerpt_is_bounded_keeps_a_path_and_counts_what_it_leaves_out():
    model, _ = fitted("titanic", DecisionTreeClassifier())
    tree = model.tree_
    deepest = int(tree.depth.argmax())
    excerpt = Excerpt.of(tree, tree.split_order(), max_nodes=61, reach=deepest)
    assert len(excerpt.nodes) == 61
    assert set(tree.path(deepest)) <= set(excerpt.nodes)
    assert len(excerpt.splits) + excerpt.splits_beyond.sum() == (~tree.is_leaf).sum()
    for node in range(len(tree)):
        nearest = [above for above in tree.path(node) if above in excerpt.nodes][-1]
        assert excerpt.nodes[excerpt.places[node]] == nearest
