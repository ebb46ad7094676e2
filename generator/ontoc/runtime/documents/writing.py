"""Triples, as JSON documents of entities."""

from collections import Counter
from collections.abc import Iterable

from ..checking.facts import MemoryFacts
from ..errors import refusal
from ..hierarchy import reachable
from ..values import iris
from ..values.forms import LIST, Json
from ..values.terms import Literal, Term, Triple, spelling
from ..vocabulary import Vocabulary
from .reading import MAX_NESTING


class DocumentWriter:
    """Describes the nodes of a graph. Blank nodes and inlined values nest in their owners."""

    def __init__(self, vocabulary: Vocabulary, triples: Iterable[Triple]) -> None:
        self._vocabulary = vocabulary
        self.facts = MemoryFacts(triples)
        self._uses = Counter(
            value
            for stated in self.facts.nodes.values()
            for values in stated.values()
            for value in values
            if isinstance(value, str)
        )
        entries = vocabulary.properties.items()
        self._inlined = frozenset(iri for iri, entry in entries if entry.get("inlined"))
        self._written: set[str] = set()
        self._covered: set[str] = set()

    def documents(self) -> list[dict[str, Json]]:
        """One document for each entity that no other one holds, which together say everything."""
        if self._vocabulary.has_documents:
            from ..trees.interop import top_documents

            found = (document for _, _, document in top_documents(self.facts))
            return [each if isinstance(each, dict) else {"root": each} for each in found]
        self._covered.clear()
        nodes = sorted(self.facts.nodes, key=lambda node: (self.is_held(node), node))
        return [self.document(node) for node in nodes if node not in self._covered]

    def is_held(self, node: str) -> bool:
        """Whether a node nests in another."""
        if iris.is_blank(node):
            return node in self._uses
        return bool(self.facts.incoming(node, self._inlined))

    def document(self, node: str, first_class: str | None = None) -> dict[str, Json]:
        """The document of a node, with its fields shaped for `first_class` where one is given."""
        self._written.clear()
        return self._entity(node, first_class, labelled=node in self._uses, depth=0)

    def classes(self, node: str) -> list[str]:
        """The stated classes of a node: the ontology's own first, and the most specific first."""
        vocabulary = self._vocabulary
        stated = self.facts.outgoing(node).get(iris.TYPE, ())
        named = (iri for iri in stated if isinstance(iri, str) and not iris.is_blank(iri))
        depth = {iri: len(vocabulary.ancestors((iri,))) for iri in named}
        return sorted(depth, key=lambda iri: (iri not in vocabulary.classes, -depth[iri], iri))

    def _entity(
        self, node: str, first: str | None, *, labelled: bool, depth: int
    ) -> dict[str, Json]:
        if depth > MAX_NESTING:
            raise refusal("too-deep", "", f"blank nodes nest more than {MAX_NESTING} levels deep")
        vocabulary = self._vocabulary
        self._written.add(node)
        self._covered.add(node)
        document: dict[str, Json] = {"id": node} if labelled or not iris.is_blank(node) else {}
        classes = self.classes(node)
        names: list[Json] = [vocabulary.class_name(iri) for iri in classes]
        document["type"] = names[0] if len(names) == 1 else names
        shapes = [vocabulary.fields(iri) for iri in ([first] if first else []) + classes]
        # All below a shared or named entity may be written twice, so its labels must stay.
        shared = labelled and depth > 0
        for iri, stated in sorted(self.facts.outgoing(node).items()):
            terms = [term for term in stated if iri != iris.TYPE or term not in classes]
            ordered = sorted(terms, key=spelling)
            values = [self._value(iri, term, shared, depth) for term in ordered]
            for index in _repeated(values):
                values[index] = self._relabelled(iri, ordered[index], depth)
            entry = vocabulary.properties.get(iri)
            usual = "one" if entry and entry.get("single") else "many"
            shape = next((fields[iri] for fields in shapes if iri in fields), usual)
            if values:
                bare = shape == "one" and len(values) == 1
                document[vocabulary.key(iri)] = values[0] if bare else values
        return document

    def _relabelled(self, iri: str, term: Term, depth: int) -> Json:
        self._written.difference_update(self._below(term))
        return self._entity(str(term), None, labelled=True, depth=depth + 1)

    def _below(self, term: Term) -> list[str]:
        def held(node: str) -> Iterable[str]:
            values = (value for each in self.facts.outgoing(node).values() for value in each)
            return (each for each in values if isinstance(each, str) and self._is_owned(each))

        return reachable([str(term)], held)

    def _is_owned(self, node: str) -> bool:
        return iris.is_blank(node) and self._uses[node] == 1

    def _value(self, iri: str, term: Term, shared: bool, depth: int) -> Json:
        form = self._vocabulary.form(iri)
        if isinstance(term, Literal):
            return form.write(term)
        if not shared and (items := self._items(term)):
            return {LIST: [self._value(iri, item, shared, depth + 1) for item in items]}
        inlined = iri in self._inlined and bool(self.facts.outgoing(term))
        if term not in self._written and (inlined or iris.is_blank(term)):
            labelled = shared or not self._is_owned(term)
            return self._entity(term, None, labelled=labelled, depth=depth + 1)
        return term if form.only_references and not inlined else {"id": term}

    def _items(self, node: str) -> list[Term] | None:
        """The items of a well-formed RDF list that nothing else refers into."""
        items: list[Term] = []
        cells: list[str] = []
        cell: Term = node
        while cell != iris.NIL:
            if not isinstance(cell, str) or not self._is_owned(cell) or cell in self._written:
                return None
            facts = self.facts.outgoing(cell)
            if set(facts) != {iris.FIRST, iris.REST} or sum(map(len, facts.values())) != 2:
                return None
            cells.append(cell)
            items += facts[iris.FIRST]
            cell = facts[iris.REST][0]
        self._covered.update(cells)
        return items


def _repeated(values: list[Json]) -> list[int]:
    """Where blank nodes look alike, which only a label can tell apart."""
    if len(values) < 2:
        return []
    texts = [repr(value) for value in values]
    counts = Counter(texts)
    return [index for index, text in enumerate(texts) if counts[text] > 1]
