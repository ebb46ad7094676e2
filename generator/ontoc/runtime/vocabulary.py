"""The terms of a package's ontology, as the compiler wrote them to `vocabulary.json`."""

import json
import os
from collections.abc import Callable, Iterable
from functools import cache, cached_property
from importlib import import_module
from typing import Literal as Constant
from typing import NotRequired, TypeAlias, TypedDict

from .hierarchy import PathHierarchy, reachable
from .units.tables import UnitTables
from .values import iris
from .values.forms import Form
from .values.terms import Literal, Term, Triple

PACKAGE = __name__.rpartition("._runtime.")[0]
"""The generated package that this copy of the runtime belongs to."""

Shape: TypeAlias = Constant["one", "many"]


class ClassEntry(TypedDict):
    name: str
    parents: NotRequired[list[str]]
    fields: NotRequired[dict[str, Shape]]
    """The fields that the class adds to those of its parents."""
    targets: NotRequired[dict[str, list[str]]]
    """The classes that a field leads to, where the class narrows them."""
    members: NotRequired[list[str]]
    """All of its instances, if it is an enumeration."""
    gained: NotRequired[bool]
    """Whether a definition can make an entity an instance."""
    check: NotRequired[str]
    """For a class of documents, its function in `rules._documents`."""


class PropertyEntry(TypedDict):
    key: str
    datatypes: NotRequired[list[str]]
    references: NotRequired[bool]
    targets: NotRequired[list[str]]
    single: NotRequired[bool]
    inlined: NotRequired[bool]
    parents: NotRequired[list[str]]
    chains: NotRequired[list[list[str]]]
    transitive: NotRequired[bool]
    reflexive_on: NotRequired[list[str]]
    given: NotRequired[dict[str, list["KnownTerm"]]]
    """The values that rules give the instances of each class."""
    ruled: NotRequired[bool]


class DocumentTables(TypedDict):
    root: str
    """The class of a document that names none."""
    lists: bool
    """Whether an array at the top of a file is several documents."""
    prefixes: dict[str, str]
    """Those that identifiers may use."""
    designators: dict[str, dict[str, str]]
    """For each key that says a document's class, the class for each value, subclasses first."""


class Tables(TypedDict):
    """Functions are named as `module:function`, within the package's `rules`."""

    name: str
    prefixes: dict[str, str]
    namespaces: list[str]
    """Where every term is known, so that an unknown one is likely a slip."""
    annotations: list[str]
    """The terms in those namespaces that carry no constraint."""
    classes: dict[str, ClassEntry]
    properties: dict[str, PropertyEntry]
    argument_keys: dict[str, str]
    """The JSON key for each tool argument that has to go by another name."""
    class_checks: dict[str, list[str]]
    path_checks: dict[str, list[str]]
    class_typing: dict[str, str]
    path_typing: dict[str, str]
    """These two hold the checks that look only at a node's classes and how many values it has."""
    node_checks: dict[str, list[str]]
    definitions: dict[str, list[tuple[str, str]]]
    """For a class, each class that its instances may gain, with the function that decides."""
    context: NotRequired[str]
    """JSON text: the `@context` that was a source, and the `names` of its files."""
    documents: NotRequired[DocumentTables]
    """It is there if the source describes documents, which keep their own keys and shape."""
    units: NotRequired[UnitTables]
    known_by_rules: NotRequired[Constant["read", "changed"]]
    """Whether rules read known individuals, or link to them, though no data names them."""


KnownTerm: TypeAlias = str | list[str]
"""A node, `[text]`, `[text, datatype]` or `[text, "", language]`."""
KnownFacts: TypeAlias = dict[str, dict[str, list[KnownTerm]]]

ANYTHING = Form((iris.ANY_LITERAL,), references=True)


