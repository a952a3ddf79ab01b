"""Names that Markdown, HTML or plotly would interpret, as columns and as labels, on five pages."""

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect

NAMES = [
    *("![i](x)", "%{y}", "R&D <5%", 'size 6"', "dir\\name", "cost_$_to_$", "<=50K", "</script>"),
    *("=1+1", "größe", "年齢"),
]
TARGET = "<img src=x> *y*"
# For each page and view: whether it names the plotted columns, and whether it names every class.
VIEWS = {
    "Overfitting": {
        **dict.fromkeys(["Curve", "Three trees", "Memorising", "Pruning", "Instability"], (1, 1)),
        "More rows": (0, 0),
    },
    "Forest": {
        "Watch": (1, 1),
        "Ensembles": (0, 0),
        "Gallery": (0, 1),
        "Votes": (0, 0),
        "Importance": (1, 0),
    },
    "Compare": {"Regions": (1, 1), "Trees": (1, 1), "Test rows": (0, 0), "Confusion": (0, 1)},
    "Predict": {"One row": (1, 1), "A file": (1, 0)},
}


@pytest.fixture
def awkward_url(start_app, tmp_path):
    """The first two columns decide the class between them. The others hold the names as labels."""
    random = np.random.default_rng(0)
    frame = pd.DataFrame({name: random.choice(NAMES, 330) for name in NAMES})
    across, up = random.random((2, 330))
    frame[NAMES[0]], frame[NAMES[1]] = across, up
    frame[TARGET] = np.take(NAMES, (across * 4).astype(int) * 3 + (up * 3).astype(int), mode="clip")
    frame.to_csv(tmp_path / "awkward.csv", index=False)
    return start_app("awkward.csv")


def shows(page, texts):
    main = page.get_by_test_id("stMain")
    expect(page.get_by_test_id("stApp")).to_have_attribute("data-test-script-state", "notRunning")
    expect(main.locator("[data-stale=true]")).to_have_count(0)
    for text in texts:
        expect(main).to_contain_text(text)
    expect(main.locator("img:not([src^='data:']), .katex")).to_have_count(0)
    expect(page.get_by_test_id("stException")).to_have_count(0)


def test_names_are_shown_as_typed_and_fetch_nothing(page, awkward_url):
    fetched = []
    page.on("request", lambda request: request.url.endswith("/x") and fetched.append(request.url))
    page.goto(f"{awkward_url}/?data=upload&depth=5&trees=4")
    for title, views in VIEWS.items():
        page.get_by_role("link", name=title).click()
        for view, (names_columns, names_classes) in views.items():
            button = page.get_by_role("radio", name=view, exact=True)
            button.click()
            expect(button).to_be_checked()
            page.wait_for_timeout(300)  # for the run to start
            shows(page, NAMES[:2] * names_columns + NAMES * names_classes)
    shows(page, NAMES)  # the columns that a file needs

    page.get_by_role("link", name="By hand").click()
    page.locator(".st-key-split button").click()
    expect(page.locator(".tv-node:visible")).to_have_count(3)
    shows(page, NAMES)
    page.locator(".st-key-editor").get_by_role("combobox").first.click()
    for name in NAMES[:6]:  # a list draws only what is in sight
        expect(page.get_by_role("option", name=name, exact=True)).to_be_attached()
    page.keyboard.press("Escape")

    page.get_by_role("link", name="Predict").click()
    page.get_by_role("radio", name="One row").click()
    expect(page.get_by_text("Use my hand-made tree")).to_be_visible()
    expect(page.locator(".tv-node:visible")).to_have_count(3)
    shows(page, [f"Predicted {TARGET}: "])
    for name in NAMES:
        expect(page.get_by_test_id("stWidgetLabel").get_by_text(name, exact=True)).to_be_attached()
    assert fetched == []
