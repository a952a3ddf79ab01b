import re

from playwright.sync_api import expect


def click_plot(page, x, y):
    graph = page.locator(".tv-graph")
    box = graph.locator(".nsewdrag").bounding_box()
    (left, right), (bottom, top) = graph.evaluate(
        "({layout}) => [layout.xaxis.range, layout.yaxis.range]"
    )
    page.mouse.click(
        box["x"] + box["width"] * (x - left) / (right - left),
        box["y"] + box["height"] * (top - y) / (top - bottom),
    )


def cut_at(page, x, y, feature, n_nodes):
    editor = page.locator(".st-key-editor")
    click_plot(page, x, y)
    expect(editor).to_contain_text(re.compile(rf"{feature} ≤ (0|-?0\.0[01]\d?): yes for"))
    editor.locator(".st-key-split button").click()
    expect(page.locator(".tv-node:visible")).to_have_count(n_nodes)


def test_clicking_in_the_plot_beats_the_greedy_tree_on_xor(page, app_url):
    page.goto(f"{app_url}/by_hand?data=xor&noise=0")
    editor, scores = page.locator(".st-key-editor"), page.locator(".st-key-scoreboard")
    expect(editor).to_contain_text("a gain of")
    cut_at(page, 0, 0.5, "x1", 3)
    editor.get_by_role("combobox").click()
    page.get_by_role("option", name="x2").click()
    expect(editor).to_contain_text("x2 ≤")
    cut_at(page, -0.5, 0, "x2", 5)
    cut_at(page, 0.5, 0, "x2", 7)

    expect(scores).to_contain_text("Greedy, 4 leaves")
    train, test, greedy_train, greedy_test = map(
        float, re.findall(r"([\d.]+)%", scores.inner_text())
    )
    assert train > greedy_train
    assert test > greedy_test
    assert page.get_by_test_id("stMain").evaluate("main => main.scrollHeight <= main.clientHeight")

    page.get_by_role("link", name="Data").click()
    expect(editor).to_be_hidden()
    page.get_by_role("link", name="By hand").click()
    expect(page.locator(".tv-node:visible")).to_have_count(7)

    page.locator('.tv-node[data-node="1"]').click()
    editor.get_by_role("button", name="Prune").click()
    expect(scores).to_contain_text("Yours, 3 leaves")
    editor.get_by_role("button", name="Undo").click()
    expect(scores).to_contain_text("Yours, 4 leaves")
