"""Reading one state of a graph: documents, instances, filters and walks."""

import json
import math
import operator
from collections.abc import Callable, Iterable, Iterator, Sequence
from decimal import Decimal
from fractions import Fraction
from functools import cache, cached_property
from typing import Any, NamedTuple, NoReturn, TypeAlias
from typing import Literal as Constant

from ..checking.checker import Checker
from ..checking.violations import Refused, Violation
from ..documents.reading import as_document
from ..documents.writing import DocumentWriter
from ..errors import suggestion
from ..hierarchy import reachable
from ..values import iris
from ..values.datatypes import BUILTINS
from ..values.forms import Json, is_document
from ..values.refs import Ref
from ..values.terms import ILL_FORMED, Literal, Term
from ..vocabulary import vocabulary
from .states import Joined, in_order, triples_about

Comparison: TypeAlias = Constant["=", "!=", "<", "<=", ">", ">=", "contains", "exists"]

_ORDERINGS: dict[str, Callable[[Any, Any], bool]] = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
NAMING = ("label", "preflabel", "name", "title")


class Filter(NamedTuple):
    """Some value of the path compares so. For `!=`, none is equal."""

    path: str
    comparison: Comparison
    value: Term | None


def fault(
    code: str,
    entity: str,
    message: str,
    hint: str,
    *,
    path: str | None = None,
    value: str | None = None,
) -> Violation:
    """A violation of the graph's own rules, as opposed to the ontology's."""
    return Violation(code, "error", entity, path, value, message, hint, "the graph")


def clipped(violation: Violation) -> Json:
    """A violation as JSON, short of the rest of a very long value."""
    return {field: text and text[:1_000] for field, text in violation.to_json().items()}


def refuse(violation: Violation) -> NoReturn:
    raise Refused([violation])


def not_found(node: str) -> Violation:
    return fault("not-found", node, "there is no such entity", "create it, or correct the id")


def class_named(name: str) -> str:
    """The IRI of a class of the ontology, given by name, CURIE or IRI."""
    terms = vocabulary()
    if (iri := terms.class_iri(name)) and iri in terms.classes:
        return iri
    hint = suggestion(name, terms.class_named) or "use the name of a class"
    message = f"the ontology has no class {name}"
    refuse(fault("unknown-class", "", message, hint, path=iris.TYPE, value=name))


def property_named(name: str) -> str:
    """The IRI of a property, given by key, tool argument, CURIE or IRI."""
    terms = vocabulary()
    iri = terms.property_iri(terms.tables["argument_keys"].get(name, name)) or ""
    if iri in terms.properties or (iri != iris.TYPE and "://" in iri):
        return iri
    hint = suggestion(name, terms.property_keyed) or "use the name of a property"
    refuse(fault("unknown-field", "", f"there is no field {name}", hint, path=name))


def is_inlined(path: str) -> bool:
    entry = vocabulary().properties.get(path)
    return entry is not None and "inlined" in entry


def term_for(path: str, value: object) -> Term:
    """The term that a JSON or Python value stands for, as a value of the path."""
    terms = vocabulary()
    form = terms.form(iris.property_of(path))
    if (document := as_document(value)) is not None:
        return terms.expand(str(document.get("id") or ""))
    is_reference = issubclass(type(value), Ref) or form.only_references or iris.is_inverse(path)
    if is_reference and isinstance(value, str):
        return terms.expand(value)
    try:
        return form.read(dict(value) if is_document(value) else value, terms.expand)
    except ValueError as error:
        refuse(fault("shape", "", str(error), "give one plain value", path=path))


def why_incomparable(term: Term, path: str) -> tuple[str, str] | None:
    """The message and the hint for a value of another kind than a path's: none would match."""
    terms = vocabulary()
    form = terms.form(iris.property_of(path))
    samples = [Literal(BUILTINS[iri].example, iri) for iri in form.datatypes if iri in BUILTINS]
    if isinstance(term, str) or not samples or form.allows(term):
        return None
    if scale(term) in map(scale, samples):
        return None
    message = f"{term.lexical!r:.200} is no {terms.compact(samples[0].datatype)}"
    return message, f"write it like {json.dumps(form.write(samples[0]))}"


@cache
def subclasses(iri: str) -> list[str]:
    """The class and all below it."""
    return reachable([iri], lambda each: vocabulary().children.get(each, ()))


@cache
def candidate_classes(iri: str) -> list[str]:
    """The classes that an instance may state, since a definition can lead on from them."""
    definitions = vocabulary().tables["definitions"].items()

    def sources(each: str) -> list[str]:
        triggers = [trigger for trigger, gains in definitions if any(g == each for g, _ in gains)]
        return [*vocabulary().children.get(each, ()), *triggers]

    return reachable([iri], sources) if "gained" in vocabulary().classes[iri] else subclasses(iri)


