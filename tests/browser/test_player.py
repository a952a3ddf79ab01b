"""The player's script, through the exported page."""

import re

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect
from sklearn.datasets import load_iris
from sklearn.tree import DecisionTreeClassifier as TheirClassifier

from treeviz.analysis.regions import View
from treeviz.data.datasets import load_dataset
from treeviz.data.errors import DataError
from treeviz.data.problem import Choices, prepare
from treeviz.exporters.html import player_html, problem_of, scene_html, show
from treeviz.figures.player import build_scene
from treeviz.figures.player_overlay import build_overlay
from treeviz.models.trees import DecisionTreeClassifier

PLOT = "document.querySelector('.tv-graph')"
SMALLEST_TEXT = """Math.min(...[...document.querySelectorAll('.tv-frame text')].map(
    text => parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a))"""


def moons(size=300, **parameters):
    problem = prepare(load_dataset("moons", size, 0.35, 0).frame, Choices("class", ("x1", "x2")))
    return DecisionTreeClassifier(**parameters).fit(problem.X_train, problem.y_train), problem


def node(page, number):
    return page.locator(f'.tv-node[data-node="{number}"]')


@pytest.fixture
def visit(page, tmp_path):
    def open_page(text):
        file = tmp_path / "player.html"
        file.write_text(text, encoding="utf-8")
        page.emulate_media(reduced_motion="reduce")
        page.goto(file.as_uri())
        page.locator(".tv-graph .main-svg").first.wait_for()

    return open_page


def test_a_step_reveals_a_split_cuts_a_region_and_scores_that_tree(page, visit):
    model, problem = moons(max_leaf_nodes=5)
    visit(player_html(model, problem))
    expect(page.locator(".tv-counter")).to_have_text("Step 4 of 4")
    root_at = node(page, 0).bounding_box()["x"]
    page.keyboard.press("Home")
    expect(page.locator(".tv-node")).to_have_count(1)
    for leaves, key in enumerate(["ArrowRight", "PageDown", "ArrowRight"], start=2):
        page.keyboard.press(key)
        refit, _ = moons(max_leaf_nodes=leaves)
        expect(page.locator(".tv-node.tv-leaf")).to_have_count(leaves)
        expect(page.locator(".tv-score").last).to_contain_text(
            f"{refit.score(problem.X_test, problem.y_test):.1%}"
        )
        shapes = page.evaluate(f"{PLOT}.layout.shapes")
        assert sum(s["path"].count("Z") for s in shapes if "fillcolor" in s) == leaves
        assert shapes[-1]["path"].count("M") == 2 * (refit.predict(problem.X) != problem.y).sum()
        assert node(page, 0).bounding_box()["x"] == pytest.approx(root_at, abs=2)


def test_play_restarts_from_the_root_and_stops_at_the_end(page, visit):
    visit(player_html(*moons(max_depth=1)))
    page.get_by_role("button", name="Play", exact=True).click()
    expect(page.locator(".tv-counter")).to_have_text("Step 0 of 1")
    expect(page.locator(".tv-counter")).to_have_text("Step 1 of 1")
    expect(page.get_by_role("button", name="Play", exact=True)).to_be_visible()


def test_keys_stay_with_a_text_box_until_the_player_is_clicked(page, visit):
    visit(player_html(*moons(max_depth=1)).replace("<main>", "<input id='box'><main>", 1))
    page.locator("#box").press("Home")
    assert page.locator(".tv-counter").inner_text() == "Step 1 of 1"
    page.locator(".nsewdrag").click(force=True)
    page.keyboard.press("Home")
    expect(page.locator(".tv-counter")).to_have_text("Step 0 of 1")


def test_a_node_lights_its_rows_and_a_region_picks_its_leaf(page, visit):
    model, problem = moons(max_depth=2)
    visit(player_html(model, problem, View("x1", "x2")))
    node(page, 1).press("Enter")
    assert page.evaluate(f"{PLOT}.data[0].selectedpoints.length") == model.tree_.rows[1]
    area = page.locator(".nsewdrag").bounding_box()
    page.mouse.click(area["x"] + 5, area["y"] + area["height"] - 5)
    corner = model.apply(problem.X.min().to_frame().T)[0]
    expect(node(page, corner)).to_have_attribute("aria-pressed", "true")


def test_a_branch_folds_and_unfolds_and_the_tree_zooms_and_pans(page, visit):
    model, problem = moons(max_depth=2)
    visit(player_html(model, problem))
    page.get_by_role("button", name="Fold this branch", exact=True).first.click()
    expect(page.locator(".tv-node")).to_have_count(1)
    page.get_by_role("button", name="Unfold this branch").click()
    expect(page.locator(".tv-node")).to_have_count(len(model.tree_))
    before = node(page, 0).bounding_box()
    page.get_by_role("button", name="Zoom out").click()
    smaller = node(page, 0).bounding_box()
    assert smaller["width"] < 0.8 * before["width"]
    page.mouse.move(40, 200)
    page.mouse.down()
    page.mouse.move(140, 200, steps=3)
    page.mouse.up()
    assert node(page, 0).bounding_box()["x"] == pytest.approx(smaller["x"] + 100, abs=1)


