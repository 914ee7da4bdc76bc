"""The `spritecore` command. Each sub-command is a module with an `add_to` function."""

import argparse
import sys
from collections.abc import Sequence
from typing import NoReturn

from . import demo

COMMANDS = [demo]


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message} (see {self.prog} --help)\n")


def main(argv: Sequence[str] | None = None) -> int:
    parser = Parser(prog="spritecore", description="Pixel-perfect 2D sprite collision and drawing.")
    commands = parser.add_subparsers(title="commands", dest="command", metavar="COMMAND")
    for command in COMMANDS:
        command.add_to(commands)
    options = parser.parse_args(argv)
    if options.command is None:
        parser.print_help()
        return 0
    try:
        return options.run(options) or 0
    except OSError as error:
        cause = f"{error.filename}: {error.strerror}" if error.filename else str(error)
    except ValueError as error:
        cause = str(error)
    except MemoryError:
        cause = "out of memory"
    except KeyboardInterrupt:
        return 130
    print(f"spritecore {options.command}: {cause}", file=sys.stderr)
    return 1
