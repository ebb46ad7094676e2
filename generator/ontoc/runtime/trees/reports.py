"""What the generated checks report to, and how its faults are put into words."""

from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple, TypeAlias

from ..checking.violations import Severity, Violation
from ..errors import nearest, refusal
from ..values.forms import Json
from .values import text_of

Place: TypeAlias = "tuple[Place, str | int] | None"
"""The place of a value's parent with its own key or position, or `None` for the top."""
Check: TypeAlias = "Callable[[Json, Place, Report], None]"
_Tried: TypeAlias = "dict[tuple[Check, int], tuple[Json, int | None]]"

_MAX_CHOICES = 12
_MAX_SUGGESTIONS = 200
"""After this many faults in one document, no near miss is looked for."""


def steps(at: Place) -> list[str | int]:
    return [*steps(at[0]), at[1]] if at else []


def pointer(at: Place) -> str:
    return "".join("/" + str(step).replace("~", "~0").replace("/", "~1") for step in steps(at))


class Fault(NamedTuple):
    code: str
    at: Place
    value: Json
    expected: str
    source: str
    choices: Collection[str]
    severity: Severity = "error"


class _Failed(Exception):
    """Ends a trial. Its argument says how near the value came to passing."""


class Report:
    """Gathers the faults of one document. What goes to `lenient` only warns."""

    def __init__(self) -> None:
        self.faults: list[Fault] = []
        self._tried: _Tried = {}

    @property
    def lenient(self) -> "Report":
        return _Lenient(self.faults, self._tried)

    def fail(
        self,
        code: str,
        at: Place,
        value: Json,
        expected: str,
        source: str,
        choices: Collection[str] = (),
    ) -> None:
        """Record a fault. `expected` says in words what the source asks for."""
        self.faults.append(Fault(code, at, value, expected, source, choices))

    def passes(self, check: Check, value: Json) -> bool:
        return self._nearness(check, value) is None

    def some(
        self, options: Sequence[Check], value: Json, at: Place, what: str, source: str
    ) -> None:
        """At least one option must pass. `what` names them."""
        for option in options:
            if self._nearness(option, value) is None:
                return
        self._explain(options, value, at, what, source)

    def one(self, options: Sequence[Check], value: Json, at: Place, what: str, source: str) -> None:
        """Exactly one option must pass."""
        passed: list[int] = []
        for number, option in enumerate(options, start=1):
            if self._nearness(option, value) is None:
                passed.append(number)
        if len(passed) > 1:
            self.fail("ambiguous", at, value, " and ".join(map(str, passed)), source)
        elif not passed:
            self._explain(options, value, at, what, source)

    def _explain(
        self, options: Sequence[Check], value: Json, at: Place, what: str, source: str
    ) -> None:
        """Report the faults under the option that was most likely meant, if one stands out."""
        nearness = [self._nearness(option, value) or 0 for option in options]
        best = max(nearness)
        if best > 0 and (nearness.count(best) == 1 or best > 1):
            options[nearness.index(best)](value, at, self)
        else:
            self.fail("logic", at, value, what, source)

    def _nearness(self, check: Check, value: Json) -> int | None:
        # Without this memory, options that nest would each try all below them again.
        known = self._tried.get((check, id(value)))
        if known:
            return known[1]
        nearness: int | None = None
        try:
            check(value, None, self if type(self) is _Trial else _Trial(self._tried))
        except _Failed as failure:
            nearness = failure.args[0]
        self._tried[check, id(value)] = value, nearness
        return nearness


class _Lenient(Report):
    def __init__(self, faults: list[Fault], tried: _Tried) -> None:
        self.faults, self._tried = faults, tried

    def fail(
        self,
        code: str,
        at: Place,
        value: Json,
        expected: str,
        source: str,
        choices: Collection[str] = (),
    ) -> None:
        self.faults.append(Fault(code, at, value, expected, source, choices, "warning"))


class _Trial(Report):
    """Stops at the first fault, and keeps no warning."""

    def __init__(self, tried: _Tried) -> None:
        self.faults, self._tried = [], tried

    def fail(
        self,
        code: str,
        at: Place,
        value: Json,
        expected: str,
        source: str,
        choices: Collection[str] = (),
    ) -> None:
        depth = len(steps(at))
        if (code, depth) == ("datatype", 0) or (code == "one-of" and depth == len(choices) == 1):
            raise _Failed(0)  # Another kind of value, or another tag: this option was not meant.
        raise _Failed(1 if code in ("missing", "unknown-field") and depth == 1 else depth + 1)


def faults_of(check: Check, value: Json, report: Report | None = None) -> list[Fault]:
    report = report or Report()
    try:
        check(value, None, report)
    except RecursionError:
        raise refusal("too-deep", "", "the document nests too deep to be checked") from None
    return report.faults


def violations_of(faults: Sequence[Fault], entity: str = "") -> list[Violation]:
    """The `path` of each is the JSON pointer to its place."""
    found = (
        _violation(fault, entity, suggests=number < _MAX_SUGGESTIONS)
        for number, fault in enumerate(faults)
    )
    return list(dict.fromkeys(found))


def _violation(fault: Fault, entity: str, *, suggests: bool) -> Violation:
    code, at, value, expected, source, choices, severity = fault
    path, key = pointer(at), str(at[1]) if at else ""
    where = path or "the document"
    scalar = not isinstance(value, dict | list)
    text = (value if isinstance(value, str) else text_of(value)) if scalar else None
    shown = "an object" if isinstance(value, dict) else "an array"
    if scalar:
        shown = text_of(value[:80] + "…" if isinstance(value, str) and value[80:] else value)
    message, hint = f"{where} is {shown}, which is not {expected}", f"give {expected}"
    word = key if code == "unknown-field" else text
    match = nearest(word, choices) if word and suggests else None
    if code == "missing":
        code, text = "min-count", None
        message, hint = f"{where} is missing", f"give {key}{expected and ': ' + expected}"
    elif code == "unknown-field":
        message, hint = f"{where} is not a field here", "remove it"
    elif code == "one-of" and len(choices) > _MAX_CHOICES:
        hint = f"give one of {', '.join(sorted(choices)[:_MAX_CHOICES])}, …"
    elif code == "ambiguous":
        code, message = "logic", f"{where} fits alternatives {expected}, and must fit one alone"
        hint = "remove what belongs to the other"
    elif code == "duplicate-value":
        message, hint = f"{where} repeats {expected}", "remove it, or make it differ"
    elif code == "forbidden-value":
        message, hint = f"{where} must not be {expected}", "remove or change it"
    elif not scalar and code in ("min-count", "max-count"):
        message = f"{where} needs {expected}"
    hint = f"did you mean {match}?" if match else hint
    return Violation(code, severity, entity, path, text and text[:200], message, hint, source)
