"""Save a tree or a forest as JSON, and load it again. See docs/model-file.md."""

import hashlib
import json
import re
from collections.abc import Sequence
from pathlib import Path
from typing import IO, Any, NoReturn

import numpy as np
from sklearn.base import is_classifier

from treeviz.analysis.paths import members_of
from treeviz.data.options import KINDS
from treeviz.data.schema import Column, Schema
from treeviz.data.table import Note
from treeviz.exporters.model_json.fields import LARGEST_COUNT, Fields, ModelFileError, label_json
from treeviz.exporters.model_json.tree import CRITERIA, read_tree, tree_json
from treeviz.models.forests import ForestModel, RandomForestClassifier, RandomForestRegressor
from treeviz.models.parameters import one_of
from treeviz.models.trees import DecisionTreeClassifier, DecisionTreeRegressor, TreeModel

FORMAT, VERSION = "treeviz-model", 1
MODELS: dict[str, type[TreeModel | ForestModel]] = {
    "DecisionTreeClassifier": DecisionTreeClassifier,
    "DecisionTreeRegressor": DecisionTreeRegressor,
    "RandomForestClassifier": RandomForestClassifier,
    "RandomForestRegressor": RandomForestRegressor,
}
_CLASS_TYPES = re.compile(
    r"object|str|bool|u?int(8|16|32|64)|float(16|32|64)|datetime64\[(D|s|ms|us|ns)\]"
)


def model_json(model: TreeModel | ForestModel, notes: Sequence[Note] | None = None) -> str:
    """`notes` are those of the training file: new files are then read as that one was."""
    document = {
        "format": FORMAT,
        "version": VERSION,
        "model": next(name for name, kind in MODELS.items() if isinstance(model, kind)),
        "parameters": {
            name: _parameter_json(getattr(model, name)) for name in model.rules if name != "n_jobs"
        },
        "target": model.target_name_,
        "classes": _classes_json(model.classes_) if is_classifier(model) else None,
        "has_names": model.schema_.has_names,
        "columns": [
            {"name": one.name, "kind": one.kind, "levels": list(map(label_json, one.levels))}
            for one in model.schema_.columns
        ],
        "reading": None if notes is None else _notes_json(notes, model.schema_),
        "forest": _forest_json(model) if isinstance(model, ForestModel) else None,
        "trees": [tree_json(member.tree_) for member in members_of(model)],
    }
    entries = (f' "{name}": {_compact(value)}' for name, value in signed(document).items())
    return "{\n" + ",\n".join(entries) + "\n}\n"


def signed(document: dict[str, Any]) -> dict[str, Any]:
    """With its checksum, which shows up damage that leaves a valid but different model."""
    content = {name: value for name, value in document.items() if name != "sha256"}
    return content | {"sha256": hashlib.sha256(_compact(content, True).encode()).hexdigest()}


def _compact(value: Any, sort_keys: bool = False) -> str:
    return json.dumps(value, allow_nan=False, separators=(",", ":"), sort_keys=sort_keys)


def _parameter_json(value: Any) -> Any:
    if isinstance(value, dict):
        return [[label_json(label), float(weight)] for label, weight in value.items()]
    return None if value is None or isinstance(value, np.random.RandomState) else label_json(value)


def _classes_json(classes: Any) -> dict[str, Any]:
    kind = "str" if classes.dtype.kind in "UT" else classes.dtype.name
    labels = [label_json(label) for label in classes]
    return {"labels": labels, "type": kind if _CLASS_TYPES.fullmatch(kind) else "object"}


def _notes_json(notes: Sequence[Note], schema: Schema) -> list[dict[str, Any]]:
    """A note on the whole file is written once for each column."""
    names = schema.names
    return [
        {"column": column, "keyword": note.keyword, "value": note.value, "text": note.text}
        for note in notes
        if note.keyword in _NOTE_CHECKS
        for column in names
        if note.column in (None, column)
    ]


def _forest_json(forest: ForestModel) -> dict[str, Any]:
    score = float(getattr(forest, "oob_score_", np.nan))
    return {
        "seed": forest.seed_,
        "rows": forest.n_rows_,
        "row_weight": None if forest.row_weight_ is None else forest.row_weight_.tolist(),
        "oob_rows": getattr(forest, "oob_rows_", None),
        "oob_score": score if np.isfinite(score) else None,
    }


def load(source: str | Path | bytes | IO[Any]) -> TreeModel | ForestModel:
    """The model in a file that `export(model, "json")` wrote: a path, its bytes, or an open file.

    Nothing in the file is run. A damaged one raises `ModelFileError`, a `ValueError`.
    """
    fields = Fields(_parsed(source))
    model = MODELS[fields.choice("model", MODELS)]()
    _set_parameters(model, fields.part("parameters"))
    classes = _read_classes(fields.part("classes")) if is_classifier(model) else None
    schema = _read_schema(fields)
    model.set_columns(schema, classes, fields.get("target", str))
    if fields.get("reading", list, type(None)) is not None:
        model.reading_notes_ = tuple(map(_read_note, fields.parts("reading")))
    n_classes = 0 if classes is None else len(classes)
    trees = [read_tree(part, schema, n_classes) for part in fields.parts("trees")]
    if isinstance(model, TreeModel):
        fields.require(len(trees) == 1, "trees", "must hold one tree")
        model.tree_ = trees[0]
    else:
        fields.require(len(trees) > 0, "trees", "is empty")
        _set_forest(model, fields.part("forest"))
        model.estimators_ = [model.new_member(i).with_tree(tree) for i, tree in enumerate(trees)]
    return model


