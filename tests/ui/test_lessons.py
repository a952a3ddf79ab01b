"""Every lesson opens, and what it tells the class to watch happens."""

import re
from dataclasses import replace
from urllib.parse import urlencode

import numpy as np
import pytest

from treeviz.analysis.complexity import LIFTED
from treeviz.analysis.forest.trace import trace
from treeviz.analysis.scores import train_and_test
from treeviz.data.datasets import load_dataset
from treeviz.data.home import APP_FOLDER
from treeviz.ui.lessons import LESSONS
from treeviz.ui.links import from_query, to_query
from treeviz.ui.overfitting.fitting import NOISES
from treeviz.ui.overfitting.study import Study
from treeviz.ui.workspace import Workspace


def work_of(key, **changes):
    chosen = replace(LESSONS[key].settings(), **changes)
    return Workspace(chosen, load_dataset(chosen.data, chosen.size, chosen.noise, chosen.data_seed))


def scores(work):
    return train_and_test(work.tree, work.problem)


def tuning_of(key, over=None):
    work = work_of(key)
    return Study(work).tuning(over or work.settings.over)


def words(app):
    return " ".join(part.value for part in [*app.markdown, *app.text])


@pytest.fixture
def open_lesson(open_page):
    def run(key):
        lesson = LESSONS[key]
        return open_page(lesson.page, urlencode(to_query(lesson.settings()), doseq=True))

    return run


@pytest.mark.parametrize("key", LESSONS)
def test_it_opens_from_its_link_with_its_line_and_is_documented(open_lesson, key):
    lesson = LESSONS[key]
    assert from_query(to_query(lesson.settings())) == (lesson.settings(), [])
    said = words(open_lesson(key))
    assert lesson.watch in said
    assert ":material/error:" not in said
    assert f"| `{key}` | {lesson.title} |" in (APP_FOLDER / "docs" / "teaching.md").read_text()


def test_the_line_goes_when_the_settings_leave_the_lesson(open_lesson):
    app = open_lesson("noise")
    assert LESSONS["noise"].watch in words(app.select_slider("setting_point").set_value(4).run())
    assert LESSONS["noise"].watch not in words(app.slider("noise_here").set_value(0.3).run())


def test_each_step_takes_the_cut_that_gains_most():
    tree = work_of("split").tree
    for split in tree.splits().itertuples():
        won, lost = tree.candidates(split.node).gain
        assert split.gain == pytest.approx(won)
        assert won > lost


def test_entropy_starts_elsewhere_and_ends_about_as_good():
    gini, entropy = work_of("split"), work_of("entropy")
    assert gini.tree.splits().feature[0] == "bill_length_mm"
    assert entropy.tree.splits().feature[0] == "bill_depth_mm"
    assert scores(entropy).test == pytest.approx(scores(gini).test, abs=0.02)


def test_a_regression_tree_is_a_staircase_of_means():
    work = work_of("steps")
    predicted = work.tree.predict(work.problem.X_train)
    means = work.problem.y_train.groupby(predicted).mean()
    assert len(means) == len(work.tree.splits()) + 1
    np.testing.assert_allclose(means, means.index)


def test_greed_wastes_three_splits_on_xor():
    gains = work_of("xor").tree.splits().gain
    assert gains[:3].max() < 0.02
    assert gains[3] > 0.4


def test_four_leaves_by_hand_beat_the_greedy_four(open_lesson):
    app = open_lesson("hand")
    for feature in ("x1", "x2", "x2"):
        app.selectbox("draft_feature").select(feature).run()
        app.number_input("draft_threshold").set_value(0.0).run()
        assert feature == "x2" or float(re.search(r"a gain of (\S+)\.", words(app))[1]) < 0.01
        app.button("split").click().run()
    yours, greedy = (line.value for line in app.markdown if "4 leaves:" in line.value)
    assert yours.count("100.0%") == 2
    assert "100.0%" not in greedy


def test_training_climbs_while_the_other_scores_peak_and_fall():
    tuning = tuning_of("noise")
    assert (np.diff(tuning.train) >= 0).all()
    assert tuning.train[-1] == 1
    for curve in (tuning.validation, tuning.test):
        assert curve.max() > max(curve[0], curve[-1]) + 0.03


def test_of_three_trees_the_middle_one_tests_best():
    tuning = tuning_of("three")
    places = tuning.contrasts()
    assert (tuning.train[places].argmax(), tuning.test[places].argmax()) == (2, 1)


def test_flipped_labels_cost_leaves_and_test_score():
    works = [work_of("memorising", label_noise=noise, **LIFTED) for noise in NOISES]
    assert all(scores(work).train == 1 for work in works)
    assert (np.diff([work.tree.get_n_leaves() for work in works]) > 0).all()
    assert (np.diff([scores(work).test for work in works]) < 0).all()


def test_pruning_helps_the_test_score_up_to_a_point():
    tuning = tuning_of("pruning", "ccp_alpha")
    assert (np.diff(tuning.train) >= 0).all()
    assert tuning.test.max() > max(tuning.test[0], tuning.test[-1]) + 0.05


def test_large_trees_disagree_more(open_lesson):
    small, large = re.findall(r"disagree on \*\*([\d.]+)%", words(open_lesson("instability")))
    assert float(large) > 1.5 * float(small)


def test_depth_trades_bias_for_variance(open_lesson):
    said = re.search(r"From depth .*", words(open_lesson("bias")))[0]
    numbers = map(float, re.findall(r"\d+(?:\.\d+)?", said)[:7])
    shallow, deep, bias, less_bias, variance, more_variance, best = numbers
    assert less_bias < bias
    assert more_variance > variance
    assert shallow < best < deep


def test_more_rows_narrow_the_small_trees_gap(open_lesson):
    gaps = re.findall(r"\*\*(-?[\d.]+) points", words(open_lesson("rows")))
    small_first, small_last, _, large_last = map(float, gaps)
    assert small_last < min(small_first, large_last) / 2


def test_a_vote_beats_the_average_tree():
    work = work_of("forest")
    found = trace(work.forest, work.problem)
    assert found.test[-1] > found.member_test.mean() + 0.05


def test_the_known_result_on_penguins():
    work = work_of("penguins")
    assert (len(work.problem.y), len(work.problem.y_test)) == (265, 53)
    assert (work.tree.get_depth(), scores(work).test) == (2, 1)


def test_the_known_result_of_a_forest_on_penguins():
    work = work_of("penguin_forest")
    found = trace(work.forest, work.problem)
    assert (len(work.problem.y_test), len(found.test), found.test[-1]) == (53, 11, 1)
    assert found.member_test.min() < 1


def test_the_known_result_on_boston():
    assert round(scores(work_of("boston")).test, 3) == 0.645


def test_eleven_trees_on_boston_beat_each_of_them():
    work = work_of("boston_forest")
    found = trace(work.forest, work.problem)
    assert len(found.test) == 11
    assert found.test[-1] > found.member_test.max()


def test_the_known_range_on_breast_cancer():
    assert 0.877 <= scores(work_of("cancer")).test <= 0.921
