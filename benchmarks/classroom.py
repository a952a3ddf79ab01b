"""A class on one server: `python -m benchmarks.classroom --visitors 30 --minutes 5`.

Each visitor brings a table marked with their number, and moves between pages and settings.
Meanwhile one more keeps asking for the largest forest that is allowed, and one for a larger one.
"""

import argparse
import random
import re
import sys
import time
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing

import numpy as np
import pandas as pd
import psutil

from benchmarks.measure import continuous, duration
from benchmarks.server import PAGES, PORT, serving
from benchmarks.visitor import Answer, Visitor
from treeviz.data.errors import DataError
from treeviz.ui.limits import check_work

THINKING_SECONDS = (3, 12)
PAGE_CHANGES = 0.2  # the share of a visitor's moves
SMALL, LARGE = (500, 6), (50_000, 20)
SLOWEST_ALLOWED = 2
MARKER = re.compile(rb"visitor\d+mark")


def marked_table(marker: str, n_rows: int, n_columns: int) -> bytes:
    """Tables of one size differ only in their markers: the hardest case for a shared cache."""
    X, y = continuous(n_rows)
    table = pd.DataFrame(X[:n_rows, :n_columns].round(3)).add_prefix(f"{marker} x")
    return (
        table.assign(target=[f"{marker} {label}" for label in y[:n_rows]])
        .to_csv(index=False)
        .encode()
    )


def student(url: str, number: int, until: float) -> list[Answer]:
    marker, chance = f"visitor{number}mark", random.Random(number)
    time.sleep(chance.uniform(0, THINKING_SECONDS[1]))
    with closing(Visitor(url)) as visitor:
        answers = [visitor.upload("own.csv", marked_table(marker, *SMALL)), visitor.open("grow")]
        while time.monotonic() < until:
            time.sleep(chance.uniform(*THINKING_SECONDS))
            answers.append(move(visitor, chance))
    for answer in answers:
        if (seen := set(MARKER.findall(answer.content))) != {marker.encode()}:
            answer.errors.append(f"{marker} was shown the markers {seen}")
    return answers


def move(visitor: Visitor, chance: random.Random) -> Answer:
    if chance.random() < PAGE_CHANGES:
        return visitor.open(chance.choice(PAGES))
    if chance.random() < 0.5:
        depth = {"data": [str(chance.randint(1, 12))]}
        return visitor.change("setting_max_depth", string_array_value=depth)
    return visitor.change("setting_min_samples_leaf", double_value=chance.randint(1, 30))


def forester(url: str, trees: int, until: float) -> list[Answer]:
    answers: list[Answer] = []
    with closing(Visitor(url)) as visitor:
        visitor.upload("large.csv", marked_table(f"visitor{trees}000mark", *LARGE))
        while not answers or time.monotonic() < until:
            query = f"data=upload&test=0&depth=none&trees={trees}&tree_seed={len(answers)}"
            answers.append(visitor.open("forest", query))
            time.sleep(THINKING_SECONDS[1])
    return answers


def most_trees() -> int:
    trees = 0
    try:
        while True:
            check_work(*LARGE, max_depth=None, trees=trees + 1)
            trees += 1
    except DataError:
        return trees


def report(answers: list[Answer], allowed: list[Answer], refused: list[Answer]) -> list[str]:
    """Print the times, and return whatever went wrong."""
    print("\n| Page | Answers | Median | 95th percentile | Slowest |\n" + "|---" * 5 + "|")
    groups = {page: [each for each in answers if each.page == page] for page in PAGES}
    groups |= {"all pages": answers, "largest forest": allowed, "refused forest": refused}
    for name, group in groups.items():
        if group:
            times = np.percentile([answer.seconds for answer in group], [50, 95, 100])
            print(f"| {name} | {len(group)} | {' | '.join(map(duration, times))} |")
    faults = [f"{each.page}: {error}" for each in answers + allowed for error in each.errors]
    if not all("limit of" in "".join(answer.errors) for answer in refused):
        faults.append("A forest over the limit was not refused.")
    if np.percentile([answer.seconds for answer in answers], 95) > SLOWEST_ALLOWED:
        faults.append(f"The slowest 5% of answers took over {SLOWEST_ALLOWED} s.")
    return list(dict.fromkeys(faults))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--visitors", type=int, default=30)
    parser.add_argument("--minutes", type=float, default=5)
    parser.add_argument("--port", type=int, default=PORT)
    options = parser.parse_args()
    with serving(port=options.port) as server, ThreadPoolExecutor(options.visitors + 2) as pool:
        with closing(Visitor(server.url)) as lecturer:
            for page in PAGES:
                lecturer.open(page)
        start, process, trees = time.monotonic(), psutil.Process(server.pid), most_trees()
        until = start + 60 * options.minutes
        students = [pool.submit(student, server.url, n, until) for n in range(options.visitors)]
        foresters = [pool.submit(forester, server.url, n, until) for n in (trees, trees + 1)]
        print(f"The largest forest has {trees} trees on {LARGE[0]:,} × {LARGE[1]}.\n")
        print("| Seconds | Server's memory | Its processor use |\n|---|---|---|")
        process.cpu_percent()
        while wait(students + foresters, timeout=6 * options.minutes).not_done:
            memory, use = process.memory_info().rss / 1e6, process.cpu_percent()
            print(f"| {time.monotonic() - start:.0f} | {memory:,.0f} MB | {use:.0f}% |", flush=True)
    answers = [answer for each in students for answer in each.result()]
    if faults := report(answers, *(each.result() for each in foresters)):
        sys.exit("\n".join(faults))
    print("\nNo error, and no visitor was shown another's table.")


if __name__ == "__main__":
    main()