def _parsed(source: str | Path | bytes | IO[Any]) -> dict[str, Any]:
    def refuse(constant: str) -> NoReturn:
        raise ValueError(f"{constant} is not JSON")

    if isinstance(source, str | Path):
        source = Path(source).read_bytes()
    try:
        text = source if isinstance(source, bytes) else source.read()
        document = json.loads(text, parse_constant=refuse)
        checksum = signed(document)["sha256"] if isinstance(document, dict) else None
    except (ValueError, RecursionError) as error:
        raise ModelFileError(f"The model file is damaged, or is not JSON: {error}.") from error
    if checksum is None or document.get("format") != FORMAT:
        raise ModelFileError("This is JSON, but not a treeviz model file.")
    if (version := Fields(document).get("version", int)) != VERSION:
        raise ModelFileError(
            f"The model file has version {version}, and this treeviz reads version {VERSION}."
        )
    if document.get("sha256", checksum) != checksum:
        raise ModelFileError(
            "The model file is damaged: its content does not match its sha256. "
            "If you edited it on purpose, remove that entry."
        )
    return dict(document)


def _set_parameters(model: TreeModel | ForestModel, fields: Fields) -> None:
    rules = {name: rule for name, rule in model.rules.items() if name != "n_jobs"}
    if not is_classifier(model):  # a tree from scikit-learn may have a criterion that ours lack
        rules["criterion"] = one_of(*CRITERIA["regression"])
    for name, value in fields.content.items():
        fields.require(name in rules, repr(name), "is not a parameter of this model")
        if isinstance(value, list):
            are_pairs = all(type(pair) is list and len(pair) == 2 for pair in value)
            fields.require(are_pairs, name, "must hold pairs of a label and a weight")
            weights = Fields({name: [weight for _, weight in value]}, fields.where)
            labels = [fields.label(name, label) for label, _ in value]
            value = dict(zip(labels, weights.numbers(name, None).tolist(), strict=True))
        elif value is not None:
            value = fields.label(name, value)
        fits = not (isinstance(value, int) and abs(value) > 2**128) and rules[name].allows(value)
        fields.require(fits, name, f"must be {rules[name].wording}")
        setattr(model, name, value)


def _read_classes(fields: Fields) -> Any:
    labels, kind = fields.labels("labels"), fields.get("type", str)
    fields.require(len(labels) > 0, "labels", "is empty")
    fields.require(bool(_CLASS_TYPES.fullmatch(kind)), "type", "is unknown")
    try:
        exact = [label.to_datetime64() for label in labels] if "datetime" in kind else labels
        classes = np.array(exact, kind)
        fits = all(typed == label for typed, label in zip(classes, exact, strict=True))
    except (ValueError, TypeError, AttributeError, OverflowError):
        fits = False
    fields.require(fits, "labels", "do not match their type")
    return classes


def _read_schema(fields: Fields) -> Schema:
    columns = []
    for part in fields.parts("columns"):
        kind, levels = part.choice("kind", KINDS), tuple(part.labels("levels"))
        expected = {"category": levels, "boolean": (False, True)}.get(kind, ())
        part.require(levels == expected, "levels", "does not match the column's kind")
        columns.append(Column(part.get("name", str), kind, expected))
    names = {column.name for column in columns}
    fields.require(0 < len(names) == len(columns), "columns", "is empty or repeats a name")
    return Schema(tuple(columns), fields.get("has_names", bool))


_NOTE_CHECKS = {
    "missing": lambda fields: tuple(fields.items("value", None, str)),
    "decimal": lambda fields: fields.choice("value", (".", ",")),
    "day_first": lambda fields: fields.get("value", bool),
    "merge_labels": lambda fields: fields.get("value", bool),
    "kinds": lambda fields: fields.choice("value", KINDS),
}


def _read_note(fields: Fields) -> Note:
    keyword = fields.choice("keyword", _NOTE_CHECKS)
    value = _NOTE_CHECKS[keyword](fields)
    return Note(fields.get("text", str), keyword, value, column=fields.get("column", str))


def _set_forest(forest: ForestModel, fields: Fields) -> None:
    forest.seed_, forest.n_rows_ = fields.get("seed", int), fields.get("rows", int)
    fields.require(0 <= forest.seed_ < 2**63, "seed", "is out of range")
    fields.require(0 < forest.n_rows_ <= LARGEST_COUNT, "rows", "is out of range")
    forest.row_weight_ = None
    if fields.get("row_weight", list, type(None)) is not None:
        forest.row_weight_ = weight = fields.numbers("row_weight", forest.n_rows_)
        fields.require((weight >= 0).all() and weight.any(), "row_weight", "is not a weight")
    if (scored := fields.get("oob_rows", int, type(None))) is not None:
        score = fields.get("oob_score", float, int, type(None))
        forest.oob_rows_, forest.oob_score_ = scored, np.nan if score is None else score