class View:
    """Good until the state that it reads changes."""

    def __init__(self, facts: Joined) -> None:
        self.facts = facts

    @cached_property
    def inferred(self) -> Checker:
        return self.facts.checker()

    def find(self, name: str) -> str:
        """The entity that an id names, perhaps an id from before a merge."""
        node = self.facts.aliases.resolve(vocabulary().expand(str.__str__(name)))
        if not self.facts.outgoing(node):
            refuse(not_found(node))
        return node

    def document(self, node: str, first_class: str | None = None) -> dict[str, Json]:
        """The stated facts of an entity, and of those that nest in it."""
        terms, outgoing = vocabulary(), self.facts.outgoing
        if terms.has_documents:
            from ..trees.graphs import document_at

            value = tree.value if (tree := document_at(outgoing, node)) is not None else {}
            return value if isinstance(value, dict) else {"root": value}

        def nested(each: str) -> Iterator[str]:
            for path, values in outgoing(each).items():
                inlined = is_inlined(path)
                yield from (v for v in values if isinstance(v, str) and (inlined or v[:2] == "_:"))

        triples = (
            t for each in reachable([node], nested) for t in triples_about(each, outgoing(each))
        )
        writer = DocumentWriter(terms, (t for t in triples if t[1] != iris.SAME_AS))
        return {"id": node, **writer.document(node, first_class)}

    def label(self, node: str) -> str | None:
        for path, values in self.facts.outgoing(node).items():
            if iris.split(path)[1].lower() in NAMING and isinstance(values[0], Literal):
                return values[0].lexical[:200]
        return None

    def instances(
        self, iri: str | None, filters: Sequence[Filter] = (), after: str = ""
    ) -> Iterator[str]:
        """The entities of a class, or all, that pass the filters, in the order of their ids."""
        facts = self.facts
        equal = next((f for f in filters if f.comparison == "=" and f.value is not None), None)
        nodes: Iterable[str]
        if equal and equal.value is not None:
            found = self.inferred.values(facts.aliases.term(equal.value), iris.inverse(equal.path))
            nodes = sorted(node for node in found if isinstance(node, str) and node > after)
        else:
            classes = candidate_classes(iri) if iri else [iris.THING]
            stating = [None] if iris.THING in classes else classes
            # The facts of a joined entity may all be stated under its other names.
            joined = sorted(node for node in facts.aliases.groups if node > after)
            nodes = in_order([joined, *(facts.stated.instances(c, after) for c in stating)])
        for node in nodes:
            if (
                facts.aliases.resolve(node) == node
                and (self.inferred.is_a(node, iri) if iri else iris.TYPE in facts.outgoing(node))
                and all(self._passes(node, each) for each in filters)
            ):
                yield node

    def _passes(self, node: str, wanted: Filter) -> bool:
        values, other = self.inferred.values(node, wanted.path), wanted.value
        if wanted.comparison == "exists" or other is None:
            return bool(values) != (other == Literal("false", iris.BOOLEAN))
        if wanted.comparison in ("=", "!="):
            return (self.facts.aliases.term(other) in values) == (wanted.comparison == "=")
        literals = [value for value in values if isinstance(value, Literal)]
        if not isinstance(other, Literal):
            return False
        if wanted.comparison == "contains":
            return any(other.lexical.casefold() in each.lexical.casefold() for each in literals)
        holds = _ORDERINGS[wanted.comparison]
        return any(scale(v) == scale(other) and holds(v.value, other.value) for v in literals)

    def walk(self, start: str, paths: Sequence[str], depth: int) -> Iterator[tuple[str, int]]:
        """The entities within some steps of one, nearest first. No paths means all stated links."""
        seen, level = {start}, [start]
        for distance in range(1, depth + 1):
            found = (other for node in level for other in self._neighbours(node, paths))
            following: list[str] = []
            for node in found:
                if isinstance(node, str) and node not in seen:
                    seen.add(node)
                    following.append(node)
                    yield node, distance
            if not (level := following):
                return

    def _neighbours(self, node: str, paths: Sequence[str]) -> Iterator[Term]:
        stated = (*self.facts.outgoing(node), *map(iris.inverse, self.facts.referring(node)))
        for path in paths or (each for each in stated if iris.property_of(each) != iris.TYPE):
            yield from self.inferred.values(node, path)


def scale(literal: Literal) -> str:
    """Literals on one scale can be ordered."""
    value = literal.value
    if isinstance(value, int | float | Decimal | Fraction) and not isinstance(value, bool):
        return ILL_FORMED if isinstance(value, float) and math.isnan(value) else "number"
    return literal.space
