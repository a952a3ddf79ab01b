import re

import pandas as pd
import pytest
from playwright.sync_api import expect

AWKWARD = [
    *("R&D <5%", 'size 6"', "dir\\name", "cost_$_to_$", "<=50K", "![i](x)", "%{y}", "</script>"),
    *("=1+1", "größe", "年齢"),
]
PATIENTS = "id,age,ill\n" + "".join(
    f"{i},{-999 if i < 4 else 20 + i % 30},{'yes' if i % 30 > 12 else 'no'}\n" for i in range(60)
)


def upload(page, name, text):
    file = {"name": name, "mimeType": "text/csv", "buffer": text.encode()}
    page.locator("input[type=file]").set_input_files(file)


def open_with(page, app_url, name, text, query=""):
    page.goto(f"{app_url}/data{query}")
    page.get_by_role("button", name="Paste").wait_for()
    upload(page, name, text)
    expect(heading(page)).to_contain_text(name)
    settle(page)


def settle(page):
    page.locator('[data-test-script-state="notRunning"]').wait_for()


def heading(page):
    return page.locator(".st-key-table_heading")


def main(page):
    return page.get_by_test_id("stMain")


def view(page, name):
    page.get_by_role("radio", name=name).click()


def choose(page, label, option):
    main(page).get_by_role("combobox", name=label).click()
    page.get_by_role("option", name=option, exact=True).click()


def cells(page, column):
    """A grid is painted on a canvas; these are its cells for screen readers."""
    return page.locator(f'td[data-testid^="glide-cell-{column}-"]')


def click_cell(page, x, row):
    page.locator(".dvn-scroller").click(position={"x": x, "y": 45 + 30 * row})


def grow(page):
    page.get_by_role("button", name="Grow the tree").click()
    return page.locator('.tv-node[data-node="0"]')


def test_an_upload_and_its_choices_follow_the_user(page, app_url):
    open_with(page, app_url, "patients.csv", PATIENTS)
    expect(main(page)).to_contain_text("Predicts “ill” (2 classes) from 1 feature")
    expect(page.get_by_role("button", name="Grow the tree")).to_be_in_viewport()
    expect(cells(page, 6).nth(1)).to_contain_text("Identifier")
    click_cell(page, 29, row=1)
    expect(main(page)).to_contain_text("from 2 features")
    view(page, "Best splits")
    expect(cells(page, 0)).to_have_text(["age", "id"])
    expect(grow(page)).to_contain_text("age ≤")
    page.get_by_role("link", name="Data").click()
    expect(main(page)).to_contain_text("from 2 features")


def test_a_missing_mark_and_a_kind_can_be_set(page, app_url):
    open_with(page, app_url, "patients.csv", PATIENTS)
    view(page, "How it was read")
    page.get_by_role("combobox", name="More missing marks").fill("-999")
    page.get_by_role("option", name="-999").click()
    expect(page.locator(".st-key-notes")).to_contain_text("read “-999” as missing, in 4 rows")
    page.keyboard.press("Escape")
    view(page, "Columns")
    expect(cells(page, 5).nth(2)).to_contain_text("20 to 49")
    settle(page)
    click_cell(page, 260, row=2)
    expect(page.get_by_test_id("glide-cell-2-2")).to_be_focused()
    page.keyboard.press("Enter")
    page.get_by_role("option", name="category").click()
    expect(cells(page, 5).nth(2)).to_contain_text("30 labels")


def test_pasted_dates_can_be_read_the_other_way(page, app_url):
    page.goto(f"{app_url}/data")
    page.get_by_role("button", name="Paste").click()
    page.get_by_role("textbox").fill("day\tsold\n01/02/2024\t3\n01/03/2024\t4\n01/04/2024\t5")
    page.get_by_role("button", name="Read", exact=True).click()
    expect(main(page)).to_contain_text("“01/02/2024” (line 2) could be either")
    view(page, "How it was read")
    choose(page, "01/02/2024", "Day first")
    expect(main(page)).not_to_contain_text("could be either")
    view(page, "Columns")
    expect(cells(page, 5).nth(1)).to_have_text("2024-02-01 to 2024-04-01")


def test_a_failed_upload_keeps_the_table_and_can_be_retried(page, app_url):
    open_with(page, app_url, "patients.csv", PATIENTS)
    upload(page, "inches.csv", 'size,fits\n5,yes\n"6,no\n7,no\n')
    expect(page.locator(".st-key-failure")).to_contain_text("Line 3 has a quotation mark")
    expect(heading(page)).to_contain_text("patients.csv")
    choose(page, "Quotation marks", "None")
    expect(heading(page)).to_contain_text(re.compile(r"inches.csv:\s*3 rows"))
    expect(page.locator(".st-key-failure")).to_be_hidden()


