import re

import pandas as pd
from playwright.sync_api import expect

AWKWARD = ["R&D <5%", "![i](http://127.0.0.1/x)", "cost_$_to_$", "%{y}", "</script>", "年齢"]


def node(page, number):
    return page.locator(f'.tv-node[data-node="{number}"]')


def test_the_opening_view_fits_a_projector(page, app_url):
    page.goto(app_url)
    expect(node(page, 0)).to_contain_text("bill_length_mm ≤")
    expect(page.locator(".st-key-scoreboard")).to_contain_text(re.compile(r"scikit-learn train \d"))
    assert page.get_by_test_id("stMain").evaluate("main => main.scrollHeight <= main.clientHeight")


def test_a_step_is_kept_in_the_link(page, app_url):
    page.goto(f"{app_url}/?step=1")
    expect(page.locator(".tv-node:visible")).to_have_count(3)
    page.keyboard.press("ArrowRight")
    expect(page.locator(".tv-node:visible")).to_have_count(5)
    expect(page).to_have_url(f"{app_url}/?step=2")
    page.reload()
    expect(page.locator(".tv-node:visible")).to_have_count(5)


def test_a_click_explains_a_split_or_a_leaf(page, app_url):
    page.goto(f"{app_url}/?depth=1")
    panel = page.locator(".st-key-grow_panel")
    node(page, 0).click()
    expect(panel).to_contain_text("Why this split?")
    expect(panel.get_by_text("Gain =")).to_be_in_viewport()
    node(page, 1).click()
    expect(panel).to_contain_text("It is at depth 1, the deepest allowed.")
    panel.get_by_role("button", name="Close").click()
    expect(panel).to_be_hidden()


def test_the_back_button_restores_the_settings(page, app_url):
    page.goto(f"{app_url}/?depth=2")
    entropy = page.get_by_role("radio", name="Entropy")
    entropy.click()
    expect(page).to_have_url(re.compile("criterion=entropy"))
    page.go_back()
    expect(entropy).not_to_be_checked()


def test_presenting_has_a_way_out(page, app_url):
    page.goto(app_url)
    page.get_by_role("button", name="Present").click()
    expect(page.get_by_test_id("stSidebar")).to_be_hidden()
    expect(page.get_by_role("button", name="Stop")).to_be_visible()
    page.keyboard.press("PageUp")
    expect(page).to_have_url(re.compile("step="))
    page.keyboard.press("Escape")
    expect(page.get_by_test_id("stSidebar")).to_be_visible()


def test_a_file_on_the_command_line_opens_with_its_names_intact(page, start_app, tmp_path):
    table = pd.DataFrame({name: [0.5, 1.5] * 20 for name in AWKWARD})
    table.assign(target=["<=50K", "**rich**"] * 20).to_csv(tmp_path / "own.csv", index=False)
    page.goto(start_app("own.csv"))
    node(page, 1).click()
    expect(page.get_by_text("It predicts <=50K where R&D <5% ≤ 1.")).to_be_visible()
    page.get_by_role("combobox", name="Feature on the x axis").click()
    for name in AWKWARD:
        expect(page.get_by_role("option", name=name, exact=True)).to_be_visible()


def test_a_held_value_moves_the_slice(page, app_url):
    page.goto(f"{app_url}/?data=tennis&test=0&algorithm=id3")
    expect(page.get_by_text("slice at Wind = Weak")).to_be_visible()
    page.get_by_role("button", name="Other features").click()
    page.get_by_test_id("stPopoverBody").get_by_role("combobox").click()
    page.get_by_role("option", name="Strong").click()
    expect(page.get_by_text("slice at Wind = Strong")).to_be_visible()


def test_on_a_large_table_scikit_learns_score_arrives_by_itself(page, app_url):
    page.goto(f"{app_url}/?data=moons&size=80000")
    scores = page.locator(".st-key-scoreboard")
    expect(scores).to_contain_text("scikit-learn is fitting")
    expect(scores).to_contain_text(re.compile(r"treeviz (train .+%)\s*scikit-learn \1"))
