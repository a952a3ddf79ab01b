import numpy as np
import pytest

from treeviz.data.datasets import DATASETS, load_dataset
from treeviz.data.errors import DataError
from treeviz.data.problem import Choices, prepare
from treeviz.data.table import Table

GENERATED = [key for key, dataset in DATASETS.items() if dataset.generated]


@pytest.mark.parametrize("key", DATASETS)
def test_every_set_opens_on_its_own_choices(key):
    dataset = DATASETS[key]
    problem = prepare(load_dataset(key).frame, Choices(dataset.target, dataset.features))
    assert set(dataset.plotted) <= set(problem.X.columns)
    assert (problem.task == "regression") == (key in ("boston", "auto", "diabetes", "sine"))


@pytest.mark.parametrize("key", GENERATED)
def test_without_noise_a_generated_set_is_its_truth(key):
    dataset, frame = DATASETS[key], load_dataset(key, size=200, noise=0).frame
    truth = dataset.truth(frame[list(dataset.features)])
    if key == "sine":
        np.testing.assert_allclose(frame["y"], truth, atol=2e-4)
    else:
        assert list(frame["class"]) == list(truth)


def test_the_digest_follows_the_content():
    moons = load_dataset("moons", seed=1)
    assert moons.digest == load_dataset("moons", seed=1).digest
    assert moons.digest != load_dataset("moons", seed=2).digest
    assert moons.digest != Table(moons.frame.rename(columns={"x1": "x"})).digest


def test_an_unknown_set_is_refused():
    with pytest.raises(DataError, match="penguins"):
        load_dataset("../penguins")
