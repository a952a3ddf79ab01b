"""The examples in the README and the manual run, and their links lead somewhere."""

import re
import shlex
import shutil
from pathlib import Path

import pytest

import treeviz
from treeviz.cli import main
from treeviz.data.datasets import load_dataset
from treeviz.ui.settings import FIELDS

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
# A command with no placeholder such as FILE in it.
COMMAND = re.compile(r"^treeviz (?:fit|predict) [a-z].*", re.MULTILINE)


def examples(page):
    return re.findall(
        r"^```python\n(.*?)^```", page.read_text(encoding="utf-8"), re.MULTILINE | re.DOTALL
    )


@pytest.fixture
def given(tmp_path, monkeypatch):
    """The files and the names that the examples take for granted."""
    monkeypatch.chdir(tmp_path)
    shutil.copytree(ROOT / "data", "data")
    frame = load_dataset("titanic").frame
    X, y = frame[["pclass", "sex", "age", "fare", "embarked"]], frame["survived"]
    X.assign(churn=y).to_csv("churn.csv", index=False)
    X.to_csv("new.csv", index=False)
    model = treeviz.DecisionTreeClassifier(max_depth=3).fit(X, y)
    return {"treeviz": treeviz, "X": X, "y": y, "X_test": X, "y_test": y, "model": model}


@pytest.mark.parametrize("page", list(filter(examples, PAGES)), ids=lambda page: page.name)
def test_python_examples_run(page, given):
    for example in examples(page):
        exec(example, given)


def test_commands_run(given):
    commands = [
        line for page in PAGES for line in COMMAND.findall(page.read_text(encoding="utf-8"))
    ]
    for command in commands:
        main(shlex.split(command, comments=True)[1:])  # exits on any error
    assert Path("predictions.csv").read_text().count("\n") == len(given["X"]) + 1


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files(page):
    prose = re.sub(r"`[^`]*`", "", page.read_text(encoding="utf-8"))
    targets = re.findall(r"\]\((?!http)([^)#]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_every_name_in_a_link_is_documented():
    manual = (ROOT / "docs" / "links-and-limits.md").read_text(encoding="utf-8")
    assert [field.link for field in FIELDS.values() if f"`{field.link}`" not in manual] == []
