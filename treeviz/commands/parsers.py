"""The commands' options. Nothing heavy is imported here, so that --help answers at once."""

import argparse
from dataclasses import fields
from typing import Any, NoReturn


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message} (see {self.prog} --help)\n")


def given(arguments: argparse.Namespace, options_class: Any) -> dict[str, Any]:
    """Those fields of a dataclass that the command line sets. Its own defaults fill the rest."""
    names = {field.name for field in fields(options_class)}
    return {
        name: dict(value) if name == "kinds" else tuple(value) if type(value) is list else value
        for name, value in vars(arguments).items()
        if name in names
    }


def fit_parser() -> Parser:
    parser = _parser(
        "fit",
        "FILE --target COLUMN [options]",
        "Grow a tree or a forest on a table. Print it, and its scores beside scikit-learn's.",
        "example: treeviz fit churn.csv --target churn --max-depth 3 -o tree.svg -o model.json",
    )
    add = parser.add_argument
    add("--target", required=True, metavar="COLUMN", help="the column to predict")
    add(
        *("-o", "--output"),
        action="append",
        default=[],
        metavar="PATH",
        help="write an export, chosen by its ending: .txt .csv (rules) .dot .svg .png .pdf .sql "
        ".py .json (the model) .html; may be repeated",
    )
    add("--no-rows", action="store_true", default=False, help="keep rows of data out of .html")
    add("--no-sklearn", action="store_true", default=False, help="do not fit scikit-learn too")
    _add_rows(parser.add_argument_group("rows and columns").add_argument)
    _add_tree(parser.add_argument_group("the tree, with scikit-learn's names").add_argument)
    _add_forest(parser.add_argument_group("a forest").add_argument)
    _add_reading(parser)
    return parser


def predict_parser() -> Parser:
    parser = _parser(
        "predict",
        "MODEL.json FILE [options]",
        "Write a table's rows as they are, with a saved model's predictions beside them.",
        "example: treeviz predict model.json new.csv -o predictions.csv",
    )
    add = parser.add_argument
    add("-o", "--output", default=None, metavar="PATH", help=".csv or .tsv (default: print CSV)")
    _add_reading(parser)
    return parser


def _parser(command: str, usage: str, description: str, example: str) -> Parser:
    parser = Parser(
        prog=f"treeviz {command}",
        usage=f"%(prog)s {usage}",
        description=description,
        epilog=example,
        argument_default=argparse.SUPPRESS,
        formatter_class=lambda prog: argparse.RawDescriptionHelpFormatter(prog, 2, 34),
    )
    if command == "predict":
        parser.add_argument("model", metavar="MODEL.json", help="from treeviz fit -o MODEL.json")
    parser.add_argument("file", metavar="FILE", help="CSV, Excel, Parquet, JSON or ARFF")
    return parser


def _add_rows(add: Any) -> None:
    several = {"nargs": "+", "action": "extend"}
    add("--features", **several, metavar="COLUMN", help="default: all but IDs and the like")
    add("--task", choices=("classification", "regression"), help="default: by the target")
    add("--classes", **several, metavar="LABEL", help="keep only these classes")
    add("--complete-rows", action="store_true", help="keep only rows without a blank")
    add("--test-share", type=float, metavar="SHARE", help="held out for testing (default: 0.25)")
    add("--split", choices=("stratified", "random", "order"), help="default: stratified")
    add("--order-by", metavar="COLUMN", help="test on the rows that are last by this column")
    add("--seed", type=int, metavar="N", help="of the split (default: 0)")


def _add_tree(add: Any) -> None:
    size = {"type": count_or_share, "metavar": "N"}
    add("--max-depth", type=int, metavar="N", help="default: no limit")
    add("--max-leaf-nodes", type=int, metavar="N", help="default: no limit")
    add("--min-samples-leaf", **size, help="fewest rows in a leaf, or a share (default: 1)")
    add("--min-samples-split", **size, help="fewest rows to split, or a share (default: 2)")
    add("--min-weight-fraction-leaf", type=float, metavar="X", help="smallest share in a leaf")
    add("--min-impurity-decrease", type=float, metavar="X", help="smallest weighted gain")
    add("--ccp-alpha", type=float, metavar="X", help="strength of pruning (default: 0)")
    add("--prune", action="store_true", default=False, help="choose it by cross-validation")
    add("--max-features", type=portion, metavar="N", help="at a node: count, share, sqrt or log2")
    add("--criterion", metavar="NAME", help="gini or entropy; squared_error or absolute_error")
    add("--class-weight", metavar="HOW", help="balanced, or balanced_subsample")
    add("--algorithm", choices=("cart", "id3", "c4.5"), help="default: cart")
    add("--confidence", type=float, metavar="X", help="of C4.5's pruning (default: 0.25)")
    add("--random-state", type=int, default=0, metavar="N", help="the model's seed (default: 0)")


def _add_forest(add: Any) -> None:
    add("--forest", action="store_true", default=False, help="grow a forest of 100 trees")
    add("--trees", "--n-estimators", dest="n_estimators", type=int, metavar="N", help="or of N")
    add("--no-bootstrap", dest="bootstrap", action="store_false", help="draw without replacement")
    add("--max-samples", type=count_or_share, metavar="N", help="rows for a tree, or a share")
    add("--tree-features", type=portion, metavar="N", help="features for a tree")
    add("--voting", choices=("soft", "hard"), help="default: soft")
    add("--n-jobs", type=int, metavar="N", help="threads (default: one for each core)")


def _add_reading(parser: Parser) -> None:
    add = parser.add_argument_group("reading FILE (by default, worked out from it)").add_argument
    several: dict[str, Any] = {"nargs": "+", "action": "extend"}
    add("--encoding", metavar="NAME", help="such as cp1252")
    add("--separator", type=separator, metavar="SIGN", help="one character, or tab")
    add("--quote", metavar="SIGN", help="'' where quotation marks are ordinary text")
    add("--sheet", metavar="NAME", help="of a workbook")
    add("--header", type=int, metavar="LINE", help="the line with the names; 0 for none")
    add("--skip-rows", nargs="*", type=int, metavar="LINE", help="lines that are not data")
    add("--missing", **several, metavar="MARK", help="more marks of a missing value, such as -999")
    add("--not-missing", **several, metavar="MARK", help="usual marks that are labels, such as NA")
    add("--decimal", metavar="SIGN", help="a point or a comma")
    add("--day-first", action="store_true", help="01/02/2024 is the 1st of February")
    add("--month-first", dest="day_first", action="store_false", help="it is the 2nd of January")
    add(
        "--no-merge-labels",
        dest="merge_labels",
        action="store_false",
        help="keep Yes and YES apart",
    )
    add("--kinds", **several, type=kind_of, metavar="COLUMN=KIND", help="such as zip=category")


def count_or_share(text: str) -> float:
    return int(text) if text.isdecimal() else float(text)


def portion(text: str) -> float | str:
    return text if text in ("sqrt", "log2") else count_or_share(text)


def separator(text: str) -> str:
    return "\t" if text in ("tab", r"\t") else text


def kind_of(text: str) -> tuple[str, str]:
    column, sign, kind = text.rpartition("=")
    if not sign:
        raise argparse.ArgumentTypeError(f"write COLUMN=KIND, such as zip=category, not {text!r}")
    return column, kind
