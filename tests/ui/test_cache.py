import threading
from concurrent.futures import ThreadPoolExecutor
from weakref import WeakKeyDictionary

import numpy as np
import pandas as pd
import pytest
from sklearn.tree import DecisionTreeRegressor

from treeviz.data.errors import DataError
from treeviz.data.table import Table
from treeviz.ui import limits
from treeviz.ui.cache import bounded_cache, size_of
from treeviz.ui.limits import check_work

MB = 2**20


def test_size_counts_nested_arrays_and_frames_once():
    array = np.zeros(MB, np.uint8)
    value = {"twice": [array, array], "frame": pd.DataFrame({"x": np.zeros(MB // 8)})}
    assert size_of(value) == pytest.approx(2 * MB, rel=0.01)


def test_size_sees_inside_a_scikit_learn_tree():
    x = np.arange(5000.0)
    model = DecisionTreeRegressor().fit(x[:, None], x)
    assert size_of(model) > 64 * model.tree_.node_count


def test_the_least_recently_used_bytes_go_first():
    cached, computed = bounded_cache(10 * MB), []

    def ask(key, megabytes=4):
        return cached(key, lambda: computed.append(key) or np.zeros(megabytes * MB, np.uint8))

    for key in "abacab":
        ask(key)
    assert computed == list("abcb")
    assert len(ask("too large to keep", 11)) == 11 * MB
    ask("a")
    assert computed[4:] == ["too large to keep"]


def test_visitors_who_want_one_result_compute_it_once():
    cached, together = bounded_cache(10 * MB), threading.Barrier(8)

    def visit(_):
        together.wait()
        return cached("key", lambda: np.sort(np.random.default_rng(0).random(200_000)))

    with ThreadPoolExecutor(8) as pool:
        first, *others = pool.map(visit, range(8))
    assert all(result is first for result in others)


def test_a_failure_is_not_kept():
    cached = bounded_cache(10 * MB)
    with pytest.raises(ZeroDivisionError):
        cached("key", lambda: 1 / 0)
    assert cached("key", lambda: 1) == 1


def test_oversize_work_is_refused_with_its_size():
    check_work(1_000_000, 20, None)
    with pytest.raises(DataError, match="1,000 × 1,000,000 × 20 × 3"):
        check_work(1_000_000, 20, 3, trees=1000)
    with pytest.raises(DataError, match="nodes"):
        check_work(50_000, 2, None, trees=1000)


def test_a_view_counts_as_the_array_that_it_keeps_alive():
    array = np.zeros(MB, np.uint8)
    assert size_of([array[:1], array[1:2]]) == pytest.approx(MB, rel=0.01)


def test_uploads_share_a_limit_and_a_table_that_is_gone_makes_room(monkeypatch):
    monkeypatch.setattr(limits, "MAX_UPLOADED_BYTES", 5 * MB)
    monkeypatch.setattr(limits, "_uploads", WeakKeyDictionary())
    first, second, third = (Table(pd.DataFrame({"x": np.zeros(MB // 4)})) for _ in range(3))
    limits.admit(first, replacing=None)
    limits.admit(second, replacing=None)
    with pytest.raises(DataError, match="no room for this table's 2 MB"):
        limits.admit(third, replacing=None)
    del first
    limits.admit(third, replacing=None)
    limits.admit(Table(third.frame), replacing=third)
