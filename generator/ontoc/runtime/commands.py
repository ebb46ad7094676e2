"""What the command lines of the compiler and of every package have in common."""

import json
import re
import sys
from collections.abc import Callable
from typing import TypeVar

import click

from .errors import Diagnostic, InputError

F = TypeVar("F", bound=Callable[..., object])

FINE, VIOLATIONS, UNUSABLE = 0, 1, 2


class Commands(click.Group):
    """A group whose commands answer unusable input with diagnostics and exit status 2."""

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except InputError as error:
            click.echo(printable(str(error)), err=True)
        except BrokenPipeError:
            raise
        except OSError as error:
            place = str(error.filename or "")
            click.echo(Diagnostic("file-system", place, error.strerror or str(error)), err=True)
        sys.exit(UNUSABLE)


def format_option(command: F) -> F:
    choice = click.Choice(["text", "json"])
    return click.option("--format", "style", type=choice, default="text", help="How to report.")(
        command
    )


def echo_json(value: object) -> None:
    click.echo(json.dumps(value, indent=2, ensure_ascii=False).encode())


def printable(text: str) -> str:
    """Text with its control characters spelt out, so that data cannot drive the terminal."""
    return _CONTROLS.sub(lambda char: f"\\x{ord(char[0]):02x}", text)


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