def test_visitors_do_not_see_each_others_tables(page, browser, app_url):
    open_with(page, app_url, "own.csv", PATIENTS)
    with browser.new_context() as context:
        other = context.new_page()
        other.goto(page.url)
        expect(main(other)).to_contain_text("Bring a CSV")
        expect(other.locator("body")).not_to_contain_text("own.csv")
        upload(other, "own.csv", "wind,sail\n1,no\n9,yes\n")
        expect(main(other)).to_contain_text("Predicts “sail”")
    expect(grow(page)).to_contain_text("age ≤")


def test_awkward_names_and_labels_stay_literal(page, app_url):
    fetched = []
    page.on("request", lambda request: fetched.append(request.url))
    target, features = AWKWARD[5], AWKWARD[:5] + AWKWARD[6:]
    # Each feature sets one class apart, so the tree asks about every one of them.
    labels = pd.Series(AWKWARD * 8)
    table = pd.DataFrame({name: (labels == name).astype(int) for name in features})
    table[features[0]] = labels.where(labels == features[0], "![i](x)")
    text = table.assign(**{target: labels}).to_csv(index=False)
    open_with(page, app_url, "![f](x).csv", text, "?depth=none")
    expect(main(page)).to_contain_text(f"Predicts “{target}” (11 classes)")
    page.set_viewport_size({"width": 1920, "height": 1080})
    expect(cells(page, 1)).to_have_text([target, *features])
    view(page, "Rows")
    expect(page.locator("th[role=columnheader]")).to_contain_text([*features, target])
    view(page, "Best splits")
    expect(cells(page, 0)).to_have_text(features)
    view(page, "Plot")
    expect(page.locator(".legendtext")).to_have_count(12)
    assert set(page.locator(".legendtext").all_text_contents()) == {*AWKWARD, "test row"}
    for name in AWKWARD[3:8]:
        choose(page, "Across", name)
        expect(page.locator(".xtitle")).to_have_text(name)
    main(page).get_by_role("combobox", name="Classes").click()
    expect(page.get_by_role("option", name=target, exact=True)).to_be_visible()
    page.keyboard.press("Escape")
    expect(grow(page)).to_contain_text(f"{features[0]} is")
    for name in AWKWARD:
        expect(page.locator(".tv-legend").get_by_text(name, exact=True)).to_be_attached()
    assert not [url for url in fetched if url.endswith("/x")]


@pytest.mark.parametrize(
    ("x", "y", "split", "shown"),
    [
        ("0.0001 0.0002 0.0003 0.0004", "0 0 1 1", "x ≤ 0.00025", []),
        ("2024-01-01 2024-01-03", "0 1", "x ≤ 2024-01-02", []),
        ("1 2 8 9 ? ?", "0 0 1 1 0 0", "x ≤ 5 or missing", ["6 rows", "4 rows", "2 rows"]),
        ("1 2 8 9 ? ?", "0 0 1 1 1 1", "x ≤ 5", ["missing", "6 rows", "2 rows", "4 rows"]),
        ("5 5 5 ? ?", "0 0 0 1 1", "missing", ["3 rows", "2 rows"]),
        ("1 2 3 4 5 6", "2 2 7 7 10 10", "x ≤ 2.5", ["2 33%, 7 33%, 10 33%"]),
    ],
)
def test_a_small_table_is_shown_exactly(page, app_url, x, y, split, shown):
    text = pd.DataFrame({"x": x.split(), "y": y.split()}).to_csv(index=False)
    open_with(page, app_url, "small.csv", text, "?test=0")
    view(page, "Best splits")
    expect(page.get_by_text("One split on each feature")).to_be_visible()
    expect(cells(page, 3)).to_contain_text(split)
    expect(grow(page)).to_contain_text(split)
    for words in shown:
        expect(page.locator(".tv-tree")).to_contain_text(words)
    expect(page.locator(".tv-tree")).not_to_contain_text("≤ inf")


def test_one_class_draws_a_leaf_and_says_why(page, app_url):
    open_with(page, app_url, "one.csv", "x,y\n1,only\n2,only\n3,only\n", "?data=upload&target=y")
    expect(main(page)).to_contain_text("there is nothing to split")
    leaf = grow(page)
    expect(leaf).to_contain_text("only")
    leaf.click()
    expect(page.locator(".st-key-grow_panel")).to_contain_text("Why stop here?")
