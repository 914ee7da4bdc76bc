"""The `spritecore` command. Each sub-command is a module with an `add_to` function."""

import argparse
import sys
import warnings
from collections.abc import Sequence
from typing import NoReturn

from . import bench, check, convert, demo, inspect, render
from .text import printable

COMMANDS = [demo, bench, inspect, check, render, convert]


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {printable(message)} (see {self.prog} --help)\n")


def main(argv: Sequence[str] | None = None) -> int:
    parser = Parser(prog="spritecore", description="Pixel-perfect 2D sprite collision and drawing.")
    commands = parser.add_subparsers(title="commands", dest="command", metavar="COMMAND")
    for command in COMMANDS:
        command.add_to(commands)
    options = parser.parse_args(argv)
    if options.command is None:
        parser.print_help()
        return 0

    def report(message: object) -> None:
        print(f"spritecore {options.command}: {printable(message)}", file=sys.stderr)

    try:
        with warnings.catch_warnings():
            warnings.showwarning = lambda message, *_: report(f"warning: {message}")
            return options.run(options) or 0
    except OSError as error:
        cause = f"{error.filename}: {error.strerror}" if error.filename else str(error)
    except ValueError as error:
        cause = str(error)
    except KeyError as error:
        cause = error.args[0]
    except MemoryError:
        cause = "out of memory"
    except KeyboardInterrupt:
        return 130
    report(cause)
    return 1
