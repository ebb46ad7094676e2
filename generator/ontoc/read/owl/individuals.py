"""The individuals that an ontology itself describes, such as units and code lists."""

from collections.abc import Collection, Mapping

from ...runtime.hierarchy import reachable
from ...runtime.units.tables import UNIT_FACTS
from ...runtime.values import iris
from ...runtime.values.iris import OWL
from ...runtime.values.terms import Term, spelling
from ...schema.terms import ANONYMOUS, Individual, digest
from . import vocabulary as words
from .graph import OntologyGraph
from .schemaorg import is_editorial

_ROUNDS = 3


class IndividualReader:
    def __init__(self, graph: OntologyGraph) -> None:
        self._graph = graph
        self._mentioned: dict[str, str] = {}
        self._uses: dict[Term, list[tuple[str, str]]] | None = None
        self._taken: dict[str, int] = {}

    def name(self, node: str) -> str:
        """Note that a node is an individual. A blank one gets an IRI from what is said of it."""
        if node not in self._mentioned:
            name = node
            if iris.is_blank(node):
                stem = ANONYMOUS + digest(
                    self._outline(node, _ROUNDS) + self._context(node, _ROUNDS), 8
                )
                twins = self._taken[stem] = self._taken.get(stem, 0) + 1
                name = stem if twins == 1 else f"{stem}-{twins}"
            self._mentioned[node] = name
        return self._mentioned[node]

    def read(
        self,
        classes: Collection[str],
        properties: Collection[str],
        types: Mapping[str, set[str]],
        given: Mapping[str, list[tuple[str, Term]]],
    ) -> dict[str, Individual]:
        """The individuals, with those of their facts that the ontology has terms for."""
        graph = self._graph
        asserted = {iri for iri in properties if not words.is_reserved(iri)}
        schematic = {*classes, *properties, *graph.annotations, *graph.datatypes}
        schematic.update(graph.typed.get(OWL + "Ontology", ()), graph.typed.get(OWL + "Axiom", ()))
        kinds = (*classes, iris.THING, OWL + "NamedIndividual")
        typed = {node for iri in kinds for node in graph.typed.get(iri, ())}
        typed.difference_update(graph.typed.get(OWL + "Ontology", ()))
        subjects = {node for iri in asserted for node in graph.having.get(iri, ())}
        # A term is an individual too only where it has a type: else its facts are annotations.
        named = {node for node in subjects - schematic if not self._is_schematic(node)}

        def held(node: str) -> list[str]:
            facts = graph.nodes.get(node, {})
            values = (value for iri in facts if iri in asserted for value in facts[iri])
            return [value for value in values if isinstance(value, str) and iris.is_blank(value)]

        individuals: dict[str, Individual] = {}
        for node in reachable(sorted({*self._mentioned, *typed, *named}), held):
            name = self.name(node)
            facts = {
                predicate: tuple(sorted(map(self._term, values), key=spelling))
                for predicate, values in graph.nodes.get(node, {}).items()
                if (predicate in properties or predicate == iris.SAME_AS or predicate in UNIT_FACTS)
                and not is_editorial(node, predicate)
            }
            for predicate, value in given.get(name, ()):
                facts[predicate] = tuple(sorted({*facts.get(predicate, ()), value}, key=spelling))
            stated = (iri for iri in graph.values(node, iris.TYPE) if iri in classes)
            own = sorted({*map(str, stated), *types.get(name, ())})
            facts[iris.TYPE] = tuple(own or [iris.THING])
            described = graph.describe(node)
            described["iri"] = name
            individuals[name] = Individual(**described, facts=dict(sorted(facts.items())))
        return dict(sorted(individuals.items()))

    def _is_schematic(self, node: str) -> bool:
        """Whether a node is a piece of some axiom, shape or rule."""
        facts = self._graph.nodes[node]
        types = (iri for iri in facts.get(iris.TYPE, ()) if isinstance(iri, str))
        return any(map(words.is_reserved, types)) or any(p.startswith(words.SH) for p in facts)

    def _term(self, term: Term) -> Term:
        return self.name(term) if isinstance(term, str) and iris.is_blank(term) else term

    def _outline(self, term: Term, rounds: int) -> str:
        if not isinstance(term, str) or not iris.is_blank(term):
            return repr(spelling(term))
        facts = self._graph.nodes.get(term, {}) if rounds else {}
        lines = (p + self._outline(value, rounds - 1) for p in facts for value in facts[p])
        return digest("\n".join(sorted(lines)), 8)

    def _context(self, node: str, rounds: int) -> str:
        if not iris.is_blank(node) or not rounds:
            return "" if iris.is_blank(node) else node
        if self._uses is None:
            self._uses = {}
            for subject, facts in self._graph.nodes.items():
                for predicate, values in facts.items():
                    for value in values:
                        if isinstance(value, str) and iris.is_blank(value):
                            self._uses.setdefault(value, []).append((subject, predicate))
        lines = (p + self._context(subject, rounds - 1) for subject, p in self._uses.get(node, ()))
        return digest(self._outline(node, 1) + "\n".join(sorted(lines)), 8)
