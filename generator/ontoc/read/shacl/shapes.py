"""Shapes from their RDF form. An ill-formed one is an error."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import cast, get_args

from ...runtime.errors import refusal, suggestion
from ...runtime.hierarchy import components, reachable
from ...runtime.values import iris
from ...runtime.values.facets import matcher, with_flags
from ...runtime.values.iris import SH
from ...runtime.values.paths import SHACL_WORDS, PropertyPath
from ...runtime.values.terms import Literal, Term, as_integer, spelling
from ...schema.facets import Unreadable
from ...schema.shapes import VIOLATION, Component, OfValue, OfValues, Query, Shape
from ...schema.terms import digest
from ..owl.graph import OntologyGraph
from .queries import Declined, QueryReader

MAX_DEPTH = 32
BLANK_SHAPE = "urn:ontoc:shape:"

_NAMES = frozenset((*get_args(OfValue), *get_args(OfValues)))
_NODE_KINDS = (
    "IRI",
    "BlankNode",
    "Literal",
    "BlankNodeOrIRI",
    "BlankNodeOrLiteral",
    "IRIOrLiteral",
)
_ONCE = (
    "datatype",
    "nodeKind",
    "in",
    "languageIn",
    "minCount",
    "maxCount",
    "minLength",
    "maxLength",
)
_AGAINST = ("not", "xone", "qualifiedMaxCount")
"""Under these, that a node fits a shape can be its fault."""
_NEED_A_PATH = ("minCount", "maxCount", "uniqueLang", "lessThan", "lessThanOrEquals")
_OTHER_WORDS = frozenset(
    (
        *(
            "path",
            "flags",
            "ignoredProperties",
            "qualifiedValueShape",
            "qualifiedValueShapesDisjoint",
        ),
        *("targetClass", "targetNode", "targetSubjectsOf", "targetObjectsOf", "target", "sparql"),
        *("severity", "message", "deactivated", "name", "description", "order", "group"),
        *("defaultValue", "rule", "declare", "prefixes", "optional", "shapesGraph", "nodeShape"),
        *("parameter", "labelTemplate", "validator", "nodeValidator", "propertyValidator"),
        *("select", "ask", "construct", "returnType", "js", "suggestedShapesGraph", "shape"),
    )
)


class ShapeReader:
    """`individual` names a blank node that is a parameter. `declined` collects what is left out.

    The shapes in `weakened` accept more than they should, so none may count against a node.
    """

    def __init__(
        self, graph: OntologyGraph, individual: Callable[[str], str], weakened: frozenset[str]
    ) -> None:
        self._weakened = weakened
        self._graph = graph
        self._individual = individual
        self.queries = QueryReader(graph)
        self.declined: list[tuple[str, str]] = []
        self._read: dict[str, Shape] = {}
        self._holders: dict[Term, list[str]] = {}
        for holder, shape in graph.pairs(SH + "property"):
            self._holders.setdefault(shape, []).append(holder)
        self._cyclic: dict[str, str] = {}
        self._within = ""
        self.referred: list[str] = []
        """The shapes that others have referred to by name."""
        self.negated: set[Term] = set()

    def name(self, node: str) -> str:
        """What others call a shape. A blank one has a name only if it leads back to itself."""
        return self._cyclic.get(node, "" if iris.is_blank(node) else node)

    def find_cycles(self, roots: Sequence[str]) -> None:
        def blank_parts(node: str) -> list[str]:
            return [each for each in self._parts(node) if iris.is_blank(each)]

        for group in components(reachable(roots, self._parts), blank_parts):
            if len(group) > 1 or group[0] in blank_parts(group[0]):
                self._cyclic |= {n: BLANK_SHAPE + digest(self._individual(n), 8) for n in group}

    def weakened(self) -> frozenset[str]:
        """The shapes of which a part was declined, and all that rest on those."""
        holders: dict[str, list[str]] = {}
        for node in self._read if self.declined else ():
            for part in self._parts(node):
                holders.setdefault(part, []).append(node)
        return frozenset(
            reachable((node for node, _ in self.declined), lambda n: holders.get(n, ()))
        )

    def _parts(self, node: str) -> list[str]:
        facts, parts = self._graph.nodes.get(node, {}), list[Term]()
        for name in ("property", "node", "not", "qualifiedValueShape"):
            parts += facts.get(SH + name, ())
        for name in ("and", "or", "xone"):
            for head in facts.get(SH + name, ()):
                try:
                    parts += self._graph.members(head)
                except Unreadable:
                    continue  # Reading the shape reports it.
        return [part for part in parts if isinstance(part, str)]

    def read(self, node: str) -> Shape:
        """A shape with a name or a target. It raises `InputError`, which names the shape."""
        self._within = f"the shape <{node}>" if not iris.is_blank(node) else "a blank shape"
        return self._shape(node, 0)

    def _shape(self, node: str, depth: int) -> Shape:
        if node in self._read:
            return self._read[node]
        if depth > MAX_DEPTH:
            raise refusal("too-deep", self._within, f"shapes nest more than {MAX_DEPTH} deep")
        graph, path = self._graph, None
        try:
            if graph.values(node, SH + "path"):
                path = self._path(graph.one(node, SH + "path"), 0)
            off = self._is_true(node, "deactivated")
            found = () if off else tuple(self._components(node, path, depth))
            severity = (
                graph.one(node, SH + "severity")
                if graph.values(node, SH + "severity")
                else VIOLATION
            )
            shape = Shape(
                self.name(node),
                path,
                found,
                _iri(severity, "severity"),
                self.queries.messages(node),
            )
        except Unreadable as reason:
            place = self._within + (f", at <{path}>" if isinstance(path, str) else "")
            fix = f"repair it, or state `<{node}> sh:deactivated true` in a further source"
            raise refusal(
                "ill-formed-shape", place, str(reason), "" if iris.is_blank(node) else fix
            ) from None
        self._read[node] = shape
        return shape

    def _is_true(self, node: str, name: str) -> bool:
        flags = self._graph.values(node, SH + name)
        if any(not isinstance(flag, Literal) or flag.space != iris.BOOLEAN for flag in flags):
            raise Unreadable(f"sh:{name} takes true or false")
        return any(spelling(flag)[1] == "true" for flag in flags)

    def _path(self, term: Term, depth: int) -> PropertyPath:
        graph = self._graph
        if not isinstance(term, str) or depth > MAX_DEPTH:
            raise Unreadable("its path is a literal, holds itself, or nests too deeply")
        if not iris.is_blank(term):
            return _iri(term, "path")
        operators = ["/"] if graph.values(term, iris.FIRST) else []
        operators += [each for each, word in SHACL_WORDS.items() if graph.values(term, SH + word)]
        if not operators:
            raise Unreadable("its path is a blank node that describes no path")
        operator = operators[0]
        operand = term if operator == "/" else graph.one(term, SH + SHACL_WORDS[operator])
        operands = graph.members(operand) if operator in "/|" else [operand]
        if not operands:
            raise Unreadable("its path has no alternative")
        return operator, tuple(self._path(each, depth + 1) for each in operands)

    def _components(
        self, node: str, path: "PropertyPath | None", depth: int
    ) -> Iterator[Component | Query]:
        facts = self._graph.nodes.get(node, {})
        for predicate in sorted(facts):
            name = predicate.removeprefix(SH)
            if name == predicate or name in _OTHER_WORDS:
                continue
            if name not in _NAMES:
                hint = suggestion(name, (*_NAMES, *_OTHER_WORDS))
                if hint:
                    raise Unreadable(f"SHACL has no sh:{name}: {hint}")
                self.declined.append((node, f"sh:{name} is not a part of SHACL Core."))
                continue
            if name in _ONCE and len(facts[predicate]) > 1:
                raise Unreadable(f"it has several sh:{name}, and may have one")
            if name in _NEED_A_PATH and path is None:
                raise Unreadable(f"it has sh:{name} and no sh:path")
            made: list[Component] = []
            for value in facts[predicate]:
                try:
                    made += self._component(cast("OfValue | OfValues", name), value, node, depth)
                except Declined as reason:
                    self.declined.append((node, str(reason)))
            yield from sorted(made, key=repr) if len(made) > 1 else made
        try:
            yield from self.queries.constraints(node, path)
        except Declined as reason:
            self.declined.append((node, str(reason)))

    def _component(
        self, name: OfValue | OfValues, value: Term, node: str, depth: int
    ) -> list[Component]:
        graph = self._graph

        def shapes(*terms: Term, against: bool = name in _AGAINST) -> tuple[Shape | str, ...]:
            self.negated.update(terms if against else ())
            if against and not self._weakened.isdisjoint(terms):
                raise Declined(f"Its sh:{name} rests on a shape that is not enforced in full.")
            return tuple(self._reference(term, name, depth + 1) for term in terms)

        match name:
            case "class" | "datatype" | "equals" | "disjoint" | "lessThan" | "lessThanOrEquals":
                return [Component(name, (_iri(value, name),))]
            case "nodeKind":
                if value not in [SH + kind for kind in _NODE_KINDS]:
                    raise Unreadable(f"sh:nodeKind takes one of sh:{', sh:'.join(_NODE_KINDS)}")
                return [Component(name, (value,))]
            case "minInclusive" | "minExclusive" | "maxInclusive" | "maxExclusive":
                return [Component(name, (_literal(value, name),))]
            case "minCount" | "maxCount" | "minLength" | "maxLength":
                return [Component(name, (_count(value, name),))]
            case "pattern":
                flags = [_literal(each, "flags") for each in graph.values(node, SH + "flags")[:1]]
                _check_pattern(_literal(value, name).lexical, flags[0].lexical if flags else "")
                return [Component(name, (value, *flags))]
            case "languageIn":
                return [
                    Component(name, tuple(_literal(each, name) for each in self._members(value)))
                ]
            case "in" | "hasValue":
                terms = self._members(value) if name == "in" else [value]
                named = (
                    self._individual(t) if isinstance(t, str) and iris.is_blank(t) else t
                    for t in terms
                )
                return [Component(name, tuple(named))]
            case "uniqueLang":
                return [Component(name)] * self._is_true(node, name)
            case "not" | "node" | "property":
                if (
                    name == "property"
                    and isinstance(value, str)
                    and graph.nodes.get(value)
                    and not graph.values(value, SH + "path")
                    and not self._is_true(value, "deactivated")
                ):
                    raise Unreadable("one of its sh:property has no sh:path")
                return [Component(name, (), shapes(value))]
            case "and" | "or" | "xone":
                return [Component(name, (), shapes(*self._members(value)))]
            case "qualifiedMinCount" | "qualifiedMaxCount":
                own = graph.values(node, SH + "qualifiedValueShape")
                return [
                    Component(
                        name,
                        (_count(value, name),),
                        (
                            *shapes(each),
                            *sorted(shapes(*self._siblings(node, each), against=True), key=repr),
                        ),
                    )
                    for each in own
                ]
            case "closed":
                return [Component(name, self._allowed(node))] * self._is_true(node, name)

    def _members(self, head: Term) -> list[Term]:
        if head != iris.NIL and self._graph.may_be_missing(head):
            raise Declined(f"Its list <{head}> is not described, and an import is missing.")
        return self._graph.members(head)

    def _reference(self, term: Term, parameter: str, depth: int) -> Shape | str:
        if not isinstance(term, str):
            raise Unreadable(
                f"sh:{parameter} takes a shape, and not the literal {term.lexical!r:.40}"
            )
        if self._graph.may_be_missing(term):
            self.declined.append((term, "The shape is not described, and an import is missing."))
        name = self.name(term)
        # A property shape is spelt out even if it has a name, so that a class shows its fields.
        if not name or (parameter == "property" and not self._parts(term)):
            return self._shape(term, depth)
        self.referred.append(term)
        return name

    def _siblings(self, node: str, own: Term) -> list[Term]:
        if not self._is_true(node, "qualifiedValueShapesDisjoint"):
            return []
        graph = self._graph
        properties = (
            each
            for holder in self._holders.get(node, ())
            for each in graph.values(holder, SH + "property")
        )
        shapes = (
            shape
            for each in properties
            for shape in graph.values(str(each), SH + "qualifiedValueShape")
        )
        return [shape for shape in dict.fromkeys(shapes) if shape != own]

    def _allowed(self, node: str) -> tuple[str, ...]:
        graph = self._graph
        ignored = [
            each
            for head in graph.values(node, SH + "ignoredProperties")
            for each in self._members(head)
        ]
        paths = [
            path
            for each in graph.values(node, SH + "property")
            for path in graph.values(str(each), SH + "path")
        ]
        return tuple(
            sorted(
                {each for each in (*ignored, *paths) if isinstance(each, str) and iris.is_iri(each)}
            )
        )


def _iri(term: Term, name: str) -> str:
    if not isinstance(term, str) or not iris.is_iri(term):
        raise Unreadable(f"sh:{name} takes an IRI")
    return term


def _literal(term: Term, name: str) -> Literal:
    if not isinstance(term, Literal):
        raise Unreadable(f"sh:{name} takes a literal")
    return term


def _count(term: Term, name: str) -> Literal:
    number = as_integer(term)
    if number is None or not 0 <= number < 10**18:
        raise Unreadable(f"sh:{name} takes a whole number from 0 up, with no quotes")
    return Literal(str(number), iris.INTEGER)


def _check_pattern(regex: str, flags: str) -> None:
    from pydantic_core import SchemaError

    if set(flags) - set("smixq"):
        raise Unreadable(f"sh:flags takes some of s, m, i, x and q, and not {flags!r:.20}")
    try:
        matcher(with_flags(regex, flags))
    except SchemaError as error:
        # A look-around or a back-reference is legal, but could hang a validator.
        if re.search(r"\(\?<?[=!]|\\[1-9iIcC]|\\p\{Is", regex) or "size limit" in str(error):
            raise Declined(f"No linear-time engine runs the pattern {regex:.60}.") from None
        cause = str(error).strip().rpartition("\n")[2].removeprefix("error: ")
        raise Unreadable(f"the pattern {regex:.60} is malformed: {cause}") from None
