"""JSON documents of entities, as triples."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import count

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
    is_list,
    listed,
)
from ..values.refs import RdfList, is_ref
from ..values.terms import ILL_FORMED, Literal, Term, Triple
from ..vocabulary import Shape, Vocabulary

MAX_NESTING = 64
"""How deep entities may nest in one another."""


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
        self.triples += [(node, iris.TYPE, iri) for iri in classes]
        if "units" in self.vocabulary.tables:
            naming = UnitNaming(self.vocabulary)
            document = naming.resolved(document, classes)
            for fault in naming.faults:
                self._fault("unit", node, *fault)
        shapes = [self.vocabulary.fields(iri) for iri in classes]
        for key, given in document.items():
            if key not in ("id", "type") and (iri := self._property(node, key, shapes)):
                allowed: set[Shape] = {fields[iri] for fields in shapes if iri in fields}
                self._field(node, iri, given, allowed, depth)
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

    def _property(self, node: str, key: str, shapes: Iterable[Mapping[str, Shape]]) -> str | None:
        vocabulary = self.vocabulary
        iri = vocabulary.property_iri(str(key))
        if iri and iri in vocabulary.properties:
            match: str | None = vocabulary.key(iri)
            if key == match:
                return iri
        elif iri and iri != iris.TYPE and not self._closed:
            return iri
        else:
            own = [vocabulary.key(field) for fields in shapes for field in fields]
            match = nearest(str(key), [*own, "id", "type"]) or nearest(
                str(key), [*vocabulary.property_keyed, VALUE, LANGUAGE, DATATYPE, LIST]
            )
        hint = f"did you mean {match}?" if match else "remove it"
        self._fault("unknown-field", node, str(key), None, f"there is no field {key}", hint)
        return None

    def _field(self, node: str, iri: str, given: object, shapes: set[Shape], depth: int) -> None:
        key = self.vocabulary.key(iri)
        if given is not None and shapes == {"one" if is_list(given) else "many"}:
            # Too many values break an axiom, and the checkers have better words for that.
            if shapes == {"many"}:
                self._fault("shape", node, iri, None, f"{key} takes a list", "put it in a list")
            elif len(listed(given)) <= 1:
                self._fault("shape", node, iri, None, f"{key} takes no list", "give it bare")
        values: dict[Term, None] = {}
        anonymous: set[str] = set()
        for item in listed(given):
            term = self._value(node, iri, item, depth)
            if term is None:
                continue
            content = repr(sorted(item.items())) if is_document(item) else None
            if term in values or content in anonymous:
                hint = "give each value once, or give look-alike entities an id each"
                self._fault("duplicate-value", node, iri, item, f"{key} repeats a value", hint)
            elif content:
                anonymous.add(content)
            values[term] = None
        self.triples += [(node, iri, term) for term in values]

    def _value(self, node: str, iri: str, given: object, depth: int) -> Term | None:
        vocabulary = self.vocabulary
        form, entry = vocabulary.form(iri), vocabulary.properties.get(iri)
        if (document := as_document(given)) is not None:
            targets = entry.get("targets", ()) if entry else ()
            described = list(document) != ["id"]
            default = targets[0] if len(targets) == 1 and described else None
            return self.read(document, default, depth + 1)
        if isinstance(given, RdfList) or (is_document(given) and list(given) == [LIST]):
            items = given.items if isinstance(given, RdfList) else listed(given[LIST])
            return self._list(node, iri, items, depth + 1)
        key = vocabulary.key(iri)
        if is_ref(given) or (isinstance(given, str) and form.only_references):
            target = self._node(str(given))
            if target is None:
                hint = "give a full IRI, or a CURIE such as " + self._example()
                self._fault("id", node, iri, given, f"{key} is {given!r}, not an IRI", hint)
            elif entry and entry.get("inlined"):
                self._fault("shape", node, iri, given, f"{key} takes no id", "nest the entity")
            return target
        return self._literal(node, iri, given, form)

    def _literal(self, node: str, iri: str, given: object, form: Form) -> Literal | None:
        key = self.vocabulary.key(iri)
        try:
            literal = form.read(given, self.vocabulary.expand)
        except ValueError as error:
            self._fault("shape", node, iri, None, f"{key}: {error}", "give a plain value")
            return None
        if form.coerced and is_document(given) and literal.space != ILL_FORMED:
            bare = form.bare(literal)
            if bare is not None:
                self._fault("shape", node, iri, bare, f"{key} takes a bare value", f"give {bare!r}")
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
