import numpy as np
import pandas as pd
from playwright.sync_api import expect


def test_names_stay_literal_and_the_first_screen_holds_it_all(page, start_app, tmp_path):
    name, random = "![i](x) <b>", np.random.default_rng(0)
    cities = random.choice(list("abcd"), 200)
    frame = pd.DataFrame({name: cities, "treeviz": random.normal(size=200)})
    frame["y"] = np.where(np.isin(cities, ["a", "c"]), "<=50K", "$x$")
    frame.to_csv(tmp_path / "cities.csv", index=False)
    page.goto(start_app(tmp_path / "cities.csv") + "/compare?data=upload&target=y&depth=1")

    expect(page.locator(".st-key-verdict")).to_contain_text(f"{name} in {{a, c}}")
    expect(page.locator(".st-key-scores_treeviz")).to_contain_text("100.0%")
    plots = page.locator(".js-plotly-plot")
    expect(plots).to_have_count(2)
    for plot in plots.all():
        expect(plot).to_contain_text("they disagree")
        expect(plot).to_be_in_viewport(ratio=1)

    page.get_by_role("radio", name="Trees").click()
    expect(page.get_by_text("the trees part here").filter(visible=True)).to_have_count(2)
    page.get_by_role("radio", name="Confusion").click()
    expect(plots.first).to_contain_text("Predicted")
    expect(plots.first).to_contain_text("<=50K")
