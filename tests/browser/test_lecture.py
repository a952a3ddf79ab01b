import re

from playwright.sync_api import expect

LISTENING = "Boolean(window.treevizListening)"  # the clicker's script loads apart from the page


def fits(page):
    return page.get_by_test_id("stMain").evaluate("main => main.scrollHeight <= main.clientHeight")


def test_a_lesson_is_picked_and_presented_with_a_clicker(page, app_url):
    page.goto(app_url)
    page.get_by_role("button", name="Lessons").click()
    page.get_by_role("button", name="Overfitting on noise").click()
    sentence = page.locator(".st-key-overfitting_sentence")
    expect(sentence).to_contain_text("At depth 1 ")
    page.get_by_role("button", name="Present").click()
    page.wait_for_function("document.fullscreenElement")
    page.keyboard.press("PageDown")
    expect(sentence).to_contain_text("At depth 2 ")
    assert fits(page)

    page.get_by_role("button", name="Lessons").click()
    page.get_by_role("button", name="Grow", exact=True).click()
    expect(page.locator(".tv-steppable")).to_be_visible()
    page.evaluate("document.exitFullscreen()")
    expect(page.get_by_test_id("stSidebar")).to_be_visible()


def test_a_lessons_name_is_a_link_and_its_end_leads_to_the_next(page, app_url):
    page.goto(f"{app_url}/?lesson=rows&present=yes")
    expect(page).to_have_url(re.compile(r"/overfitting\?.*demo=learning"))
    expect(page.locator(".js-plotly-plot")).to_have_count(2)
    page.wait_for_function(LISTENING)
    counter = page.locator(".tv-counter")
    for step in ("1 of 15 trees", "2 of 15 trees"):
        page.keyboard.press("PageDown")
        expect(counter).to_have_text(step)

    page.goto(f"{app_url}/?lesson=split&present=yes")
    expect(counter).to_have_text("Step 0 of 3")
    page.wait_for_function(LISTENING)
    for _ in range(4):
        page.keyboard.press("PageDown")
    expect(page.get_by_text("Entropy against Gini")).to_be_visible()
    expect(counter).to_have_text("Step 0 of 3")


def test_without_a_lesson_the_clicker_turns_the_views(page, app_url):
    page.goto(f"{app_url}/overfitting?present=yes")
    page.get_by_role("radio", name="Bias, variance").click()
    expect(page.get_by_text("only generated data has")).to_be_visible()
    page.keyboard.press("PageDown")
    expect(page.get_by_role("radio", name="More rows")).to_be_checked()


def test_an_unknown_lesson_is_named(page, app_url):
    page.goto(f"{app_url}/?lesson=algebra")
    expect(page.get_by_text("There is no lesson “algebra”")).to_be_visible()


def test_the_pictures_take_the_windows_height(page, app_url):
    page.set_viewport_size({"width": 1920, "height": 1080})
    page.goto(app_url)
    page.wait_for_function("document.querySelector('.tv-player')?.clientHeight > 900")
    assert fits(page)


def test_the_forests_plots_can_be_saved(page, app_url):
    page.goto(f"{app_url}/forest?trees=5")
    expect(page.locator(".tv-trace .scatterlayer .trace")).to_have_count(4)
    for pane, content in (("together", "<image"), ("trace", "out-of-bag")):
        with page.expect_download() as saved:
            page.locator(f".tv-{pane}").get_by_role("button", name="SVG").click()
        assert content in saved.value.path().read_text()
