import re

from playwright.sync_api import expect


def test_the_lesson_fits_a_projector_and_its_setting_reaches_other_pages(page, app_url):
    page.goto(f"{app_url}/overfitting?data=titanic&depth=none")
    sentence = page.locator(".st-key-overfitting_sentence")
    expect(sentence).to_contain_text("Too complex")
    expect(page.locator(".js-plotly-plot")).to_have_count(3)  # curve, outline and regions
    expect(page.get_by_text("hurts test score")).to_be_in_viewport(ratio=1)
    expect(page.locator(".st-key-setting_point")).to_be_in_viewport(ratio=1)

    first_point = page.locator(".st-key-complexity_curve .scatterlayer .point").first
    first_point.hover(force=True)
    expect(page.locator(".st-key-complexity_curve .hovertext")).to_be_visible()
    first_point.click(force=True)
    expect(sentence).to_contain_text("At depth 1 (2 leaves)")

    adopt = page.get_by_role("button", name=re.compile(r"Use depth \d+"))
    depth = adopt.inner_text().split()[-1]
    adopt.click()
    expect(sentence).to_contain_text(f"About right. At depth {depth} ")
    page.get_by_role("link", name="Grow").click()
    expect(page.locator(".st-key-setting_max_depth").get_by_text(depth).first).to_be_visible()


def test_pruning_replays_in_reverse_and_its_link_opens_it_again(page, app_url):
    page.goto(f"{app_url}/overfitting")
    page.get_by_text("Pruning", exact=True).click()
    expect(page).to_have_url(re.compile("demo=pruning"))
    page.reload()
    expect(page.get_by_text("Before pruning")).to_be_visible()
    page.get_by_role("button", name="Next").click()
    expect(page.get_by_text("weakest branch left")).to_be_visible()
