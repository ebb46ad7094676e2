"""A schema from the LinkML that `write` gives, edited or not."""

from collections.abc import Callable, Mapping
from graphlib import CycleError, TopologicalSorter
from typing import cast

from ..runtime.errors import refusal, suggestion
from ..runtime.values import iris
from ..runtime.values.forms import Json
from ..runtime.values.terms import Literal, Term
from ..schema import expressions as ex
from ..schema import terms
from ..schema.manchester import Manchester, term_namer
from ..schema.prefixes import STANDARD, Curies, is_usable_prefix
from ..schema.spelling import default_names
from ..schema.terms import Axiom, Definition, Names, Schema
from . import builtins
from .annotations import FORMAT, AnnotationReader, as_uri
from .constraints import CLASS_KEYS, DESCRIPTIVE, SLOT_KEYS, VALUE_KEYS, ConstraintReader
from .documents import read_documents
from .elements import read_description
from .nodes import Node
from .rules import read_rules

_SCHEMA_KEYS = (
    *("id", "name", "version", "license", "prefixes", "default_prefix", "imports"),
    *("classes", "slots", "types", "enums", *DESCRIPTIVE),
)
_CLASS_KEYS = CLASS_KEYS | {"class_uri", "is_a", "mixins"}
_SLOT_KEYS = SLOT_KEYS | {
    *("slot_uri", "is_a", "mixins", "inverse"),
    *("symmetric", "transitive", "reflexive", "inlined", "inlined_as_list"),
}


def is_own(document: Mapping[str, Json]) -> bool:
    """Whether ontoc wrote a schema."""
    annotations = document.get("annotations")
    return isinstance(annotations, dict) and isinstance(annotations.get("ontoc"), dict)


def from_linkml(document: Json, place: object) -> Schema:
    root = Node(document, place)
    version = root.annotation().count("format")
    if version is None:
        cause = "this LinkML schema has an `ontoc` annotation with no format"
        raise refusal("wrong-kind", place, cause, "remove the annotation")
    if version != FORMAT:
        raise refusal("format", place, f"it has format {version}, not {FORMAT}", "upgrade ontoc")
    if "documents" in root.annotation():
        return read_documents(root.only(_SCHEMA_KEYS), read_prefixes(root))
    return _Reader(root.only(_SCHEMA_KEYS)).schema()


def resolver(
    kind: str, named: Mapping[str, str], curies: Curies
) -> Callable[[Node, str, str], str]:
    """A look-up of a term by its name, CURIE or IRI, which raises with the nearest name."""
    known = set(named.values())

    def resolve(node: Node, key: str, name: str) -> str:
        iri = named.get(name) or curies.expand(name)
        if iri not in known:
            raise node.error(key, f"there is no {kind} {name}", suggestion(name, named))
        return iri

    return resolve


def read_prefixes(root: Node) -> dict[str, str]:
    stated, prefixes = root.node("prefixes"), dict(STANDARD)
    for prefix in stated.values:
        namespace = stated.text(prefix, None)
        if prefix in ("linkml", "ontoc") or STANDARD.get(prefix) == namespace:
            continue
        if not is_usable_prefix(prefix) or not iris.is_iri(namespace):
            raise stated.error(prefix, "this prefix is reserved or malformed, or its IRI is")
        prefixes[prefix] = namespace
    return dict(sorted(prefixes.items()))


