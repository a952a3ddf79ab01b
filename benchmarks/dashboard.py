"""The dashboard in Chromium, from a key press to the last frame that it changes.

Each figure is a median. No setting is used twice, so the cache never holds the answer.
"""

import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import pandas as pd
from playwright.sync_api import Browser, Locator, Page, sync_playwright

from benchmarks.measure import Row, continuous, duration
from benchmarks.server import LOOPBACK, PAGES, PORT, serving

HEADER = "| Work | Against | Ours | Theirs | Ratio | Target | Details |\n" + "|---" * 7 + "|"
HERE = Path(__file__).parent
REPEATS = 5
BASELINE = (
    *("-m", "streamlit", "run", str(HERE / "baseline_app.py"), "--server.headless=true"),
    *(f"--server.address={LOOPBACK}", "--browser.gatherUsageStats=false"),
    *("--logger.hideWelcomeMessage=true", "--runner.postScriptGC=false", "--server.port"),
)
Times = dict[str, float]


def rows() -> Iterator[Row]:
    with sync_playwright() as playwright, TemporaryDirectory() as folder:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        yield from starts(browser, folder)
        with serving() as server:
            yield from against_baseline(browser, server.url)
            yield from steps(browser, server.url)
            yield from pages(browser, server.url, "penguins", 0.3)
        with serving(table_file(folder, 100_000)) as server:
            yield from pages(browser, server.url, "upload", 1)
        with serving(table_file(folder, 1_000_000)) as server:
            yield from million_rows(browser, server.url)


def starts(browser: Browser, empty_folder: str) -> Iterator[Row]:
    def start() -> float:
        with new_page(browser) as page:
            began = time.perf_counter()
            with serving(NUMBA_CACHE_DIR=empty_folder) as server:
                page.goto(server.url, wait_until="commit")
                page.wait_for_function("window.stopwatch?.firstTree", polling=20)
                return time.perf_counter() - began

    yield Row("Command to first tree, the first time", "limit", start(), 20, 1)
    yield Row("Command to first tree", "limit", median(start() for _ in range(3)), 4, 1)


def against_baseline(browser: Browser, url: str) -> Iterator[Row]:
    """The same two features of the Titanic's passengers, with one more leaf each time."""
    with serving(program=BASELINE, port=PORT + 1) as baseline:
        for nodes, target in (45, 2), (255, 15):
            leaves = f"leaves={(nodes + 1) // 2 - 4}"
            query = f"data=titanic&plot=age&plot=fare&two=yes&depth=none&{leaves}"
            with opened(browser, f"{url}/?{query}") as page:
                ours = changes(page, number_field(page, "Most leaves", "More on growing"))
            with opened(browser, f"{baseline.url}/?{leaves}") as page:
                theirs = changes(page, number_field(page, "Most leaves"), quiet=2)
            work = f"A changed setting on Grow, {nodes} nodes"
            yield Row(work, "baseline app", ours["lastChange"], theirs["lastChange"], target)


def steps(browser: Browser, url: str) -> Iterator[Row]:
    for size, query in (
        ("45 nodes, 342 points", "depth=none&leaves=23&flip=0.1"),
        ("500 nodes, 5,000 points", "data=moons&size=5000&noise=0.3&depth=none&leaves=250"),
    ):
        with opened(browser, f"{url}/?{query}") as page:
            times = [press(page, "ArrowLeft", quiet=0.15)["firstTree"] for _ in range(21)]
        slowest = f"slowest {duration(max(times))}"
        yield Row(f"A step of the player, {size}", "limit", median(times), 0.05, 1, slowest)


def pages(browser: Browser, url: str, data: str, limit: float) -> Iterator[Row]:
    """The slower of two changes: a deeper tree, and another split, which changes everything."""
    for number, name in enumerate(PAGES, start=1):
        path, times = name.removeprefix("grow"), {}
        with opened(browser, f"{url}/{path}?data={data}&depth=2&seed={100 * number}") as page:
            seed = number_field(page, "Seed of the split", "Training and test rows")
            times["split"] = changes(page, seed)["lastChange"]
            if name != "data":  # which shows no tree
                times["depth"] = changes(page, depth_slider(page), repeats=3)["lastChange"]
        details = ", ".join(f"{setting} {duration(time)}" for setting, time in times.items())
        table = "100,000 × 20" if data == "upload" else data
        work = f"A changed setting on {name.replace('_', ' ').capitalize()}, {table}"
        yield Row(work, "limit", max(times.values()), limit, 1, details)


def million_rows(browser: Browser, url: str) -> Iterator[Row]:
    with opened(browser, url) as page:
        times = changes(page, depth_slider(page), repeats=3)
    progress = f"progress after {duration(times['firstChange'])}"
    work = "A changed setting on Grow, 1,000,000 × 20"
    yield Row(work, "limit", times["firstTree"], 5, 1, progress)


def table_file(folder: str, n_rows: int) -> Path:
    X, y = continuous(n_rows)
    path = Path(folder, f"{n_rows}.parquet")
    pd.DataFrame(X).add_prefix("x").assign(target=y).head(n_rows).to_parquet(path)
    return path


@contextmanager
def new_page(browser: Browser) -> Iterator[Page]:
    with browser.new_context(viewport={"width": 1366, "height": 768}) as context:
        context.set_default_timeout(60_000)
        context.add_init_script(path=HERE / "stopwatch.js")
        yield context.new_page()


@contextmanager
def opened(browser: Browser, url: str) -> Iterator[Page]:
    with new_page(browser) as page:
        page.goto(url)
        page.get_by_test_id("stSidebarUserContent").locator("input").first.wait_for()
        settle(page, quiet=1.5)
        yield page


def depth_slider(page: Page) -> Locator:
    return page.get_by_role("slider", name="Depth limit").first


def number_field(page: Page, label: str, folded_in: str = "") -> Locator:
    if folded_in:
        page.get_by_text(folded_in, exact=True).click()
    return page.get_by_role("spinbutton", name=label)


def changes(page: Page, widget: Locator, repeats: int = REPEATS, quiet: float = 0.7) -> Times:
    """Raise a setting again and again. The first time only warms the page up."""
    widget.focus()
    page.wait_for_timeout(1000)
    _, *times = (press(page, "ArrowUp", quiet) for _ in range(1 + repeats))
    return {moment: median(each[moment] for each in times) for moment in times[0]}


def press(page: Page, key: str, quiet: float) -> Times:
    """Seconds from the key to the first change, the first change of the tree, and the last."""
    page.keyboard.press(key)
    settle(page, quiet)
    watch = page.evaluate("window.stopwatch")
    return {
        moment: (watch.get(moment, float("nan")) - watch["pressed"]) / 1000
        for moment in ("firstChange", "firstTree", "lastChange")
    }


def settle(page: Page, quiet: float) -> None:
    page.wait_for_function("quiet => isSettled(quiet)", arg=1000 * quiet, polling=100)
    refusals = page.get_by_role("img", name="error icon")
    if page.get_by_test_id("stException").or_(refusals).count():
        raise RuntimeError(page.get_by_test_id("stMain").inner_text())
