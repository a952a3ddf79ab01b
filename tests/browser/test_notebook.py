import nbformat
from nbclient import NotebookClient
from playwright.sync_api import expect

CELL = """
import treeviz
from sklearn.datasets import load_iris
X, y = load_iris(return_X_y=True, as_frame=True)
treeviz.show(treeviz.DecisionTreeClassifier(max_depth=2).fit(X, y), X, y)
"""


def test_show_plays_from_a_real_kernel(page, pytestconfig):
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(CELL)])
    NotebookClient(notebook, timeout=300).execute(cwd=str(pytestconfig.rootpath))
    (output,) = notebook.cells[0].outputs
    assert len(output.data["text/plain"]) < 200
    page.set_content(output.data["text/html"])
    frame = page.frame_locator("iframe")
    expect(frame.locator(".point")).to_have_count(150)
    frame.get_by_role("button", name="Previous step").click()
    expect(frame.get_by_text("Step 1 of 2")).to_be_visible()
