"""A tree as one flat SQL expression."""

from collections.abc import Sequence

from treeviz.analysis.paths import leaf_conditions
from treeviz.data.table import Note
from treeviz.exporters.spelling import spelling_of, used_columns
from treeviz.exporters.sql.literals import literals, name_of
from treeviz.exporters.sql.reader import Reader
from treeviz.exporters.text import one_line
from treeviz.models.trees import TreeModel


def sql_expression(model: TreeModel, notes: Sequence[Note] | None = None) -> str:
    """With the `notes` of the training file, it takes cells as that file spells them."""
    readers = {
        feature: Reader(column, None if notes is None else spelling_of(column, notes))
        for feature, column in used_columns(model).items()
    }
    answers = literals(model.node_predictions())
    *leaves, (last, _) = leaf_conditions(model, first_match=True)
    cases = [
        f"  WHEN {one.unreadable}\n  THEN NULL\n" for one in readers.values() if one.unreadable
    ]
    cases += [
        "  WHEN "
        + "\n   AND ".join(readers[condition.feature].test(condition) for condition in conditions)
        + f"\n  THEN {answers[leaf]}\n"
        for leaf, conditions in leaves
    ]
    body = f"CASE\n{''.join(cases)}  ELSE {answers[last]}\nEND" if cases else answers[last]
    if definitions := ",\n  ".join(one.definition for one in readers.values() if one.definition):
        body = f"(SELECT {body} FROM (SELECT\n  {definitions}\n) AS cells)"
    return _heading(model, list(readers.values())) + body + "\n"


def _heading(model: TreeModel, readers: list[Reader]) -> str:
    lines = [
        f"Predicts {name_of(model.target_name_)}. Use it as: SELECT *, <this> AS prediction FROM t",
        "The first WHEN that holds decides, so keep their order.",
        *(["It assumes these columns, with NULL for a missing value:"] if readers else []),
        *(f"  {name_of(reader.column.name)}: {reader.assumption}" for reader in readers),
    ]
    if any(reader.unreadable for reader in readers):
        lines.append("The prediction is NULL for a row whose number or date cannot be read.")
    if unhandled := [text for one in readers if one.spelling for text in one.spelling.unhandled]:
        lines.append("CHECK: the training file needed the following, which this SQL does not do.")
        lines.extend(f"  {text}" for text in unhandled)
    return "".join(f"-- {one_line(line)}\n" for line in lines)
