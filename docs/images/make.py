"""Record growing.gif from the real dashboard: `python docs/images/make.py`. It needs Chromium."""

import io
import shutil
import socket
import subprocess
import sys
import time
from pathlib import Path

from PIL import Image
from playwright.sync_api import Page, ViewportSize, sync_playwright

OUTPUT = Path(__file__).with_name("growing.gif")
HOST = "127.0.0.1"
WINDOW: ViewportSize = {"width": 1366, "height": 768}
STEP_MS, LAST_MS = 1400, 3500
SETTLE_MS = 1500


def wait_for(server: subprocess.Popen[bytes], port: int) -> None:
    while server.poll() is None:
        with socket.socket() as probe:
            if probe.connect_ex((HOST, port)) == 0:
                return
        time.sleep(0.2)
    sys.exit("The dashboard did not start.")


def frames(page: Page, url: str) -> list[Image.Image]:
    """One picture for each step of the opening tree."""
    page.goto(f"{url}/?step=0")
    page.wait_for_selector(".tv-graph .main-svg", timeout=120_000)
    page.wait_for_selector(".st-key-scoreboard >> text=scikit-learn")
    pictures = []
    for _ in range(1 + int(page.get_by_label("Step", exact=True).get_attribute("max") or 0)):
        page.wait_for_timeout(SETTLE_MS)
        pictures.append(Image.open(io.BytesIO(page.screenshot())).convert("RGB"))
        page.keyboard.press("ArrowRight")
    return pictures


def main() -> None:
    with socket.create_server((HOST, 0)) as placeholder:
        port = placeholder.getsockname()[1]
    command = [sys.executable, "-m", "treeviz.cli", "--no-browser", "--port", str(port)]
    with subprocess.Popen(command) as server, sync_playwright() as playwright:
        try:
            wait_for(server, port)
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
            first, *rest = frames(browser.new_page(viewport=WINDOW), f"http://{HOST}:{port}")
        finally:
            server.kill()
    durations = [STEP_MS] * len(rest) + [LAST_MS]
    first.save(OUTPUT, save_all=True, append_images=rest, duration=durations, loop=0)
    print(f"{OUTPUT.name}: {1 + len(rest)} frames, {OUTPUT.stat().st_size / 1e6:.2f} MB")


if __name__ == "__main__":
    main()
