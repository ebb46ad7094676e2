"""A JSON-LD context as a source: the classes and properties that it names, and their keys."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple, TypeVar, cast

from ..runtime.checking.facts import MemoryFacts
from ..runtime.errors import refusal
from ..runtime.files.jsonld import Contexts, standalone_jsonld
from ..runtime.files.rdf import RdfReader, base_of, file_under
from ..runtime.files.text import read_text
from ..runtime.files.trees import parse_json
from ..runtime.trees.values import from_text, text_of
from ..runtime.values import iris
from ..runtime.values.forms import Json, listed
from ..runtime.values.terms import Triple
from ..schema.spelling import is_identifier
from ..schema.terms import Axiom, Described, Names, Schema, digest

T = TypeVar("T", bound=Described)

_RESERVED = (iris.RDF, iris.OWL, iris.XSD)
_LINKS = ("@id", "@vocab")


def is_context(tree: Json) -> bool:
    """Whether a document is a context and no more. Its other keys may only be remarks."""
    if not isinstance(tree, dict) or "@context" not in tree:
        return False
    return not any(
        key.startswith("@") or key in ("id", "type") for key in tree.keys() - {"@context"}
    )


class _Term(NamedTuple):
    name: str
    iri: str
    coercion: str
    is_plain: bool
    """Whether its values are the property's own: it is no reverse, and no list or map."""

    @property
    def is_class(self) -> bool:
        return self.name[0].isupper() and not self.coercion and self.is_plain


class Context:
    """The terms of some context files. `remote` gives a local copy of one that they draw on."""

    def __init__(self, sources: Sequence[tuple[Path, Json]], remote: Contexts) -> None:
        self.prefixes: dict[str, str] = {}
        self._stems = [path.name.partition(".")[0] for path, _ in sources]
        self._parts = [part for path, tree in sources for part in _standalone(path, tree, remote)]
        self._declined: dict[str, str] = {}
        self._terms: defaultdict[str, list[_Term]] = defaultdict(list)
        for term in self._read(self._parts, {}):
            self._terms[term.iri].append(term)
        if not self._terms:
            raise refusal(
                "wrong-kind", sources[0][0], "this context names no class and no property"
            )

    def _read(self, context: Json, around: Mapping[str, Json]) -> Iterator[_Term]:
        own: dict[str, Json] = {}
        for part in context if isinstance(context, list) else [context]:
            own = {**own, **part} if isinstance(part, dict) else {}
        active = {**around, **own}
        for name, given in own.items():
            if name.startswith("@") or given is None:
                continue
            definition = given if isinstance(given, dict) else {"@id": given}
            iri = _expanded(
                str(definition.get("@reverse") or definition.get("@id") or name), active, name
            )
            coercion = _expanded(str(definition.get("@type", "")), active)
            containers = {*map(str, listed(definition.get("@container")))} - {"@set"}
            term = _Term(name, iri, coercion, not containers and "@reverse" not in definition)
            if iri.startswith("@") or definition.get("@id", "") is None:
                continue
            if iri.endswith(("/", "#", ":")) or definition.get("@prefix"):
                self.prefixes.setdefault(name, iri)
            elif not iris.is_iri(iri) or iri.startswith(_RESERVED):
                self._declined[name] = "It names nothing that an ontology could define."
            elif name[0].isupper() and coercion in _LINKS and name == iris.split(iri)[1]:
                self._declined[name] = "It is taken for the name of an individual."
            else:
                yield term
            yield from self._read(definition.get("@context"), active)

    def declarations(self, ontology: MemoryFacts) -> list[Triple]:
        """What the context implies of each term on which the ontology is silent."""
        found: list[Triple] = []
        for iri, terms in self._terms.items():
            if ontology.outgoing(iri):
                continue
            coercions = {term.coercion if term.is_plain else "" for term in terms}
            if all(term.is_class for term in terms):
                found.append((iri, iris.TYPE, iris.OWL + "Class"))
            elif {term.coercion for term in terms} <= {*_LINKS}:
                found.append((iri, iris.TYPE, iris.OWL + "ObjectProperty"))
            elif len(coercions) == 1 and (datatype := min(coercions)).startswith(iris.XSD):
                found.append((iri, iris.TYPE, iris.OWL + "DatatypeProperty"))
                found.append((iri, iris.RDFS + "range", datatype))
            else:
                found.append((iri, iris.TYPE, iris.RDF + "Property"))
        return found

    def applied(self, schema: Schema) -> Schema:
        """A schema whose terms wish for the context's names, and which carries the context."""
        texts = {f"Context term {name}": reason for name, reason in self._declined.items()}
        declined = {digest(text): Axiom(text, (), reason) for text, reason in texts.items()}
        return replace(
            schema,
            classes={iri: self._named(term, is_class=True) for iri, term in schema.classes.items()},
            properties={
                iri: self._named(term, is_class=False) for iri, term in schema.properties.items()
            },
            axioms={**schema.axioms, **declined},
            context=text_of({"@context": self._parts, "names": [*self._stems]}),
        )

    def _named(self, term: T, *, is_class: bool) -> T:
        local = iris.split(term.iri)[1]
        names = [each.name for each in self._terms.get(term.iri, ()) if each.is_plain]
        fit = [n for n in names if is_identifier(n if is_class else n.replace("-", "_") + "_")]
        wish = local if local in fit else next(iter(fit), "")
        return replace(term, names=Names(wish)) if wish else term


def _standalone(path: Path, tree: Json, remote: Contexts) -> list[Json]:
    def contexts(url: str) -> Json:
        beside = file_under(path.parent, url)
        return parse_json(read_text(beside), beside) if beside else remote(url)

    alone = {"@context": cast("dict[str, Json]", tree)["@context"]}
    # The parser knows what a context may not say.
    list(RdfReader(remote).read_jsonld({**alone, "@id": "urn:ontoc:probe"}, path))
    whole = from_text(standalone_jsonld(alone, contexts, base_of(path), path))
    return cast("dict[str, list[Json]]", whole)["@context"]


def _expanded(name: str, active: Mapping[str, Json], defining: str = "", depth: int = 0) -> str:
    def meaning(term: str) -> str:
        given = active.get(term) if term != defining and depth < 20 else None
        given = given.get("@id") if isinstance(given, dict) else given
        return _expanded(given, active, term, depth + 1) if isinstance(given, str) else ""

    prefix, colon, local = name.partition(":")
    if not name or name.startswith("@") or local.startswith("//"):
        return name
    if colon:
        return namespace + local if (namespace := meaning(prefix)) else name
    return meaning(name) or meaning("@vocab") + name
