"""The engine also runs uncompiled, where Python checks every index."""

import os
import subprocess
import sys
from pathlib import Path

from tests.engine.brute_force import random_problem
from treeviz import DecisionTreeClassifier, DecisionTreeRegressor


def described_trees():
    models = [
        DecisionTreeClassifier(max_features=2, random_state=0),
        DecisionTreeClassifier(criterion="entropy", max_leaf_nodes=6),
        DecisionTreeClassifier(algorithm="id3"),
        DecisionTreeClassifier(algorithm="c4.5"),
        DecisionTreeRegressor(ccp_alpha=0.01),
        DecisionTreeRegressor(criterion="absolute_error", min_samples_leaf=2),
    ]
    lines = []
    for seed in range(3):
        for model in models:
            X, y, weight = random_problem(seed, model.criterion)
            lines.append(f"{model.fit(X, y, weight).splits().rule.tolist()} {model.apply(X)}")
    return ascii(lines)


def test_plain_python_grows_the_same_trees():
    program = "from tests.engine.test_plain_python import *; print(described_trees())"
    plain = subprocess.run(
        [sys.executable, "-c", program],
        env=os.environ | {"NUMBA_DISABLE_JIT": "1"},
        cwd=Path(__file__).parents[2],
        capture_output=True,
        text=True,
    )
    assert plain.stdout.strip() == described_trees(), plain.stderr
