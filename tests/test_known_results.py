"""Results known from elsewhere. `pytest tests/test_known_results.py -s` prints them."""

import numpy as np
from sklearn.model_selection import train_test_split

import treeviz
from treeviz.data.datasets import load_dataset
from treeviz.models.reference import sklearn_twin


def test_gini_of_13_against_30():
    model = treeviz.DecisionTreeClassifier().fit(np.zeros((43, 1)), [0] * 13 + [1] * 30)
    print(f"\nGini of 13 against 30: {model.tree_.impurity[0]:.4f}")
    assert round(model.tree_.impurity[0], 4) == 0.4218


def test_adelie_against_gentoo_at_depth_2():
    frame = load_dataset("penguins").frame.dropna().query("species != 'Chinstrap'")
    X, y = frame[["bill_length_mm", "bill_depth_mm"]], frame["species"]
    X_train, X_test, y_train, y_test = train_test_split(X, y, test_size=0.2, random_state=33)
    accuracy = (
        treeviz.DecisionTreeClassifier(max_depth=2).fit(X_train, y_train).score(X_test, y_test)
    )
    print(f"\nPenguins: accuracy {accuracy:.3f} on {len(y_test)} of {len(y)} rows")
    assert (len(y), len(y_test), accuracy) == (265, 53, 1.0)


def test_boston_prices_from_one_feature_at_depth_5():
    frame = load_dataset("boston").frame
    X_train, X_test, y_train, y_test = train_test_split(
        frame[["lstat"]], frame["medv"], test_size=0.2, random_state=33
    )
    r2 = treeviz.DecisionTreeRegressor(max_depth=5).fit(X_train, y_train).score(X_test, y_test)
    print(f"\nBoston: R² {r2:.3f}")
    assert round(r2, 3) == 0.645


def test_breast_cancer_lies_within_the_range_of_scikit_learns_seeds():
    frame = load_dataset("breast_cancer").frame
    X_train, X_test, y_train, y_test = train_test_split(
        frame.iloc[:, :-1], frame.iloc[:, -1], test_size=0.2, random_state=1234
    )
    ours = treeviz.DecisionTreeClassifier(criterion="entropy", max_depth=10).fit(X_train, y_train)
    twins = [
        sklearn_twin(ours).set_params(model__random_state=seed).fit(X_train, y_train)
        for seed in range(20)
    ]
    theirs, accuracy = [twin.score(X_test, y_test) for twin in twins], ours.score(X_test, y_test)
    print(f"\nBreast cancer: {accuracy:.3f}; scikit-learn {min(theirs):.3f} to {max(theirs):.3f}")
    assert (round(min(theirs), 3), round(max(theirs), 3)) == (0.877, 0.921)
    assert min(theirs) <= accuracy <= max(theirs)
    assert {treeviz.compare(ours, twin, X_train, y_train).verdict for twin in twins} == {"tie"}
