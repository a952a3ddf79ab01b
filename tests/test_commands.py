import io
import subprocess
import sys

import pandas as pd
import pytest

import treeviz
from treeviz.cli import main
from treeviz.data.datasets import load_dataset

PENGUINS = load_dataset("penguins").frame
FIT = "fit penguins.csv --target species"


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    PENGUINS.to_csv("penguins.csv", index=False)

    def command(line):
        main(line.split())
        return capsys.readouterr()

    return command


def test_fit_prints_the_tree_and_both_scores_and_writes_exports(run, tmp_path):
    printed = run(f"{FIT} --max-depth 1 --test-share 0 -o m.json -o t.svg").out
    model = treeviz.load("m.json")
    assert treeviz.export(model, "text") in printed
    scores = [line.split()[1] for line in printed.splitlines()[-3:-1]]
    assert scores == [f"{model.score(PENGUINS, PENGUINS.species):.1%}"] * 2
    assert "<svg" in (tmp_path / "t.svg").read_text()


def test_the_target_may_be_typed_in_any_case(run):
    assert run("fit penguins.csv --target SPECIES").out == run(FIT).out


@pytest.mark.parametrize("split", ["", "--split order", "--order-by body_mass_g"])
def test_prune_names_a_strength_that_gives_its_smaller_tree(run, split):
    pruned = run(f"{FIT} {split} --prune -o pruned.json")
    assert (
        run(f"{FIT} {split} --ccp-alpha {pruned.err.split('--ccp-alpha')[1].split()[0]}").out
        == pruned.out
    )
    run(f"{FIT} {split} -o whole.json")
    assert treeviz.load("pruned.json").get_n_leaves() < treeviz.load("whole.json").get_n_leaves()


@pytest.mark.parametrize("options", ["--algorithm c4.5", "--trees 5 --max-samples 0.5"])
def test_predict_gives_the_saved_models_predictions(run, options):
    run(f"{FIT} {options} -o m.json")
    result = pd.read_csv(io.StringIO(run("predict m.json penguins.csv").out))
    assert result["predicted species"].tolist() == treeviz.load("m.json").predict(PENGUINS).tolist()


@pytest.mark.parametrize(
    ("low", "high", "option"),
    [
        ("02/01/2024", "01/02/2024", "--day-first"),
        ("5", "-999", "--missing -999"),
        ("900", "1.200", "--decimal ,"),
    ],
)
def test_predict_reads_a_file_as_the_training_file_was_read(run, tmp_path, low, high, option):
    (tmp_path / "old.csv").write_text("x,y\n" + f"{low},low\n{high},high\n" * 6)
    (tmp_path / "new.csv").write_text(f"id,x\n007,{high}\n008,{low}\n")
    run(f"fit old.csv --target y {option} -o m.json")
    run("predict m.json new.csv -o out.tsv")
    result = pd.read_csv("out.tsv", sep="\t", dtype=str)
    assert result.to_numpy()[:, :3].tolist() == [["007", high, "high"], ["008", low, "low"]]


def test_fit_points_out_a_column_that_gives_the_answer_away(run):
    PENGUINS.assign(code=PENGUINS.species.cat.codes).to_csv("penguins.csv", index=False)
    assert "“code” may give the answer away" in run(f"{FIT} --no-sklearn").err


def test_a_large_tree_is_printed_in_part(run, tmp_path):
    pd.DataFrame({"x": [i / 2 for i in range(600)], "y": [0, 1] * 300}).to_csv("d.csv", index=False)
    printed = run("fit d.csv --target y --test-share 0 --no-sklearn -o t.txt").out
    assert "Depth 599, leaves 600. Shown to depth 99" in printed
    assert len((tmp_path / "t.txt").read_text().splitlines()) == 1199


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("fit absent.csv --target y", "No such file"),
        ("fit penguins.csv --target y", "no column “y”"),
        (f"{FIT} --max-depth 0", "'max_depth' parameter must be"),
        (f"{FIT} --voting hard", "--voting does not apply to a classification tree"),
        (f"{FIT} --forest -o t.sql", "sql is for a single tree"),
        (f"{FIT} -o t.docx", "must end in"),
        (f"{FIT} -o absent/t.txt", "no folder absent"),
        (f"{FIT} -o penguins.csv", "would replace the input"),
        ("predict penguins.csv penguins.csv", "not JSON"),
        ("predict absent.json penguins.csv", "absent.json"),
    ],
)
def test_an_error_is_one_line_and_writes_nothing(run, tmp_path, line, said):
    with pytest.raises(SystemExit) as stopped:
        run(line)
    assert said in stopped.value.code
    assert "\n" not in stopped.value.code
    assert [file.name for file in tmp_path.iterdir()] == ["penguins.csv"]


@pytest.mark.parametrize("command", [[], ["fit"], ["predict"]])
def test_help_loads_nothing_heavy(command):
    line = [sys.executable, "-X", "importtime", "-m", "treeviz.cli", *command, "--help"]
    result = subprocess.run(line, capture_output=True, text=True, check=True)
    assert "predict" in result.stdout
    assert "numpy" not in result.stderr
