"""Violations as a standard `sh:ValidationReport`."""

from collections.abc import Iterator, Sequence

from ..values import iris
from ..values.iris import SH
from ..values.paths import PropertyPath, as_turtle
from ..values.terms import Literal, Term
from .sparql import to_oxigraph
from .violations import ShapeResult, Violation

_COMPONENTS = {
    "min-count": "MinCount",
    "max-count": "MaxCount",
    "inverse-functional": "MaxCount",
    "has-value": "HasValue",
    "class": "Class",
    "dangling-reference": "Class",
    "domain": "Class",
    "datatype": "Datatype",
    "pattern": "Pattern",
    "language": "LanguageIn",
    "one-of": "In",
    "disjoint": "Not",
    "disjoint-properties": "Disjoint",
}


def validation_report(violations: Sequence[Violation]) -> str:
    """The report in Turtle. As SHACL has it, a graph with any result does not conform."""
    results = (" ;\n        ".join(_statements(violation)) for violation in violations)
    lines = ["[] a sh:ValidationReport", f"sh:conforms {'false' if violations else 'true'}"]
    lines += [f"sh:result [\n        {result}\n    ]" for result in results]
    return f"@prefix sh: <{SH}> .\n\n" + " ;\n    ".join(lines) + " .\n"


def _statements(violation: Violation) -> Iterator[str]:
    result = violation.result or _as_result(violation)
    lowered = violation.severity == "warning" and result.severity == SH + "Violation"
    yield "a sh:ValidationResult"
    yield f"sh:focusNode {_term(result.focus)}"
    if result.path:
        yield f"sh:resultPath {as_turtle(result.path, _term)}"
    if result.value is not None:
        yield f"sh:value {_term(result.value)}"
    yield f"sh:resultSeverity {_term(SH + 'Warning' if lowered else result.severity)}"
    yield f"sh:sourceConstraintComponent {_term(result.component)}"
    yield f"sh:sourceShape {_term(result.shape) if result.shape else '[]'}"
    if result.constraint:
        yield f"sh:sourceConstraint {_term(result.constraint)}"
    for message in result.messages or [Literal(violation.message)]:
        yield f"sh:resultMessage {_term(message)}"


def _as_result(violation: Violation) -> ShapeResult:
    """A violation of an axiom, which names the nearest of SHACL's components or one of its own."""
    path: PropertyPath | None = violation.path
    if violation.path is None or not iris.is_iri(iris.property_of(violation.path)):
        path = None
    elif iris.is_inverse(violation.path):
        path = "^", (iris.property_of(violation.path),)
    word = _COMPONENTS.get(violation.code)
    component = (
        f"{SH}{word}ConstraintComponent" if word else f"urn:ontoc:component:{violation.code}"
    )
    focus: Term = violation.entity if iris.is_node(violation.entity) else Literal(violation.entity)
    value = violation.value
    term = value if value is None or iris.is_node(value) else Literal(value)
    return ShapeResult(focus, path, term, component, "", "", SH + "Violation", (), 0)


def _term(term: Term) -> str:
    if isinstance(term, str) and term.startswith(SH) and term.removeprefix(SH).isalpha():
        return "sh:" + term.removeprefix(SH)
    return str(to_oxigraph(term))
