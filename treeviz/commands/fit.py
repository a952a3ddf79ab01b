"""`treeviz fit`."""

from argparse import Namespace
from typing import Any

import pandas as pd

from treeviz.analysis.complexity import Sweep
from treeviz.analysis.folds import forward_folds, shuffled_folds
from treeviz.analysis.scores import SCORE_NAMES, Scores, score_text, train_and_test
from treeviz.analysis.tuning import ladder, tune
from treeviz.commands.console import check_output, progress, reading_progress, tell
from treeviz.commands.parsers import given
from treeviz.data.errors import DataError
from treeviz.data.giveaways import giveaways
from treeviz.data.options import Options
from treeviz.data.problem import Choices, Problem, prepare
from treeviz.data.reading import read_table
from treeviz.data.wording import counted, quoted
from treeviz.exporters.files import write_whole
from treeviz.exporters.formats import Subject, choose_format
from treeviz.exporters.text import one_line, outline
from treeviz.models.forests import ForestModel, RandomForestClassifier, RandomForestRegressor
from treeviz.models.reference import sklearn_twin
from treeviz.models.trees import DecisionTreeClassifier, DecisionTreeRegressor, TreeModel

MOST_LINES = 200
MOST_FEATURES = 10
_MODELS: dict[str, tuple[type[TreeModel], type[ForestModel]]] = {
    "classification": (DecisionTreeClassifier, RandomForestClassifier),
    "regression": (DecisionTreeRegressor, RandomForestRegressor),
}


def run(arguments: Namespace) -> None:
    is_forest = arguments.forest or "n_estimators" in arguments
    if arguments.prune and (is_forest or "ccp_alpha" in arguments):
        raise DataError("--prune chooses --ccp-alpha, and is for a single tree.")
    formats = {path: choose_format(None, path, is_forest) for path in arguments.output}
    for path in formats:
        check_output(path, arguments.file)

    table = read_table(arguments.file, progress=reading_progress, **given(arguments, Options))
    arguments.target = _column_named(arguments.target, table.frame)
    by_order: dict[str, Any] = {"split": "order"} if "order_by" in arguments else {}
    choices = Choices(**by_order | given(arguments, Choices))
    problem = prepare(table.frame, choices)
    tell([*table.notes, *problem.notes])
    suspects = giveaways(problem.X_train, problem.y_train, problem.task)
    tell(
        f"Check: {quoted(name)} may give the answer away: {why}." for name, why in suspects.items()
    )
    model = _new_model(arguments, problem, is_forest)
    if arguments.prune:
        model.set_params(ccp_alpha=_pruning_strength(model, problem, table.frame, choices))
    model = _fitted(model, problem)

    subject = Subject(model, problem, table.notes, include_rows=not arguments.no_rows)
    for path, format in formats.items():
        progress("Exporting…")
        write_whole(path, format.write(subject))
        tell([f"Wrote {path}"])
    print(_forest_summary(model) if isinstance(model, ForestModel) else _tree_summary(model))
    _print_scores(model, problem, with_sklearn=not arguments.no_sklearn)


def _column_named(typed: str, frame: pd.DataFrame) -> str:
    """Case does not matter, unless it tells two columns apart."""
    alike = [name for name in frame.columns if name.casefold() == typed.casefold()]
    return alike[0] if len(alike) == 1 else typed


def _new_model(arguments: Namespace, problem: Problem, is_forest: bool) -> Any:
    kind = _MODELS[problem.task][is_forest]
    chosen = {
        name: value
        for name, value in vars(arguments).items()
        if name in RandomForestClassifier.rules
    }
    if unused := [name for name in chosen if name not in kind.rules]:
        option = "no-bootstrap" if unused[0] == "bootstrap" else unused[0].replace("_", "-")
        what = "forest" if is_forest else "tree"
        raise DataError(f"--{option} does not apply to a {problem.task} {what}.")
    return kind(**({"n_jobs": -1} if is_forest else {}) | chosen)


def _pruning_strength(
    model: TreeModel, problem: Problem, frame: pd.DataFrame, choices: Choices
) -> float:
    """That of the simplest tree within one standard error of the best, as on the dashboard."""
    progress("Cross-validating…")
    if choices.split == "order":
        keys = frame.index.to_series() if choices.order_by is None else frame[choices.order_by]
        folds = forward_folds(problem, keys.loc[problem.X.index])
    else:
        folds = shuffled_folds(problem)
    strengths = ladder("ccp_alpha", model.fit(problem.X_train, problem.y_train).tree_)
    tuning = tune(Sweep(model, problem.X, problem.y), problem, folds, "ccp_alpha", strengths)
    strength = strengths[tuning.recommended]
    tell([f"Cross-validation on the training rows chose --ccp-alpha {strength:g}"])
    return float(strength)


def _fitted(model: Any, problem: Problem) -> Any:
    progress("Growing…")
    if isinstance(model, ForestModel):
        for grown in model.fit_stepwise(problem.X_train, problem.y_train):
            progress(f"Grew {grown:,} of {model.n_estimators:,} trees…")
    else:
        model.fit(problem.X_train, problem.y_train)
    progress("")
    return model


def _tree_summary(model: TreeModel) -> str:
    size = f"Depth {model.get_depth():,}, leaves {model.get_n_leaves():,}."
    if len(model.tree_) <= MOST_LINES:
        return f"{outline(model)}\n{size}"
    tree = model.tree_
    depth = max(int(sorted(tree.depth)[MOST_LINES]) - 1, 0)
    top = model.with_tree(tree.keeping(~tree.is_leaf & (tree.depth < depth)))
    return f"{outline(top)}\n{size} Shown to depth {depth}; --output tree.txt writes it all."


def _forest_summary(forest: ForestModel) -> str:
    leaves = sum(member.get_n_leaves() for member in forest.estimators_)
    shares = forest.feature_importances_
    lines = [
        f"  {shares[feature]:6.1%}  {one_line(forest.schema_.names[feature])}"
        for feature in (-shares).argsort(kind="stable")[:MOST_FEATURES]
    ]
    size = f"{counted(len(forest.estimators_), 'tree')}, with {leaves:,} leaves in all."
    return "\n".join([size, "The features' shares of the gain:", *lines])


def _print_scores(model: Any, problem: Problem, with_sklearn: bool) -> None:
    def line(name: str, train: str, test: str) -> None:
        print(f"{name:<14}{train:>10}{test:>10}", flush=True)

    def scores(name: str, of: Scores) -> None:
        progress("")
        line(name, score_text(problem.task, of.train), score_text(problem.task, of.test))

    print()
    line(SCORE_NAMES[problem.task], "train", "test")
    scores("treeviz", train_and_test(model, problem))
    if with_sklearn:
        progress("Fitting scikit-learn…")
        twin = sklearn_twin(model, problem.X_train).fit(problem.X_train, problem.y_train)
        scores("scikit-learn", train_and_test(twin, problem))
    line("rows", f"{len(problem.y_train):,}", f"{len(problem.y_test):,}")
    if with_sklearn and getattr(model, "algorithm", "cart") != "cart":
        print("scikit-learn's scores are for CART, the only algorithm that it has.")
