"""Diagnostics for input that cannot be used."""

from collections.abc import Iterable
from difflib import get_close_matches
from importlib import import_module
from types import ModuleType
from typing import NamedTuple


class Diagnostic(NamedTuple):
    """One problem: a stable code, its place, its cause and the fix."""

    code: str
    place: str
    cause: str
    fix: str = ""
    severity: str = "error"

    def __str__(self) -> str:
        place = f" {self.place}:" if self.place else ""
        fix = f"\n  help: {self.fix}" if self.fix else ""
        return f"{self.severity}[{self.code}]{place} {self.cause}{fix}"


class InputError(ValueError):
    """The input is unusable, for each of the reasons in `diagnostics`."""

    def __init__(self, *diagnostics: Diagnostic) -> None:
        super().__init__(*diagnostics)
        self.diagnostics = diagnostics

    def __str__(self) -> str:
        return "\n".join(map(str, self.diagnostics))


def refusal(code: str, place: object, cause: str, fix: str = "") -> InputError:
    """An error with a single diagnostic."""
    return InputError(Diagnostic(code, str(place), cause, fix))


def nearest(word: str, candidates: Iterable[str], cutoff: float = 0.6) -> str | None:
    """The candidate that `word` most likely misspells, whatever their letter case."""
    folded = {candidate.casefold(): candidate for candidate in sorted(candidates, reverse=True)}
    matches = get_close_matches(word[:200].casefold(), folded, n=1, cutoff=cutoff)
    return folded[matches[0]] if matches else None


def suggestion(word: str, candidates: Iterable[str]) -> str:
    """A question that offers the nearest candidate, or nothing if none is near."""
    match = nearest(word, candidates)
    return f"did you mean `{match}`?" if match else ""


def require(module: str, extra: str) -> ModuleType:
    """Import a module that belongs to an extra, naming the install command if it is absent."""
    try:
        return import_module(module)
    except ModuleNotFoundError as error:
        raise missing_extra(error.name or module, extra) from None


def missing_extra(module: str, extra: str) -> InputError:
    distribution = __name__.partition(".")[0].replace("_", "-")
    fix = f"run `pip install '{distribution}[{extra}]'`"
    return refusal("missing-extra", "", f"this needs {module}", fix)
