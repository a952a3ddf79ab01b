"""A dashboard of the benchmark's own, on this machine only."""

import os
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

LOOPBACK = "127.0.0.1"
PORT = 8620
PAGES = ("grow", "data", "overfitting", "forest", "compare", "predict", "by_hand")
TREEVIZ = ("-m", "treeviz.cli", "--no-browser", "--host", LOOPBACK, "--port")


class Server(NamedTuple):
    url: str
    pid: int


@contextmanager
def serving(
    *arguments: object, program: tuple[str, ...] = TREEVIZ, port: int = PORT, **environment: str
) -> Iterator[Server]:
    """Run `python PROGRAM PORT ARGUMENTS` for the length of the block."""
    socket.create_server((LOOPBACK, port)).close()  # fails if another program has the port
    command = [sys.executable, *program, str(port), *map(str, arguments)]
    # Without cached bytecode, which any installation by pip has, imports take three times as long.
    environment = os.environ | environment | {"PYTHONDONTWRITEBYTECODE": ""}
    with subprocess.Popen(command, env=environment, stdout=subprocess.DEVNULL) as process:
        try:
            while not _is_listening(port):
                if process.poll() is not None:
                    raise RuntimeError(f"The server did not start: {command}")
                time.sleep(0.01)
            yield Server(f"http://{LOOPBACK}:{port}", process.pid)
        finally:
            process.kill()


def _is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex((LOOPBACK, port)) == 0
