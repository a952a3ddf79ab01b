import pandas as pd
from playwright.sync_api import expect

import treeviz

NAME = "![i](http://127.0.0.1/i) <b>"


def download(page, button):
    with page.expect_download() as started:
        page.get_by_role("button", name=button).click()
    return started.value.path()


def test_a_new_category_is_explained_and_a_file_is_predicted(page, start_app, tmp_path):
    cities = ["Oslo"] * 30 + ["Lima"] * 10
    pd.DataFrame({NAME: cities, "y": ["<i>cold"] * 30 + ["=1+1"] * 10}).to_csv(
        tmp_path / "train.csv", index=False
    )
    page.goto(start_app("train.csv") + "/predict")
    expect(page.get_by_role("heading", name="Predicted y: <i>cold")).to_be_visible()

    city = page.get_by_test_id("stMain").get_by_role("combobox")
    city.click()
    page.get_by_role("option", name="Lima").click()
    expect(page.get_by_role("heading", name="Predicted y: =1+1")).to_be_visible()
    city.fill("Rome")
    city.press("Enter")
    said = f"{NAME} is Rome, never seen in training, so the row follows the larger child"
    expect(page.get_by_text(said)).to_be_visible()
    expect(page.get_by_role("heading", name="Predicted y: <i>cold")).to_be_visible()
    expect(page.get_by_test_id("stMain").locator("img")).to_have_count(0)

    page.get_by_text("A file").click()
    (tmp_path / "wrong.csv").write_text("a,b\n1,2\n")
    page.locator("input[type=file]").set_input_files(tmp_path / "wrong.csv")
    expect(page.get_by_text(f"The file has no column “{NAME}”")).to_be_visible()
    (tmp_path / "new.csv").write_text(f"id,{NAME}\n007,Lima\n008,Oslo\n")
    page.locator("input[type=file]").set_input_files(tmp_path / "new.csv")
    rows = download(page, "Download 2 predictions").read_text().splitlines()
    assert [row.split(",")[:3] for row in rows[1:]] == [
        ["007", "Lima", "'=1+1"],
        ["008", "Oslo", "<i>cold"],
    ]


def test_a_forest_and_its_plot_can_be_downloaded(page, app_url):
    page.goto(f"{app_url}/predict?data=iris&model=forest&trees=7")
    expect(page.get_by_text("of 7 trees")).to_be_visible()
    assert download(page, "PNG").read_bytes().startswith(b"\x89PNG")
    assert "Change in the forest" in download(page, "SVG").read_text()
    page.get_by_role("button", name="Export").click()
    assert len(treeviz.load(download(page, "Model (JSON)")).estimators_) == 7
    expect(page.get_by_role("button", name="SQL")).to_have_count(0)


def test_the_menu_exports_the_tree_on_show(page, app_url):
    page.goto(f"{app_url}/predict?data=iris&depth=1")
    page.get_by_role("button", name="Export").click()
    assert download(page, "SQL").read_text().count("  THEN ") == 1
    assert download(page, "PDF").read_bytes().startswith(b"%PDF")
    assert "the plotted values of 150 rows" in download(page, "HTML").read_text()
    page.get_by_text("Include the plotted rows").click()
    assert "no rows of data" in download(page, "HTML without rows").read_text()
    page.get_by_role("tab", name="Show the code").click()
    expect(page.get_by_test_id("stCode")).to_contain_text("max_depth=1")


def test_both_ends_of_a_deep_path_are_in_the_picture(page, app_url):
    page.goto(f"{app_url}/predict?data=digits&depth=12")
    expect(page.locator('.tv-node[data-node="0"]')).to_be_visible()
    n_questions = page.locator(".st-key-steps").get_by_text("(here").count()
    frame, lit = page.locator(".tv-frame").bounding_box(), page.locator(".tv-card.tv-lit .tv-node")
    assert n_questions > 6
    expect(lit).to_have_count(n_questions + 1)
    for box in (node.bounding_box() for node in lit.all()):
        assert frame["y"] <= box["y"] <= frame["y"] + frame["height"] - box["height"]
