"""Documents to and from triples, with no loss.

An object is a node, named by its identifier if it has one, and each item of an array is a value
of its own. What sets of values cannot hold is in one further literal on each node, its `LAYOUT`:
the order of the keys and, for a key whose value the triples do not give back, a token or a list
of them. A token is a scalar as it was spelt, `{"node": iri}`, `{"at": position}` for an object
with no name, or `{"json": value}`. The triples decide what is there, and the layout only how it
is written, so a graph may be edited.
"""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from decimal import Decimal
from functools import cache
from typing import cast
from urllib.parse import unquote

from ..errors import refusal
from ..values import iris
from ..values.forms import Json
from ..values.natives import MAX_DIGITS, exact_number
from ..values.terms import Literal, Term, Triple, as_integer, spelling
from ..vocabulary import vocabulary
from .checking import class_of
from .fields import ANY, Plan
from .models import (
    DocumentModel,
    ValueModel,
    designated,
    model_for,
    model_named,
    slots_of,
)
from .terms import JSON, KEYS, LAYOUT, POSITION, VALUE, key_iri
from .values import MAX_DEPTH, from_text, identity, plain, text_of

_Model = type[DocumentModel] | None
_Outgoing = Callable[[str], Mapping[str, Sequence[Term]]]


class Tree(Mapping[str, object]):
    """A document with its class. As a mapping, it has the document's own keys."""

    def __init__(self, model: type[DocumentModel], value: Json, node: str = "") -> None:
        self.model, self.value = designated(model, value), value
        key = self.model.identifier_key
        self.node = node or node_named(value.get(key) if key and isinstance(value, dict) else None)
        """Its name in a graph, if it has one."""
        self._members = value if isinstance(value, dict) else {}

    def __getitem__(self, key: str) -> object:
        return self._members[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._members)

    def __len__(self) -> int:
        return len(self._members)


def model_of(iri: str) -> type[DocumentModel]:
    return model_named(vocabulary().class_name(iri))


def as_tree(document: Mapping[str, object], iri: str | None = None) -> Tree:
    """A document as one of a class: by default the one that it names, or else the root."""
    if isinstance(document, Tree):
        return document
    value = plain(document)
    return Tree(model_of(iri or class_of(value, "")), value)


def node_named(name: Json) -> str | None:
    """The IRI that an identifier stands for, if it stands for one."""
    if not isinstance(name, str):
        return None
    terms = vocabulary()
    prefix, colon, local = name.partition(":")
    namespace = terms.documents["prefixes"].get(prefix) if colon and local[:2] != "//" else None
    iri = namespace + local if namespace else name
    return iri if _is_writable(iri) else None


def _is_writable(iri: str) -> bool:
    from .formats import has_format

    return iris.is_iri(iri) and has_format(iri, "iri")


@cache
def _namespaces() -> list[tuple[str, str]]:
    return sorted(vocabulary().documents["prefixes"].items(), key=lambda each: -len(each[1]))


def _identifier(iri: str) -> str:
    short = (f"{p}:{iri[len(start) :]}" for p, start in _namespaces() if iri.startswith(start))
    return next(short, iri)


def _property(key: str) -> str:
    return vocabulary().property_keyed.get(key) or key_iri(key)


def _key(predicate: str) -> str | None:
    if predicate in vocabulary().properties:
        return vocabulary().key(predicate)
    return unquote(predicate[len(KEYS) :]) if predicate.startswith(KEYS) else None


def _plans(model: _Model, plan: Plan) -> Callable[[str], Plan]:
    slots = slots_of(model) if model else {}
    if model and issubclass(model, ValueModel):
        return lambda _: slots["root"].plan
    other = ANY if model else plan.values or ANY
    return lambda key: slots[key].plan if key in slots else other


