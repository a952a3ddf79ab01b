"""Start the dashboard's server."""

import gc
import threading
import time
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import streamlit as st
from streamlit.web import cli

from treeviz.data.home import APP_FOLDER
from treeviz.data.table import Table
from treeviz.ui import state, warmup

LOOPBACK = ("127.0.0.1", "localhost")
_SECONDS_BETWEEN_SWEEPS = 15


def launch(table: Table | None, host: str, port: int | None, open_browser: bool) -> None:
    """Serve until interrupted. With no port, the first free one from 8501 is taken."""
    state.opening_table = table
    # With an address to announce, Streamlit does not ask the internet for this machine's own.
    announced = "localhost" if host in ("0.0.0.0", "::") else host
    flags = [f"--server.address={host}", f"--browser.serverAddress={announced}"]
    if host not in LOOPBACK:
        flags.append("--server.allowedHosts=*")  # visitors know this machine by any name
    if port is not None:
        flags.append(f"--server.port={port}")
    if not open_browser:
        flags.append("--server.headless=true")
    cli.main(["run", str(APP_FOLDER / "app.py"), *flags], prog_name="treeviz")


@asynccontextmanager
async def lifespan(_: st.App) -> AsyncIterator[None]:
    """Runs once the port is bound. Streamlit opens no browser for an `st.App`."""
    gc.freeze()  # the libraries are here to stay: collections need not walk through them again
    warmup.start()
    threading.Thread(target=_sweep, daemon=True).start()
    url = f"http://{st.get_option('browser.serverAddress')}:{st.get_option('server.port')}"
    print(f"treeviz is at {url} (Ctrl+C stops it)", flush=True)
    if not st.get_option("server.headless"):
        threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
    yield


def _sweep() -> None:
    """An ended session is a cycle, and Python collects by the count of objects, not their size."""
    while True:
        time.sleep(_SECONDS_BETWEEN_SWEEPS)
        gc.collect()
