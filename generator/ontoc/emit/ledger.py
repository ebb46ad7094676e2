"""`ledger.json`: each axiom, and which outputs enforce it or why none does."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Literal as Constant
from typing import NotRequired, TypeAlias, TypedDict, cast, get_args

import orjson

from ..model.resolve import Model
from ..model.sight import sight_of
from ..runtime.checking.violations import Violation
from ..runtime.values import iris
from ..schema import expressions as ex
from ..schema.shapes import Shape
from ..schema.terms import Axiom, Constraint
from .languages.data import json_lines
from .schemas.entities import EntitySchemas
from .schemas.values import ValueSchemas
from .shapes.document import Shapes

FORMAT = 1
OUTPUTS = ("checkers", "model", "json_schema", "tool_schema", "shacl")

Extent: TypeAlias = Constant["full", "partial", "none"]
Status: TypeAlias = Constant["enforced", "warning", "inference", "advisory", "declined", "excluded"]

_WHY_NOT = {
    "model": "it needs more of the graph than one entity",
    "json_schema": "it needs more than one entity, or a comparison that no keyword makes",
    "tool_schema": "it needs more than one argument shows",
    "shacl": "it rests on inference or on a comparison that SHACL cannot express",
}
_ONLY_WARNS = "it only warns, and that output could only refuse"


class Entry(TypedDict):
    id: str
    axiom: str
    about: list[str]
    status: Status
    outputs: NotRequired[dict[str, Extent]]
    limits: NotRequired[dict[str, str]]
    """Why each output that falls short does."""
    reason: NotRequired[str]
    note: NotRequired[str]


class Ledger(TypedDict):
    format: int
    name: str
    version: str
    summary: dict[str, int]
    empty_classes: dict[str, str]
    known_violations: list[dict[str, str | None]]
    axioms: list[Entry]


def ledger_file(ledger: Ledger) -> bytes:
    head = {key: value for key, value in ledger.items() if key != "axioms"}
    return json_lines(head, "axioms", ledger["axioms"])


def read_ledger(file: bytes) -> Ledger:
    return cast("Ledger", orjson.loads(file))


class LedgerWriter:
    def __init__(self, model: Model, shapes: Shapes) -> None:
        self._model = model
        self._entities = EntitySchemas(model, ValueSchemas(model, portable=False))
        self._shapes = shapes

    def ledger(self, known: list[Violation], rules: Iterable[Entry] = ()) -> Ledger:
        model = self._model
        constraints: defaultdict[str, list[Constraint]] = defaultdict(list)
        for constraint in model.logic.constraints:
            constraints[constraint.axiom].append(constraint)
        axioms = sorted(model.logic.axioms.items(), key=lambda item: item[1].text)
        entries = [
            self._entry(number, axiom, constraints.get(number, [])) for number, axiom in axioms
        ]
        entries += rules
        statuses = Counter(entry["status"] for entry in entries)
        full = Counter(
            o
            for entry in entries
            for o, extent in entry.get("outputs", {}).items()
            if extent == "full"
        )
        summary = {
            "classes": len(model.classes),
            "properties": len(model.properties),
            "individuals": len(model.schema.individuals),
            "axioms": len(entries),
            **{status: statuses[status] for status in get_args(Status)},
            **{f"full_in_{output}": full[output] for output in OUTPUTS},
        }
        return Ledger(
            format=FORMAT,
            name=model.schema.name,
            version=model.schema.version,
            summary=summary,
            empty_classes=dict(model.empty),
            known_violations=[violation.to_json() for violation in known],
            axioms=entries,
        )

    def _entry(self, number: str, axiom: Axiom, constraints: list[Constraint]) -> Entry:
        entry = Entry(id=number, axiom=axiom.text, about=list(axiom.about), status="inference")
        if axiom.excluded:
            entry["status"], entry["reason"] = "excluded", "The overlay excludes it."
        elif axiom.declined:
            entry["status"], entry["reason"] = "declined", axiom.declined
        elif constraints:
            warns = all(each.severity == "warning" for each in constraints)
            each = [self._extents(constraint) for constraint in constraints]
            extents = {output: _combined([one[output] for one in each]) for output in OUTPUTS}
            if number in self._model.logic.of_shapes:
                shapes = (c.check for c in constraints if isinstance(c.check, Shape))
                left_out = any(map(self._model.logic.rests_on_rules, shapes))
                extents["shacl"] = "none" if left_out else "full"
            entry["status"], entry["outputs"] = "warning" if warns else "enforced", extents
            if short := [output for output in OUTPUTS if extents[output] != "full"]:
                entry["limits"] = {
                    output: _ONLY_WARNS if warns else _WHY_NOT[output] for output in short
                }
        if axiom.note:
            entry["note"] = axiom.note
        return entry

    def _extents(self, constraint: Constraint) -> dict[str, Extent]:
        extents: dict[str, Extent] = {**dict.fromkeys(OUTPUTS, "none"), "checkers": "full"}
        if constraint.severity == "warning":
            return extents
        sight = sight_of(constraint, self._model.logic)
        if shape := self._shapes.of.get(constraint):
            extents["shacl"] = _extent(shape.exact, bool(shape.statements))
        if sight.refutes:
            entities, known = self._entities, frozenset[str]()
            on, check = (
                entities.of(constraint.on, known, wide=False),
                entities.of(constraint.check, known),
            )
            extents["model"] = _extent(sight.decides, True)
            sees = on.schema is not False and check.schema is not True
            extents["json_schema"] = _extent(sight.decides and on.exact and check.exact, sees)
            extents["tool_schema"] = self._in_tools(constraint, extents["json_schema"])
        return extents

    def _in_tools(self, constraint: Constraint, in_schema: Extent) -> Extent:
        """A tool's schema has the keywords of each field, one class, and no other key."""
        on, check = constraint.on, constraint.check
        if not isinstance(on, ex.IsA) and not ex.subjects_of(on):
            return "none"
        if isinstance(check, ex.Only | ex.AtLeast | ex.AtMost) and not iris.is_inverse(check.path):
            several = len(self._model.logic.forward_subs(check.path)) > 1
            if several and not isinstance(check, ex.Only):
                return "none" if isinstance(check, ex.AtLeast) else "partial"
            return in_schema
        hosted = (
            ex.subjects_of(on) and self._model.logic.classes.hosts(check)
            if isinstance(check, ex.Expression)
            else None
        )
        one_class = isinstance(check, ex.Not) and isinstance(check.part, ex.IsA)
        return in_schema if hosted or one_class or isinstance(check, ex.OneOf) else "none"


def _extent(exact: bool, sees: bool) -> Extent:
    return "full" if exact else "partial" if sees else "none"


def _combined(extents: list[Extent]) -> Extent:
    return extents[0] if len(set(extents)) == 1 else "partial"