def _term(value: Json, plan: Plan) -> Term:
    if isinstance(value, str):
        return (plan.link and node_named(value)) or Literal(value)
    if isinstance(value, int):
        return Literal(text_of(value), iris.BOOLEAN if isinstance(value, bool) else iris.INTEGER)
    if isinstance(value, float):
        return Literal(repr(value), iris.DOUBLE)
    if isinstance(value, Decimal) and abs(value.adjusted()) < MAX_DIGITS // 2:
        return Literal(format(value, "f"), iris.DECIMAL)
    return Literal(text_of(value), JSON)


def _value(literal: Literal) -> Json:
    value = literal.value
    if literal.datatype == JSON:
        return _parsed(literal)
    if literal.space == iris.DECIMAL and isinstance(value, Decimal):
        return exact_number(str(value))
    if isinstance(value, int) or (isinstance(value, float) and math.isfinite(value)):
        return value
    return literal.lexical


def _parsed(literal: Literal) -> Json:
    try:
        return from_text(literal.lexical)
    except (ValueError, ArithmeticError, RecursionError):
        return literal.lexical


class TreeWriter:
    """Adds the statements of documents to `triples`. `blank` gives a new label each time."""

    def __init__(self, triples: list[Triple], blank: Callable[[], str]) -> None:
        self._triples = triples
        self._blank = blank
        self._named: dict[str, Json] = {}

    def write(self, tree: Tree) -> str:
        model, value = tree.model, tree.value
        bare = issubclass(model, ValueModel) or not isinstance(value, dict)
        members = {VALUE: value} if bare else cast("dict[str, Json]", value)
        return self._object(members, model, ANY, tree.node, bare=bare)

    def _object(
        self,
        value: dict[str, Json],
        model: _Model,
        plan: Plan,
        node: str | None,
        *,
        bare: bool = False,
    ) -> str:
        if node in self._named and text_of(self._named[node]) == text_of(value):
            return node
        # Two objects that differ under one name must stay two.
        node = node if node and node not in self._named else self._blank()
        self._named[node] = value
        if model:
            self._triples.append((node, iris.TYPE, model.class_iri))
        plan_of = _plans(model, plan)
        layout: list[Json] = []
        for key, given in value.items():
            path, own = VALUE if bare else _property(key), plan_of(key)
            if isinstance(given, list):
                inner = own.items or ANY
                tokens = [self._add(node, path, each, inner, n) for n, each in enumerate(given)]
                layout.append([key, tokens])
            else:
                token = self._add(node, path, given, own, 0, "" if model else key)
                simple = isinstance(given, str | int) and not own.link
                layout.append([key] if simple else [key, token])
        self._triples.append((node, LAYOUT, Literal(text_of(layout), JSON)))
        return node

    def _add(self, node: str, path: str, value: Json, plan: Plan, at: int, name: str = "") -> Json:
        if not isinstance(value, dict):
            self._triples.append((node, path, _term(value, plan)))
            return {"json": value} if isinstance(value, list) else value
        model = model_for(plan, value, name)
        key = model.identifier_key if model else ""
        child = self._object(value, model, plan, node_named(value.get(key, name)) if key else None)
        self._triples.append((node, path, child))
        if not iris.is_blank(child):
            return {"node": child}
        self._triples.append((child, POSITION, Literal(str(at), iris.INTEGER)))
        return {"at": at}


