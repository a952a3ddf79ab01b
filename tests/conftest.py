"""The dashboard on a free port, and a Chromium page that may only talk to this machine."""

import shutil
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager
from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright
from streamlit.testing.v1 import AppTest

LOOPBACK = "127.0.0.1"
PATIENCE_MS = 90_000  # The first fit of a fresh checkout compiles the engine.


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex((LOOPBACK, port)) == 0


@contextmanager
def dashboard(folder, *arguments):
    with socket.create_server((LOOPBACK, 0)) as placeholder:
        port = placeholder.getsockname()[1]
    command = [sys.executable, "-m", "treeviz.cli", "--no-browser", "--port", str(port)]
    with subprocess.Popen([*command, *map(str, arguments)], cwd=folder) as server:
        try:
            while not is_listening(port):
                assert server.poll() is None, "the dashboard did not start"
                time.sleep(0.1)
            yield f"http://{LOOPBACK}:{port}"
        finally:
            server.kill()


def one_page(name):
    import runpy

    import streamlit as st

    from treeviz.data.home import APP_FOLDER
    from treeviz.ui.shell import run_page

    st.session_state["page"] = name
    script = str(APP_FOLDER / "pages" / f"{name}.py")
    run_page(lambda: runpy.run_path(script), needs_table=name != "data")


@pytest.fixture
def open_page():
    """Run a page in its shell, with no browser: `open_page("grow", "data=iris&depth=2")`."""

    def run(name, query="", upload=None):
        app = AppTest.from_function(one_page, args=[name], default_timeout=PATIENCE_MS / 1000)
        app.query_params.update(parse_qs(query))
        if upload is not None:
            app.session_state["upload"] = upload
        assert not app.run().exception
        return app

    return run


@pytest.fixture(scope="session")
def app_url(tmp_path_factory):
    """The address of a dashboard that all tests share."""
    with dashboard(tmp_path_factory.mktemp("elsewhere")) as url:
        yield url


@pytest.fixture
def start_app(tmp_path):
    """Run `treeviz ARGUMENTS` for this test alone, and return its address."""
    with ExitStack() as servers:
        yield lambda *arguments: servers.enter_context(dashboard(tmp_path, *arguments))


@pytest.fixture(scope="session")
def browser():
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def page(browser):
    """A projector-sized page. A script error or a request beyond loopback fails the test."""
    faults = []

    def leaves_loopback(url):
        parts = urlsplit(url)
        return parts.scheme in ("http", "https") and parts.hostname not in (LOOPBACK, "localhost")

    def refuse(route):
        faults.append(f"request to {route.request.url}")
        route.abort()

    with browser.new_context(viewport={"width": 1366, "height": 768}) as context:
        context.set_default_timeout(PATIENCE_MS)
        context.route(leaves_loopback, refuse)
        context.on("weberror", lambda failure: faults.append(f"script error: {failure.error}"))
        yield context.new_page()
    assert faults == []
