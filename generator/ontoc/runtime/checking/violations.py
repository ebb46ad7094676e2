"""What a checker reports."""

from collections.abc import Collection, Iterable
from typing import TYPE_CHECKING, NamedTuple, TypeAlias
from typing import Literal as Constant

if TYPE_CHECKING:
    from ..values.paths import PropertyPath
    from ..values.terms import Literal, Term

Severity: TypeAlias = Constant["error", "warning"]


class ShapeResult(NamedTuple):
    """A violation of a SHACL shape, in the terms of a validation report."""

    focus: "Term"
    path: "PropertyPath | None"
    value: "Term | None"
    component: str
    shape: str
    constraint: str
    severity: str
    messages: "tuple[Literal, ...]"
    serial: int
    """SHACL counts a result each time that it is reached, so no two are equal."""


class Violation(NamedTuple):
    """One way in which an entity breaks the ontology."""

    code: str
    """The kind of fault, such as `min-count`."""
    severity: Severity
    entity: str
    """The IRI of the entity at fault, or a blank node's label."""
    path: str | None
    """The IRI of the property, after `^` if the constraint is on its inverse."""
    value: str | None
    """The offending IRI, or the text of the offending literal."""
    message: str
    hint: str
    """How to repair it."""
    source: str
    """The axiom that it breaks."""
    result: ShapeResult | None = None

    def __str__(self) -> str:
        place = f" {self.entity}:" if self.entity else ""
        return f"{self.severity}[{self.code}]{place} {self.message}\n  help: {self.hint}"

    def to_json(self) -> dict[str, str | None]:
        return dict(zip(self._fields, self[:-1], strict=False))


class Refused(ValueError):
    """The input breaks the ontology, in each of the ways in `violations`."""

    def __init__(self, violations: Iterable[Violation]) -> None:
        self.violations = list(violations)
        super().__init__(self.violations)

    def __str__(self) -> str:
        return "\n".join(map(str, self.violations))


def errors(violations: Iterable[Violation]) -> list[Violation]:
    """The violations that refuse data, as warnings do not."""
    return [violation for violation in violations if violation.severity == "error"]


def lowered(violations: Iterable[Violation], allow: Collection[str]) -> list[Violation]:
    """The violations, of which those with a code in `allow` only warn."""
    return [v._replace(severity="warning") if v.code in allow else v for v in violations]
