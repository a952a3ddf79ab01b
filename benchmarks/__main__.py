"""Print the speed tables: `python -m benchmarks [GROUP ...]`."""

import sys
from importlib import import_module

from threadpoolctl import threadpool_limits

from benchmarks.measure import HEADER
from treeviz import DecisionTreeClassifier

GROUPS = ["trees", "shapes", "forests", "peers", "prediction", "complexity", "memory", "dashboard"]

if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - set(GROUPS):
        sys.exit(f"No benchmark is called {unknown.pop()!r}. There are: {', '.join(GROUPS)}.")
    DecisionTreeClassifier().fit([[0], [1]], [0, 1]).predict([[0]])  # compiling is not timed
    for group in sys.argv[1:] or GROUPS:
        module = import_module(f"benchmarks.{group}")
        print(f"\n### {group.capitalize()}\n\n{getattr(module, 'HEADER', HEADER)}", flush=True)
        with threadpool_limits(1):
            for row in module.rows():
                print(row, flush=True)
