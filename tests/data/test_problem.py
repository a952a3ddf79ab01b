import numpy as np
import pandas as pd
import pytest
from sklearn.model_selection import train_test_split
from sklearn.tree import DecisionTreeRegressor

from treeviz.data.datasets import load_dataset
from treeviz.data.errors import DataError
from treeviz.data.giveaways import giveaways
from treeviz.data.problem import Choices, prepare
from treeviz.data.screening import guess_target, unfit_features
from treeviz.data.target import infer_task

PENGUINS = load_dataset("penguins").frame


def test_the_random_split_is_scikit_learns():
    choices = Choices(
        "species",
        classes=("Adelie", "Gentoo"),
        complete_rows=True,
        split="random",
        test_share=0.2,
        seed=33,
    )
    problem = prepare(PENGUINS, choices)
    kept = PENGUINS.dropna().query("species != 'Chinstrap'")
    _, test = train_test_split(kept, test_size=0.2, random_state=33)
    assert (len(problem.y), len(problem.y_test)) == (265, 53)
    assert set(problem.X_test.index) == set(test.index)
    assert list(problem.y.cat.categories) == ["Adelie", "Gentoo"]


def test_boston_gives_its_known_score():
    choices = Choices("medv", ("lstat",), test_share=0.2, seed=33)
    problem = prepare(load_dataset("boston").frame, choices)
    tree = DecisionTreeRegressor(max_depth=5).fit(problem.X_train, problem.y_train)
    assert tree.score(problem.X_test, problem.y_test) == pytest.approx(0.645, abs=1e-3)


@pytest.mark.parametrize("seed", range(5))
def test_a_rare_class_stays_in_training(seed):
    frame = pd.DataFrame({"x": range(9), "y": list("aaaabbbbc")})
    problem = prepare(frame, Choices("y", test_share=1 / 3, seed=seed))
    assert sorted(problem.y_test) in (list("aab"), list("abb"))
    assert any("“c” stays in training" in note for note in problem.notes)


def test_each_class_is_held_out_in_proportion():
    problem = prepare(PENGUINS, Choices("species"))
    assert dict(problem.y_test.value_counts()) == {"Adelie": 38, "Gentoo": 31, "Chinstrap": 17}


def test_an_ordered_split_tests_on_the_latest_rows():
    days = pd.to_datetime(["2024-03-01", None, "2024-01-01", "2024-02-01", "2024-01-15"])
    frame = pd.DataFrame({"day": days, "y": [0.5, 1.5, 2.5, 3.5, 4.5]})
    by_day = prepare(frame, Choices("y", split="order", order_by="day", test_share=0.5))
    assert list(by_day.y_test.index) == [0, 3]
    assert list(prepare(frame, Choices("y", split="order")).y_test.index) == [3, 4]
    assert prepare(frame, Choices("y", test_share=0)).X_test.empty


@pytest.mark.parametrize("target", ["species", "year", "heavy", "body_mass_g"])
def test_noise_changes_just_the_marked_training_rows(target):
    frame = PENGUINS.assign(heavy=PENGUINS["body_mass_g"] > 4000)
    clean, some, more = (prepare(frame, Choices(target, label_noise=n)) for n in (0, 0.1, 0.3))
    assert list(some.y != clean.y) == list(some.is_noisy)
    assert some.is_noisy.sum() == round(0.1 * some.is_train.sum())
    assert some.is_train[some.is_noisy].all()
    assert list(more.y[some.is_noisy]) == list(some.y[some.is_noisy])


def test_rows_with_no_target_are_counted():
    assert "Left out 9 rows with no “sex”." in prepare(PENGUINS, Choices("sex")).notes


@pytest.mark.parametrize(
    ("values", "task"),
    [
        ([2, 2, 7, 7, 10, 10], "classification"),
        ([0.0, 1.0, np.nan], "classification"),
        (["a", "b"], "classification"),
        ([3, 1, 2, 10, 12], "regression"),
        ([0.5, 0.5, 1.5, 1.5], "regression"),
    ],
)
def test_the_task_is_inferred(values, task):
    assert infer_task(pd.Series(values)) == task


