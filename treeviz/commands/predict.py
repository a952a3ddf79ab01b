"""`treeviz predict`."""

import sys
from argparse import Namespace
from pathlib import Path

from treeviz.commands.console import check_output, progress, reading_progress, tell
from treeviz.commands.parsers import given
from treeviz.data.errors import DataError
from treeviz.data.options import Options
from treeviz.data.wording import counted
from treeviz.exporters.files import write_whole
from treeviz.exporters.model_file import load
from treeviz.exporters.predictions import predict_file

_SEPARATORS = {".csv": None, ".tsv": "\t"}  # None keeps the input's


def run(arguments: Namespace) -> None:
    path = arguments.output
    ending = Path(path).suffix.lower() if path else ".csv"
    if ending not in _SEPARATORS:
        raise DataError(f"The name {path} must end in .csv or .tsv")
    if path:
        check_output(path, arguments.file, arguments.model)

    progress("Loading the model…")
    model = load(arguments.model)
    predictions = predict_file(
        model,
        arguments.file,
        training_notes=model.reading_notes_ or (),
        progress=reading_progress,
        **given(arguments, Options),
    )
    tell(predictions.notes)
    text = predictions.as_csv(_SEPARATORS[ending])
    if path:
        write_whole(path, text)
        tell([f"Wrote {counted(len(predictions.answers), 'prediction')} to {path}"])
    else:
        sys.stdout.buffer.write(text.encode())