class _Reader:
    def __init__(self, root: Node) -> None:
        self._root = root
        self._prefixes = read_prefixes(root)
        own = {"linkml": builtins.NAMESPACE, "ontoc": builtins.OWN_NAMESPACE}
        self._curies = curies = Curies({**self._prefixes, **own})
        self._classes = dict(root.entries("classes"))
        self._slots = {n: node for n, node in root.entries("slots") if n not in ("id", "type")}
        self._class_iris = self._iris(self._classes, "class_uri")
        self._slot_iris = self._iris(self._slots, "slot_uri")
        self._of_class = resolver("class", self._class_iris, curies)
        self._of_slot = resolver("slot", self._slot_iris, curies)
        self._annotations = AnnotationReader(curies, self._of_class, self._of_slot)
        self._ranges: dict[str, ex.Expression] = {
            **{name: ex.Datatype(iri) for name, iri in builtins.TYPES.items()},
            **{
                name: ex.ANYTHING if iri == builtins.ANY else ex.IsA(iri)
                for name, iri in self._class_iris.items()
            },
        }
        axioms = dict(map(self._axiom, root.annotation().nodes("axioms")))
        manchester = Manchester(term_namer({}, curies))
        self._constraints = ConstraintReader(
            self._annotations, manchester, self._ranges, lambda _: None, axioms
        )

    def schema(self) -> Schema:
        root, annotation, read = self._root, self._root.annotation(), self._annotations
        datatypes = self._datatypes()
        classes = {
            iri: self._class(name, iri)
            for name, iri in self._class_iris.items()
            if iri not in (iris.THING, builtins.ANY)
        }
        try:
            TopologicalSorter({iri: term.parents for iri, term in classes.items()}).prepare()
        except CycleError as error:
            raise root.error("classes", f"<{error.args[1][0]}> is its own ancestor") from None
        properties = {iri: self._slot(name, iri) for name, iri in self._slot_iris.items()}
        self._constraints.annotated(annotation)
        individuals = map(self._individual, annotation.nodes("individuals"))
        return Schema(
            iri=read.iri(root, "id", annotation.text("iri") or root.text("id", None)),
            name=root.text("name", None),
            version=root.text("version"),
            title=root.text("title"),
            description=root.text("description"),
            license=root.text("license"),
            prefixes=self._prefixes,
            namespaces=tuple(annotation.texts("namespaces")),
            context=annotation.text("context"),
            annotations=tuple(map(self._curies.expand, annotation.texts("free_terms"))),
            classes=dict(sorted(classes.items())),
            properties=dict(sorted(properties.items())),
            datatypes=dict(sorted(datatypes.items())),
            individuals={term.iri: term for term in individuals},
            axioms=self._constraints.axioms,
            constraints=tuple(sorted(self._constraints.constraints, key=lambda each: each.axiom)),
            definitions=tuple(map(self._definition, annotation.nodes("definitions"))),
            rules=read_rules(annotation.node("rules"), self._of_class),
        )

    def _iris(self, elements: Mapping[str, Node], key: str) -> dict[str, str]:
        found: dict[str, str] = {}
        for name, node in elements.items():
            iri = node.annotation().text("iri") or self._curies.expand(node.text(key, None))
            if not iris.is_iri(iri) or found.setdefault(iri, name) != name:
                raise node.error(key, "it needs an IRI, and one of its own")
        return {name: iri for iri, name in found.items()}

    def _axiom(self, node: Node) -> tuple[str, Axiom]:
        about = tuple(map(self._curies.expand, node.texts("about")))
        number = node.text("id", None)
        if not number.isalnum():
            raise node.error("id", "an axiom's id is letters and digits")
        reasons = node.text("declined"), node.text("note"), bool(node.flag("excluded"))
        return number, Axiom(node.text("text", None), about, *reasons)

    def _definition(self, node: Node) -> Definition:
        when = self._annotations.expression(node.node("when"))
        if not ex.is_settled(when) or node.text("axiom") not in self._constraints.axioms:
            raise node.error("when", "a definition needs an axiom, and no not, only or max")
        return Definition(
            when, self._of_class(node, "class", node.text("class")), node.text("axiom")
        )

    def _names(self, name: str, annotation: Node) -> Names:
        usual = default_names(name)
        return Names(
            name, annotation.text("snake", usual.snake), annotation.text("portable", usual.portable)
        )

    def _class(self, name: str, iri: str) -> terms.Class:
        node = self._classes[name].only(_CLASS_KEYS)
        annotation = node.annotation()
        parents = [
            self._of_class(node, key, n) for key in ("is_a", "mixins") for n in node.texts(key)
        ]
        self._constraints.of_class(iri, node)
        return terms.Class(
            **read_description(iri, node),
            names=self._names(name, annotation),
            parents=tuple(sorted({*parents} - {iris.THING, builtins.ANY})),
            equivalents=tuple(
                self._of_class(node, "annotations", n) for n in annotation.texts("equivalents")
            ),
            slots=tuple(self._of_slot(node, "slots", each) for each in node.texts("slots")),
        )

    def _slot(self, name: str, iri: str) -> terms.Property:
        node, read = self._slots[name].only(_SLOT_KEYS), self._annotations
        annotation = node.annotation()
        parents = {
            *read.paths(node, "is_a"),
            *read.paths(node, "mixins"),
            *read.paths(annotation, "parents"),
        }
        parents.update(map(iris.inverse, read.paths(node, "inverse")))
        parents.update([iris.inverse(iri)] if node.flag("symmetric") else [])
        kind = annotation.text("kind", "any")
        if kind not in ("object", "data", "any"):
            raise annotation.error("kind", "expected object, data or any")
        self._constraints.of_slot(iri, node)
        return terms.Property(
            **read_description(iri, node),
            names=self._names(name, annotation),
            kind=cast("terms.Kind", kind),
            parents=tuple(sorted(parents)),
            chains=tuple(filter(None, map(self._steps, annotation.nodes("chains")))),
            given=tuple(
                (self._of_class(each, "class", each.text("class")), value)
                for each in annotation.nodes("given")
                for value in read.terms(each, "value")
            ),
            ruled=bool(annotation.flag("ruled")),
            transitive=bool(node.flag("transitive")),
            reflexive=bool(node.flag("reflexive")),
            inlined=bool(node.flag("inlined") or node.flag("inlined_as_list")),
        )

    def _steps(self, chain: Node) -> tuple[str, ...]:
        def step(name: str) -> str:
            iri = "^" * name.startswith("^") + self._curies.expand(name.removeprefix("^"))
            is_class = iris.property_of(iri) in self._class_iris.values()
            return iri if is_class else self._annotations.path(chain, "steps", name)

        return tuple(map(step, chain.texts("steps")))

    def _datatypes(self) -> dict[str, terms.NamedDatatype]:
        """Read the types and the enums into the ranges, and return those that have names."""
        read, root = self._annotations, self._root
        elements = {**dict(root.entries("types")), **dict(root.entries("enums"))}
        for name, node in elements.items():
            annotation = node.annotation()
            if iri := annotation.text("named") or annotation.text("datatype"):
                self._ranges[name] = ex.Datatype(read.iri(annotation, "datatype", iri))
            elif "members_of" in annotation:
                on = ex.IsA(self._of_class(annotation, "members_of", annotation.text("members_of")))
                self._ranges[name] = on
                self._constraints.add(on, self._type(node), annotation.text("axiom"))
            else:
                self._ranges[name] = self._type(node)
        return {
            named.iri: terms.NamedDatatype(
                **read_description(named.iri, node),
                names=default_names(name),
                definition=self._type(node),
            )
            for name, node in elements.items()
            if "named" in node.annotation() and isinstance(named := self._ranges[name], ex.Datatype)
        }

    def _type(self, node: Node) -> ex.Expression:
        if "definition" in node.annotation():
            return self._annotations.expression(node.annotation().node("definition"))
        if "permissible_values" not in node:
            return self._constraints.values(node.only(VALUE_KEYS | {"typeof", "uri"}), key="typeof")
        values: list[Term] = [
            self._member(text, value) for text, value in node.entries("permissible_values")
        ]
        return ex.OneOf(tuple(values)) if values else ex.NOTHING

    def _member(self, text: str, node: Node) -> Term:
        if "meaning" not in node:
            return Literal(text)
        meaning = self._annotations.iri(node, "meaning", node.text("meaning"))
        return text if as_uri(text) == meaning else meaning

    def _individual(self, node: Node) -> terms.Individual:
        read, facts = self._annotations, node.node("facts")
        return terms.Individual(
            **read_description(read.iri(node, "uri", node.text("uri", None)), node),
            names=Names(snake=node.text("name")),
            facts={read.iri(facts, key, key): read.terms(facts, key) for key in facts.values},
        )
