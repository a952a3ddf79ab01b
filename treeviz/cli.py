"""The `treeviz` command."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.metadata import version
from pathlib import Path

from treeviz.commands.parsers import Parser, fit_parser, predict_parser

_COMMANDS = {"fit": fit_parser, "predict": predict_parser}
_OTHER_COMMANDS = """other commands, each with its own --help:
  treeviz fit FILE --target COLUMN   grow a tree or a forest, score it and export it
  treeviz predict MODEL.json FILE    predict a file's rows with a saved model"""


def main(argv: Sequence[str] | None = None) -> None:
    try:
        _run(list(sys.argv[1:] if argv is None else argv))
    except BrokenPipeError:  # a reader such as `head` has had enough; so must the last flush
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
    except (ValueError, OSError) as error:
        sys.exit(f"treeviz: {' '.join(str(error).splitlines())}")
    except KeyboardInterrupt:
        sys.exit(130)


def _run(words: list[str]) -> None:
    if words and words[0] in _COMMANDS:
        arguments = _COMMANDS[words[0]]().parse_args(words[1:])
        if isinstance(sys.stdout, io.TextIOWrapper):  # on Windows, a pipe's default has no ≤
            sys.stdout.reconfigure(encoding="utf-8")
        import_module(f"treeviz.commands.{words[0]}").run(arguments)
        sys.stdout.flush()
    elif (arguments := _dashboard_parser().parse_args(words)).version:
        print("treeviz", version("treeviz"))
    else:
        _dashboard(arguments)


def _dashboard_parser() -> argparse.ArgumentParser:
    parser = Parser(
        prog="treeviz",
        description="Open the dashboard.",
        epilog=_OTHER_COMMANDS,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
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