class TreeReader:
    """Gives the document of a node. `covered` gathers the nodes that have gone into one."""

    def __init__(self, outgoing: _Outgoing) -> None:
        self._outgoing = outgoing
        self._open: set[str] = set()
        self._read: dict[str, Json] = {}
        self.covered: set[str] = set()

    def models(self, node: str) -> list[type[DocumentModel]]:
        """The models of a node's classes, the most specific first."""
        terms = vocabulary()
        stated = [str(c) for c in self._outgoing(node).get(iris.TYPE, ()) if c in terms.classes]
        above = {each for iri in stated for each in terms.ancestors((iri,)) - {iri}}
        return [model_of(iri) for iri in sorted(stated) if iri not in above]

    def read(self, node: str, model: type[DocumentModel]) -> Json:
        document = self._object(node, model, ANY)
        bare = VALUE in document and key_iri(VALUE) not in self._outgoing(node)
        return document.get(VALUE) if bare or issubclass(model, ValueModel) else document

    def _object(self, node: str, model: _Model, plan: Plan) -> dict[str, Json]:
        if len(self._open) > MAX_DEPTH:
            raise refusal("too-deep", "", f"nodes nest more than {MAX_DEPTH} levels deep")
        self._open.add(node)
        self.covered.add(node)
        stated, plan_of = self._outgoing(node), _plans(model, plan)
        values = {
            key: terms
            for path, terms in sorted(stated.items())
            if (key := VALUE if path == VALUE else _key(path)) is not None
        }
        document: dict[str, Json] = {}
        if LAYOUT not in stated and model:
            if model.identifier_key and not iris.is_blank(node):
                document[model.identifier_key] = _identifier(node)
            if model.designator_key:
                own = [text for text, name in model.designated.items() if name == model.__name__]
                listed = plan_of(model.designator_key).items
                document[model.designator_key] = [*own[:1]] if listed else "".join(own[:1])
        layout = self._layout(stated)
        for key in dict.fromkeys((*layout, *values)):
            spec, own_plan = layout.get(key), plan_of(key)
            given = spec[0] if spec else None
            plural = isinstance(given, list) if spec is not None else own_plan.items is not None
            tokens = given if isinstance(given, list) else spec or []
            items = self._items(
                values.get(key, ()), tokens, (plural and own_plan.items) or own_plan
            )
            if items or given == []:
                document[key] = items if plural or len(items) > 1 else items[0]
        self._open.remove(node)
        return document

    def _layout(self, stated: Mapping[str, Sequence[Term]]) -> dict[str, list[Json]]:
        literals = [each for each in stated.get(LAYOUT, ()) if isinstance(each, Literal)]
        entries = _parsed(min(literals, key=spelling)) if literals else None
        return {
            entry[0]: entry[1:]
            for entry in (entries if isinstance(entries, list) else ())
            if isinstance(entry, list) and entry and isinstance(entry[0], str)
        }

    def _position(self, term: Term) -> int | None:
        stated = self._outgoing(term).get(POSITION) if isinstance(term, str) else None
        return as_integer(stated[0]) if stated else None

    def _items(self, terms: Sequence[Term], tokens: list[Json], plan: Plan) -> list[Json]:
        present, left = set(terms), set(terms)
        placed = {identity(self._position(term)): term for term in terms if isinstance(term, str)}
        items: list[Json] = []
        for token in tokens:
            term: Term | None
            if isinstance(token, dict) and "json" not in token:
                term = (
                    placed.get(identity(token["at"])) if "at" in token else str(token.get("node"))
                )
                if term in present:
                    items.append(self._nested(str(term), plan))
            else:
                value = token["json"] if isinstance(token, dict) else token
                term = _term(value, plan)
                items += [value] * (term in present)
            left.discard(term or "")
        for term in sorted(left, key=lambda each: (self._position(each) or 0, spelling(each))):
            if isinstance(term, Literal):
                items.append(_value(term))
            elif iris.is_blank(term) or (plan.models and not plan.link and self._outgoing(term)):
                items.append(self._nested(term, plan))
            else:
                items.append(_identifier(term))
        return items

    def _nested(self, node: str, plan: Plan) -> Json:
        if node in self._open:  # No document can hold itself.
            return _identifier(node)
        if node not in self._read:
            expected = map(model_named, plan.models[: len(plan.models) == 1])
            model = next(iter([*self.models(node), *expected]), None)
            self._read[node] = self._object(node, model, plan)
        return self._read[node]


def document_at(outgoing: _Outgoing, node: str) -> Tree | None:
    """The document of a node, if it has a class."""
    reader = TreeReader(outgoing)
    return next((Tree(each, reader.read(node, each), node) for each in reader.models(node)), None)