@pytest.mark.parametrize("width", [1050, 390])
def test_a_large_tree_stays_legible_and_follows_the_step(page, visit, width):
    page.set_viewport_size({"width": width, "height": 768})
    visit(player_html(*moons(2000)))
    for _ in range(5):
        page.keyboard.press("PageUp")
        assert page.evaluate(SMALLEST_TEXT) >= 11
        expect(page.locator(".tv-current")).to_be_in_viewport(ratio=0.95)
    assert page.evaluate("document.documentElement.scrollWidth") <= width


def test_a_tree_too_deep_to_replay_says_which_part_is_shown(page, visit):
    x = np.arange(1500)
    model = DecisionTreeClassifier().fit(x[:, None], x % 2)
    visit(player_html(model, problem_of(model, x[:, None], x % 2)))
    expect(page.locator(".tv-notes")).to_contain_text("499 of the tree's 1,499 splits")
    expect(page.locator(".tv-notes")).to_contain_text("whole tree has train accuracy 100.0%")
    page.keyboard.press("ArrowLeft")
    expect(page.locator(".tv-current")).to_be_in_viewport()


def test_a_page_can_add_marks_a_path_and_a_star(page, visit):
    model, problem = moons(max_depth=2)
    row = problem.X.iloc[:1]
    leaf = int(model.apply(row)[0])
    scene = build_scene(model, problem, View("x1", "x2"))
    flagged = {"flagged": np.arange(len(problem.y)) < 7}
    overlay = build_overlay(scene, {"odd": [leaf]}, flagged, leaf, dict(row.iloc[0]))
    visit(scene_html(scene, "marks", overlay))
    expect(node(page, leaf).locator(".tv-mark")).to_have_count(1)
    expect(page.locator(".tv-card.tv-lit")).to_have_count(3)
    rings, star = page.evaluate(f"{PLOT}.data.slice(2)")
    assert sorted(rings["x"]) == sorted(problem.X["x1"][:7])
    assert [*star["x"], *star["y"]] == row.iloc[0].tolist()


@pytest.mark.parametrize("name", ["</script><b>", "R&D <5%", "%{y}", "cost_$_to_$", "年齢\\"])
def test_names_are_shown_as_typed(page, visit, name):
    X, y = pd.DataFrame({name: [name, "z"]}), pd.Series([name, "other"], name=name)
    model = DecisionTreeClassifier().fit(X, y)
    visit(player_html(model, problem_of(model, X, y)))
    for place in (".tv-sentence", ".tv-keys", ".tv-frame", ".xtitle", ".xaxislayer-above"):
        expect(page.locator(place)).to_contain_text(name)


@pytest.mark.parametrize(("format", "signature"), [("PNG", b"\x89PNG"), ("SVG", b"<svg")])
def test_the_plot_downloads(page, visit, format, signature):
    visit(player_html(*moons(max_depth=2)))
    with page.expect_download() as download:
        page.get_by_role("button", name=format).click()
    assert download.value.path().read_bytes().startswith(signature)


def test_rows_can_be_left_out():
    model, problem = moons(max_depth=2)
    value = repr(float(problem.X["x1"].iloc[0]))
    assert value in player_html(model, problem)
    assert value not in player_html(model, problem, include_rows=False)


def test_a_scikit_learn_tree_plays_in_a_notebook_frame(page):
    X, y = load_iris(return_X_y=True)
    theirs = TheirClassifier(max_depth=2, random_state=0).fit(X, y)
    page.set_content(show(theirs, X, y)._repr_html_())
    frame = page.frame_locator("iframe")
    expect(frame.locator(".tv-score")).to_contain_text(f"{theirs.score(X, y):.1%}")
    expect(frame.locator(".point")).to_have_count(150)
    with pytest.raises(DataError, match="150 rows"):
        show(theirs, X, y[:5])


def test_a_crowd_of_rows_is_drawn_in_place_and_can_be_lit_and_hovered(page, visit):
    model, problem = moons(2000, max_depth=1)
    visit(player_html(model, problem, View("x1", "x2")))

    def dots(selector="path"):
        paths = page.locator(f".tv-dots {selector}").evaluate_all(
            "paths => paths.map(path => path.getAttribute('d')).join('')"
        )
        return np.array(re.findall(r"M([\d.]+) ([\d.]+)", paths), float)

    assert len(dots()) == 2000
    corner = page.locator(".tv-graph").bounding_box()
    x, y = min(dots().tolist())
    page.mouse.move(corner["x"] + x, corner["y"] + y)
    expect(page.locator(".hovertext")).to_contain_text(f"x1: {problem.X['x1'].min():g}")
    node(page, 1).press("Enter")
    assert len(dots("[stroke-opacity='0.15']")) == (model.apply(problem.X) != 1).sum()
