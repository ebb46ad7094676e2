"""JSON documents of entities, as triples."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import count
from typing import TypeAlias

from ..checking.violations import Violation
from ..errors import nearest, refusal
from ..units.naming import UnitNaming
from ..values import iris
from ..values.forms import (
    DATATYPE,
    LANGUAGE,
    LIST,
    VALUE,
    Document,
    Form,
    is_document,
    listed,
)
from ..values.refs import RdfList, is_ref
from ..values.terms import ILL_FORMED, REMEMBERED, Literal, Term, Triple
from ..vocabulary import Shape, Vocabulary

MAX_NESTING = 64
"""How deep entities may nest in one another."""

_Shapes: TypeAlias = tuple[Shape, ...]
"""Those that an entity's classes give a field."""


@lru_cache(1_024)
def _fields_by_key(terms: Vocabulary, classes: tuple[str, ...]) -> dict[str, tuple[str, _Shapes]]:
    shapes: dict[str, set[Shape]] = {}
    for fields in map(terms.fields, classes):
        for iri, shape in fields.items():
            shapes.setdefault(iri, set()).add(shape)
    return {terms.key(iri): (iri, tuple(each)) for iri, each in shapes.items()}


def as_document(value: object) -> Document | None:
    """The description of an entity that a value holds, if it holds one."""
    if is_ref(value):
        value = getattr(value, "entity", None)
    if is_document(value):
        return None if VALUE in value or LIST in value else value
    describe = getattr(value, "to_document", None)
    return describe() if describe else None