class Vocabulary:
    """Classes and properties by IRI and by JSON name, and the functions that check them."""

    def __init__(
        self,
        tables: Tables,
        known: Callable[[], KnownFacts],
        module: Callable[[str], object],
    ) -> None:
        self.tables = tables
        self.classes = tables["classes"]
        self.properties = tables["properties"]
        self.has_documents = "documents" in tables
        self.documents = tables.get("documents") or DocumentTables(
            root="", lists=False, prefixes={}, designators={}
        )
        self._known = known
        self._module = module
        self.ancestors = cache(self._ancestors)
        self.function = cache(self._function)
        self.form = cache(self._form)
        self.fields = cache(self._fields)

    def _function(self, name: str) -> object:
        module, _, function = name.partition(":")
        return getattr(self._module(module), function)

    @cached_property
    def paths(self) -> PathHierarchy:
        entries = self.properties.items()
        return PathHierarchy(
            {iri: entry["parents"] for iri, entry in entries if "parents" in entry},
            {iri: entry["chains"] for iri, entry in entries if "chains" in entry},
            (iri for iri, entry in entries if entry.get("transitive")),
            (iri for iri, entry in entries if "reflexive_on" in entry or "given" in entry),
            self.properties,
        )

    @cached_property
    def class_named(self) -> dict[str, str]:
        return {entry["name"]: iri for iri, entry in self.classes.items()}

    @cached_property
    def children(self) -> dict[str, list[str]]:
        """The direct subclasses of each class that has any."""
        below: dict[str, list[str]] = {}
        for iri, entry in self.classes.items():
            for parent in entry.get("parents", ()):
                below.setdefault(parent, []).append(iri)
        return below

    @cached_property
    def property_keyed(self) -> dict[str, str]:
        return {entry["key"]: iri for iri, entry in self.properties.items()}

    @cached_property
    def known(self) -> KnownFacts:
        """What the ontology states about its own individuals."""
        return self._known()

    def known_triples(self) -> Iterable[Triple]:
        return (
            (node, predicate, known_term(value))
            for node, facts in self.known.items()
            for predicate, values in facts.items()
            for value in values
        )

    def _ancestors(self, classes: tuple[Term, ...]) -> frozenset[str]:
        """The classes, with all that lie above them."""
        known = self.classes
        named = (iri for iri in classes if isinstance(iri, str))
        above = reachable(named, lambda iri: known[iri].get("parents", ()) if iri in known else ())
        return frozenset((*above, iris.THING))

    def _form(self, iri: str) -> Form:
        entry = self.properties.get(iri)
        if entry is None:
            return ANYTHING
        return Form(tuple(entry.get("datatypes", ())), entry.get("references", False))

    def _fields(self, iri: str) -> dict[str, Shape]:
        """The fields of a class's model, by property."""
        entries = (self.classes.get(each) for each in sorted(self.ancestors((iri,))))
        return {
            field: shape
            for entry in entries
            if entry
            for field, shape in entry.get("fields", {}).items()
        }

    def expand(self, name: str) -> str:
        """The IRI of a CURIE. Anything else comes back as it is."""
        prefix, _, local = name.partition(":")
        namespace = self.tables["prefixes"].get(prefix)
        return namespace + local if namespace and local and local[:2] != "//" else str(name)

    def compact(self, iri: str) -> str:
        namespace, local = iris.split(iri)
        prefix = self._prefix_of.get(namespace)
        return f"{prefix}:{local}" if prefix and local else iri

    @cached_property
    def _prefix_of(self) -> dict[str, str]:
        return {namespace: prefix for prefix, namespace in self.tables["prefixes"].items()}

    def node(self, text: str) -> str | None:
        """The node that an IRI, a CURIE or a blank node label stands for."""
        return self.expand(text) if iris.is_node(text) else None

    def class_iri(self, name: str) -> str | None:
        """The IRI for an entry of `type`, which may lie outside the ontology."""
        return self.class_named.get(name) or self.node(name)

    def property_iri(self, key: str) -> str | None:
        """The IRI for a JSON key, which may lie outside the ontology."""
        return self.property_keyed.get(key) or (None if iris.is_blank(key) else self.node(key))

    def class_name(self, iri: str) -> str:
        return self.classes[iri]["name"] if iri in self.classes else iri

    def key(self, iri: str) -> str:
        return self.properties[iri]["key"] if iri in self.properties else iri


def known_term(value: KnownTerm) -> Term:
    return value if isinstance(value, str) else Literal(*value)


def package_file(name: str) -> bytes:
    """The content of a file that ships in the package."""
    folder = os.path.dirname(import_module(PACKAGE).__file__ or "")
    with open(os.path.join(folder, name), "rb") as file:
        return file.read()


@cache
def vocabulary() -> Vocabulary:
    """The vocabulary of the package that this runtime belongs to."""
    return Vocabulary(
        json.loads(package_file("vocabulary.json")),
        lambda: json.loads(package_file("individuals.json"))["individuals"],
        lambda module: import_module(f"{PACKAGE}.rules.{module}"),
    )
