"""A user's file, as it came, with a model's predictions beside each row."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import pandas as pd
from sklearn.base import is_classifier

from treeviz.data.as_written import read_as_written
from treeviz.data.cells.text import text_of
from treeviz.data.formats.source import Source, content_of, name_of
from treeviz.data.new_rows import read_new_rows
from treeviz.data.reading import Progress
from treeviz.data.schema import natural_order
from treeviz.data.table import Note
from treeviz.data.wording import counted
from treeviz.exporters.files import sheet_text
from treeviz.models.base import Model


@dataclass(frozen=True)
class Predictions:
    """Lines that are not data, such as a total, are among the `cells` and have no answer."""

    cells: pd.DataFrame
    answers: pd.DataFrame
    notes: tuple[Note, ...]
    separator: str
    decimal: str

    def preview(self, rows: int) -> pd.DataFrame:
        """The first rows, with the answers in front."""
        cells = _as_text(self.cells.head(rows))
        return self.answers.head(rows).join(cells, how="inner")

    def as_csv(self, separator: str | None = None) -> str:
        """With the file's own separator and decimal mark, so that it opens as the file did."""
        separator = separator or self.separator
        has_commas = self.decimal == "," and separator != ","
        answers = self.answers.astype(str)
        for name in self.answers.select_dtypes("floating") if has_commas else ():
            answers[name] = answers[name].str.replace(".", ",")
        return sheet_text(_as_text(self.cells).join(answers), separator)


def _as_text(cells: pd.DataFrame) -> pd.DataFrame:
    """As objects first, or pandas would pass large whole numbers through floats."""
    return cells.astype(object).map(text_of, na_action="ignore")


def predict_file(
    model: Model,
    source: Source,
    name: str | None = None,
    *,
    training_notes: Iterable[Note] = (),
    progress: Progress | None = None,
    **options: Any,
) -> Predictions:
    """Read a file as the training table was read, and predict its rows."""
    data, name = content_of(source), name or name_of(source)
    table = read_new_rows(
        data, model.schema_, name, training_notes=training_notes, progress=progress, **options
    )
    written = read_as_written(data, name, model.schema_.names, **options)
    answers = _answers(model, table.frame).set_axis(written.data_rows)
    while answers.columns.isin(written.cells.columns).any():
        answers = answers.add_prefix("new ")
    notes = [note for note in table.notes if note.column in (None, *model.schema_.names)]
    if others := len(written.cells) - len(answers):
        notes.append(Note(f"The output keeps {counted(others, 'left-out row')}, unpredicted."))
    marks = {note.value for note in table.notes if note.keyword == "decimal"}
    decimal = "," if marks == {","} else "."
    return Predictions(written.cells, answers, tuple(notes), written.separator, decimal)


def _answers(model: Model, rows: pd.DataFrame) -> pd.DataFrame:
    values = model.predict_encoded(model.encode(rows[model.schema_.names]))
    answers = {f"predicted {model.target_name_}": model.predictions_from(values)}
    if is_classifier(model):
        by_label = dict(zip(model.classes_, values.T, strict=True))
        answers |= {f"probability {label}": by_label[label] for label in natural_order(by_label)}
    return pd.DataFrame(answers)