@pytest.mark.parametrize(
    ("columns", "choices", "cause"),
    [
        ({"x": [1], "y": [1]}, {}, "2 rows"),
        ({"y": [1, 2]}, {}, "1 column"),
        ({"x": [None, None], "y": [None, None]}, {}, "no values"),
        ({"x": [1, 2], "y": [np.nan, np.nan]}, {"target": "y"}, "no “y”"),
        ({"x": [1, np.inf], "y": [0, 1]}, {}, "“x” is infinite"),
        ({"x": [1, 2], "y": [0, np.inf]}, {}, "“y” is infinite"),
        ({"x": [1, 2], "y": ["a", "b"]}, {"task": "regression"}, "not numeric"),
        ({"x": [1, 2], "y": [0, 1]}, {"target": "z"}, "no column “z”"),
        ({"x": [1, 2], "y": [0, 1]}, {"features": ()}, "at least one feature"),
        ({"x": [1, 2], "y": [0, 1]}, {"classes": ("q",)}, "chosen classes"),
        ({"x": range(101), "y": range(101)}, {"task": "classification"}, "100 classes"),
    ],
)
def test_a_hopeless_table_gets_its_cause(columns, choices, cause):
    with pytest.raises(DataError, match=cause):
        prepare(pd.DataFrame(columns), Choices(**choices))


def test_one_class_is_allowed_and_pointed_out():
    problem = prepare(PENGUINS, Choices("species", classes=("Gentoo",)))
    assert any("nothing to split" in note for note in problem.notes)


def test_columns_that_fool_a_tree_are_left_out():
    rng = np.random.default_rng(0)
    frame = pd.DataFrame(
        {
            "churn": rng.choice(["yes", "no"], 200),
            "shuffled": 1000 + rng.permutation(200),
            "customerID": rng.integers(10**8, size=200),
            "remark": [f"called about bill {i}" for i in range(200)],
            "country": "Peru",
            "flag": rng.choice([1, np.nan], 200),
            "income": rng.choice(10**6, 200, replace=False),
            "height": rng.normal(size=200),
        }
    )
    reasons = {name: why.split(":")[0] for name, why in unfit_features(frame).items()}
    assert reasons == {
        "shuffled": "identifier",
        "customerID": "identifier",
        "remark": "free text",
        "country": "constant",
    }
    assert guess_target(frame) == "churn"
    assert guess_target(frame.iloc[:, 1:]) == "height"
    assert list(prepare(frame).X.columns) == ["flag", "income", "height"]


def test_columns_that_give_the_answer_away_are_found():
    titanic = load_dataset("titanic").frame
    features = titanic.drop(columns="survived")
    assert list(giveaways(features, titanic["survived"], "classification")) == ["boat"]
    boston = load_dataset("boston").frame
    features = boston.assign(medv=boston["medv"] * 1000)
    assert list(giveaways(features, boston["medv"], "regression")) == ["medv"]


def test_exceptions_adjust_the_features_either_way():
    frame = pd.DataFrame({"id": range(30), "a": [1, 2] * 15, "b": [3, 4, 5] * 10, "y": [0, 1] * 15})
    exceptions = {"left_out": ("a", "gone"), "put_back": ("id", "y", "gone")}
    assert list(prepare(frame, Choices(**exceptions)).X) == ["id", "b"]
    assert list(prepare(frame, Choices(features=("a",), **exceptions)).X) == ["id"]
    with pytest.raises(DataError, match="at least one feature"):
        prepare(frame, Choices(left_out=("id", "a", "b")))


@pytest.mark.parametrize(("first", "target"), [("pq", "type"), ("pqr", "last")])
def test_a_vague_name_marks_the_target_only_on_a_first_column_of_two_values(first, target):
    frame = pd.DataFrame({"type": list(first * 6)[:12], "last": list("abc") * 4})
    assert prepare(frame).y.name == target
