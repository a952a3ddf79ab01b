import re

import numpy as np
import pandas as pd
from playwright.sync_api import expect

from treeviz.data.datasets import load_dataset
from treeviz.data.problem import Choices, prepare
from treeviz.figures.palette import class_colours
from treeviz.models.forests import RandomForestClassifier

# Some pixels of the forest's picture: the place in the data that each stands for, and its colour.
PIXELS = """() => {
  const canvas = document.querySelector(".tv-together canvas");
  const { xaxis, yaxis } = document.querySelector(".tv-together .tv-graph").layout;
  const along = ({ range }, share) => range[0] + share * (range[1] - range[0]);
  return Array.from({ length: 300 }, (_, n) => {
    const [x, y] = [(n * 37) % canvas.width, (n * 101) % canvas.height];
    const [across, up] = [(x + 0.5) / canvas.width, 1 - (y + 0.5) / canvas.height];
    const place = [along(xaxis, across), along(yaxis, up)];
    return [...place, ...canvas.getContext("2d").getImageData(x, y, 1, 1).data];
  });
}"""


def wait_for_plots(page):
    expect(page.locator(".tv-trace .scatterlayer .trace").first).to_be_attached()


def test_the_lesson_fits_a_projector_and_plays(page, app_url):
    page.goto(f"{app_url}/forest")
    wait_for_plots(page)
    assert page.get_by_test_id("stMain").evaluate("main => main.scrollHeight <= main.clientHeight")
    assert page.locator(".tv-trace .nsewdrag").bounding_box()["width"] > 200
    title = page.locator(".tv-together .tv-heading")
    expect(title).to_contain_text("Forest of 50 trees")
    page.keyboard.press("Home")
    expect(title).to_contain_text("Forest of 1 tree ")
    page.get_by_role("button", name="Play").click()
    expect(title).to_contain_text(re.compile(r"Forest of \d+ trees"))
    page.get_by_label("Trees so far").fill("6")
    expect(page.locator(".tv-member .tv-heading")).to_contain_text("Tree 7 alone")
    assert page.locator(".tv-trace .tv-graph").evaluate("graph => graph.data[1].x.length") == 7


def test_the_shading_is_the_vote_of_the_trees_so_far(page, app_url):
    page.goto(f"{app_url}/forest?data=moons&size=200&noise=0.3&trees=12&depth=4")
    wait_for_plots(page)
    page.get_by_label("Trees so far").fill("4")
    frame = load_dataset("moons", 200, 0.3, 0).frame
    problem = prepare(frame, Choices(target=frame.columns[-1]))
    forest = RandomForestClassifier(5, max_depth=4, random_state=0)
    forest.fit(problem.X_train, problem.y_train)
    pixels = np.array(page.evaluate(PIXELS))
    shares = forest.predict_proba(pd.DataFrame(pixels[:, :2], columns=problem.X.columns))
    colours = np.array([list(bytes.fromhex(colour[1:])) for colour in class_colours(2)])
    painted = abs(pixels[:, None, 2:5] - colours).sum(axis=2).argmin(axis=1)
    lead = abs(shares[:, 0] - shares[:, 1])
    assert (painted == shares.argmax(axis=1))[lead > 1e-3].all()
    assert np.corrcoef(lead, pixels[:, 5])[0, 1] > 0.999


def test_both_pictures_zoom_together_and_a_double_click_resets_them(page, app_url):
    page.goto(f"{app_url}/forest?trees=3")
    wait_for_plots(page)
    width = """document.querySelector(".tv-together .tv-graph").layout.xaxis.range
        .reduce((low, high) => high - low)"""
    whole, area = page.evaluate(width), page.locator(".tv-member .nsewdrag").bounding_box()
    page.mouse.move(area["x"] + 50, area["y"] + 50)
    page.mouse.down()
    page.mouse.move(area["x"] + 150, area["y"] + 200, steps=3)
    page.mouse.up()
    page.wait_for_function(f"{width} < {whole / 2}")
    page.mouse.dblclick(area["x"] + 20, area["y"] + 20)
    page.wait_for_function(f"{width} == {whole}")


def test_a_tree_opens_from_the_gallery(page, app_url):
    page.goto(f"{app_url}/forest?data=moons&size=200&trees=8&tree_features=0.5")
    page.get_by_role("radio", name="Gallery").click()
    expect(page.locator(".tv-thumb")).to_have_count(8)
    page.locator(".tv-thumb").nth(2).click()
    expect(page).to_have_url(re.compile("member=3"))
    expect(page.get_by_text(re.compile(r"150 draws picked \d+ different rows"))).to_be_visible()
    expect(page.get_by_text("It was allowed 1 of the 2 features")).to_be_visible()
    page.locator('.tv-node[data-node="0"]').click()
    expect(page.get_by_text(re.compile(r"grown on 150 draws of \d+ different"))).to_be_visible()
    page.get_by_role("button", name="All trees").click()
    expect(page.locator(".tv-thumb")).to_have_count(8)


def test_a_long_fit_shows_progress_and_gives_way_to_a_new_setting(page, app_url):
    page.goto(f"{app_url}/forest?data=moons&size=100000&depth=8&trees=1000")
    expect(page.get_by_text("of 1,000 trees. Change a setting to stop.")).to_be_visible()
    trees = page.get_by_role("spinbutton", name="Trees")
    trees.fill("2")
    trees.press("Enter")
    expect(page.locator(".tv-together .tv-heading")).to_contain_text("Forest of 2 trees")


def test_awkward_names_stay_as_typed(page, start_app, tmp_path):
    names = ["R&D <5%", "![i](http://127.0.0.1/x)", "cost_$_to_$", "%{y}", "</script>"]
    table = pd.DataFrame({name: [0.5, 1.5] * 20 for name in names})
    table.assign(target=["<=50K", "<b>rich</b>"] * 20).to_csv(tmp_path / "own.csv", index=False)
    page.goto(f"{start_app('own.csv')}/forest")
    expect(page.locator(".tv-keys")).to_contain_text("<b>rich</b>")
    page.get_by_role("radio", name="Gallery").click()
    expect(page.locator(".tv-gallery")).to_contain_text("R&D <5% ≤")
    page.get_by_role("radio", name="Importance").click()
    for name in names:
        expect(page.locator(".ytick").get_by_text(name, exact=True)).to_be_visible()
    page.get_by_role("radio", name="Votes").click()
    expect(page.get_by_text(re.compile("Hard vote: “(<=50K|<b>rich</b>)”"))).to_be_visible()
