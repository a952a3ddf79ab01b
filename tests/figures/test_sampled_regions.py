import numpy as np
import pandas as pd

from treeviz import RandomForestClassifier
from treeviz.analysis.regions import View
from treeviz.data.problem import Choices, prepare
from treeviz.figures.sampled_regions import sampled_regions_figure
from treeviz.models.reference import sklearn_twin


def test_each_cell_shows_the_answer_for_its_values_in_either_library():
    random = np.random.default_rng(0)
    frame = pd.DataFrame(
        {
            "size": random.choice([1, 2, 8, 9, np.nan], 400),
            "city": random.choice(list("abc"), 400),
            "day": pd.Timestamp("2020-01-01") + pd.to_timedelta(random.integers(0, 9, 400), "D"),
        }
    )
    frame["y"] = (frame["size"].fillna(9) > 5) & (frame["city"] != "b")
    problem = prepare(frame, Choices("y", ("size", "city", "day")))
    ours = RandomForestClassifier(3, max_features=None, random_state=0)
    ours.fit(problem.X_train, problem.y_train)
    for model in (ours, sklearn_twin(ours).fit(problem.X_train, problem.y_train)):
        cells = sampled_regions_figure(model, ours, problem, View("size", "city")).data[0].z
        missing_small_and_large = cells[:, [0, 1, -1]]
        assert missing_small_and_large.tolist() == [[1, 0, 1], [0, 0, 0], [1, 0, 1]]