class DocumentReader:
    """Turns documents into `triples`, and faults in their JSON form into `violations`.

    With `closed`, terms from outside the ontology are faults too. The labels of entities with
    no id begin with `stem`.
    """

    def __init__(self, vocabulary: Vocabulary, *, closed: bool = False, stem: str = "n") -> None:
        self.vocabulary = vocabulary
        self.triples: list[Triple] = []
        self.violations: list[Violation] = []
        self.scope = ""
        """Keeps the blank node labels of one file apart from those of another."""
        self._closed = closed
        self._terms: dict[tuple[str, str], Term] = {}
        self._labels = (f"_:{stem}{number}" for number in count(1))

    def read(self, document: Document, default_class: str | None = None, depth: int = 0) -> str:
        """Read an entity and those nested in it, and return its node."""
        if self.vocabulary.has_documents:
            from ..trees.graphs import TreeWriter, as_tree

            return TreeWriter(self.triples, self._blank).write(as_tree(document, default_class))
        if depth > MAX_NESTING:
            raise refusal("too-deep", "", f"entities nest more than {MAX_NESTING} levels deep")
        node = self._identity(document.get("id"))
        classes = self._classes(node, document.get("type"), default_class)
        for iri in classes:
            self.triples.append((node, iris.TYPE, iri))
        if "units" in self.vocabulary.tables:
            naming = UnitNaming(self.vocabulary)
            document = naming.resolved(document, classes)
            for fault in naming.faults:
                self._fault("unit", node, *fault)
        fields = _fields_by_key(self.vocabulary, tuple(classes))
        for key, given in document.items():
            if key in fields:
                iri, shapes = fields[key]
                if type(given) is not str or "one" not in shapes:
                    self._field(node, iri, given, shapes, depth)
                elif (term := self._text(node, iri, given)) is not None:
                    self.triples.append((node, iri, term))
            elif key not in ("id", "type") and (other := self._property(node, key, fields)):
                self._field(node, other, given, (), depth)
        return node

    def _identity(self, given: object) -> str:
        node = self._node(given) if isinstance(given, str) else None
        if node is None:
            node = self._blank()
            if given is not None:
                hint = "give a full IRI, or a CURIE such as " + self._example()
                self._fault("id", node, None, given, f"the id {given!r} is not an IRI", hint)
        return node

    def _blank(self) -> str:
        return next(self._labels)

    def _node(self, text: str) -> str | None:
        node = self.vocabulary.node(text)
        return f"_:{self.scope}.{node[2:]}" if node and self.scope and iris.is_blank(node) else node

    def _example(self) -> str:
        namespaces = self.vocabulary.tables["namespaces"] or ["https://example.org/"]
        return self.vocabulary.compact(namespaces[0] + "x1")

    def _classes(self, node: str, given: object, default: str | None) -> list[str]:
        if given is None:
            return [default] if default else []
        if type(given) is str and given in self.vocabulary.class_named:
            return [self.vocabulary.class_named[given]]
        classes: list[str] = []
        for name in listed(given):
            iri = self.vocabulary.class_iri(name) if isinstance(name, str) else None
            if iri and (iri in self.vocabulary.classes or not self._closed):
                classes.append(iri)
            else:
                match = nearest(str(name), self.vocabulary.class_named)
                hint = f"did you mean {match}?" if match else "use the name of a class"
                message = f"the ontology has no class {name}"
                self._fault("unknown-class", node, iris.TYPE, name, message, hint)
        return classes

    def _property(self, node: str, key: str, own: Iterable[str]) -> str | None:
        vocabulary = self.vocabulary
        iri = vocabulary.property_iri(str(key))
        if iri and iri in vocabulary.properties:
            match: str | None = vocabulary.key(iri)
            if key == match:
                return iri
        elif iri and iri != iris.TYPE and not self._closed:
            return iri
        else:
            match = nearest(str(key), [*own, "id", "type"]) or nearest(
                str(key), [*vocabulary.property_keyed, VALUE, LANGUAGE, DATATYPE, LIST]
            )
        hint = f"did you mean {match}?" if match else "remove it"
        self._fault("unknown-field", node, str(key), None, f"there is no field {key}", hint)
        return None

    def _field(self, node: str, iri: str, given: object, shapes: _Shapes, depth: int) -> None:
        items = listed(given)
        if given is not None and shapes == ("one" if items is given else "many",):
            key = self.vocabulary.key(iri)
            # Too many values break an axiom, and the checkers have better words for that.
            if shapes == ("many",):
                self._fault("shape", node, iri, None, f"{key} takes a list", "put it in a list")
            elif len(items) <= 1:
                self._fault("shape", node, iri, None, f"{key} takes no list", "give it bare")
        values: dict[Term, None] = {}
        anonymous: set[str] = set()
        for item in items:
            if type(item) is str:
                term, content = self._text(node, iri, item), None
            else:
                term = self._value(node, iri, item, depth)
                content = repr(sorted(item.items())) if is_document(item) else None
            if term is None:
                continue
            size = len(values)
            values[term] = None
            if len(values) == size or content in anonymous:
                message = f"{self.vocabulary.key(iri)} repeats a value"
                hint = "give each value once, or give look-alike entities an id each"
                self._fault("duplicate-value", node, iri, item, message, hint)
            elif content:
                anonymous.add(content)
        for term in values:
            self.triples.append((node, iri, term))

    def _text(self, node: str, iri: str, text: str) -> Term | None:
        """The term for a JSON string. Most come again and again, and are read just once."""
        term = self._terms.get((iri, text))
        if term is None:
            faults = len(self.violations)
            term = self._scalar(node, iri, text)
            if len(self._terms) > REMEMBERED:
                self._terms.clear()
            if term is not None and len(self.violations) == faults and text[:2] != "_:":
                self._terms[iri, text] = term
        return term

    def _value(self, node: str, iri: str, given: object, depth: int) -> Term | None:
        if isinstance(given, (int, float)):
            return self._scalar(node, iri, given)
        if (document := as_document(given)) is not None:
            entry = self.vocabulary.properties.get(iri)
            targets = entry.get("targets", ()) if entry else ()
            described = list(document) != ["id"]
            default = targets[0] if len(targets) == 1 and described else None
            return self.read(document, default, depth + 1)
        if isinstance(given, RdfList) or (is_document(given) and list(given) == [LIST]):
            items = given.items if isinstance(given, RdfList) else listed(given[LIST])
            return self._list(node, iri, items, depth + 1)
        return self._scalar(node, iri, given)

    def _scalar(self, node: str, iri: str, given: object) -> Term | None:
        form = self.vocabulary.form(iri)
        if is_ref(given) or (form.only_references and isinstance(given, str)):
            key, target = self.vocabulary.key(iri), self._node(str(given))
            if target is None:
                hint = "give a full IRI, or a CURIE such as " + self._example()
                self._fault("id", node, iri, given, f"{key} is {given!r}, not an IRI", hint)
            elif "inlined" in self.vocabulary.properties.get(iri, ()):
                self._fault("shape", node, iri, given, f"{key} takes no id", "nest the entity")
            return target
        return self._literal(node, iri, given, form)

    def _literal(self, node: str, iri: str, given: object, form: Form) -> Literal | None:
        key = self.vocabulary.key
        try:
            literal = form.read(given, self.vocabulary.expand)
        except ValueError as error:
            self._fault("shape", node, iri, None, f"{key(iri)}: {error}", "give a plain value")
            return None
        if (
            form.coerced
            and type(given) is not str
            and is_document(given)
            and literal.space != ILL_FORMED
        ):
            bare = form.bare(literal)
            if bare is not None:
                message = f"{key(iri)} takes a bare value"
                self._fault("shape", node, iri, bare, message, f"give {bare!r}")
        return literal

    def _list(self, node: str, iri: str, items: Sequence[object], depth: int) -> str:
        if depth > MAX_NESTING:
            raise refusal("too-deep", "", f"lists nest more than {MAX_NESTING} levels deep")
        terms = [self._value(node, iri, item, depth) for item in items]
        head = iris.NIL
        for term in reversed([term for term in terms if term is not None]):
            cell = self._blank()
            self.triples += [(cell, iris.FIRST, term), (cell, iris.REST, head)]
            head = cell
        return head

    def _fault(
        self, code: str, node: str, path: str | None, value: object, message: str, hint: str
    ) -> None:
        text = None if value is None else str(value)[:200]
        source = f"the JSON form of {self.vocabulary.tables['name']}"
        self.violations.append(Violation(code, "error", node, path, text, message, hint, source))


def name_of(document: Document, vocabulary: Vocabulary) -> str:
    """The name of the entity that a document describes, if it gives one."""
    if not vocabulary.has_documents:
        return str(document.get("id") or "")
    from ..trees.graphs import as_tree

    return as_tree(document).node or ""


def named(document: Document, node: str, vocabulary: Vocabulary) -> Document:
    """A document as that of a node."""
    if not vocabulary.has_documents:
        return {**document, "id": node}
    from ..trees.graphs import Tree, as_tree

    tree = as_tree(document)
    return Tree(tree.model, tree.value, node)
