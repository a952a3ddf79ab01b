"""The `treeviz` command."""

import argparse
import sys
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path


def main(argv: Sequence[str] | None = None) -> None:
    arguments = _dashboard_parser().parse_args(argv)
    if arguments.version:
        print("treeviz", version("treeviz"))
        return
    try:
        _dashboard(arguments)
    except (ValueError, OSError) as error:
        sys.exit(f"treeviz: {error}")


def _dashboard_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="treeviz", description="Open the dashboard.")
    parser.add_argument("file", metavar="FILE", nargs="?", type=Path, help="a table to open on")
    parser.add_argument("--port", type=_port, help="default: the first free one from 8501")
    parser.add_argument(
        "--host",
        default="127.0.0.1",
        help="the address to listen on; 0.0.0.0 lets in everyone on your network, "
        "and shows them FILE (default: this machine only)",
    )
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    parser.add_argument("--version", action="store_true", help="print the version")
    return parser


def _port(text: str) -> int:
    if not (text.isdecimal() and int(text) < 2**16):
        raise argparse.ArgumentTypeError(f"a port is a number up to 65535, not {text!r}")
    return int(text)


def _dashboard(arguments: argparse.Namespace) -> None:
    # Imported here so that --help answers at once.
    from treeviz.data.reading import read_table
    from treeviz.ui.launch import launch

    table = read_table(arguments.file) if arguments.file else None
    launch(table, arguments.host, arguments.port, open_browser=not arguments.no_browser)


if __name__ == "__main__":
    main()
