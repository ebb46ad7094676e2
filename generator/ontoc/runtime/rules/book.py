"""The use of a package's rules on any graph."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, TypeAlias, TypeGuard, cast

from ..checking.checker import Checker, LoneChecker
from ..checking.entities import Candidate, Surroundings, document_of, triples_in
from ..checking.facts import Facts, MemoryFacts
from ..documents.reading import DocumentReader
from ..values.refs import Ref
from ..vocabulary import vocabulary
from .entries import rule_entries
from .kinds import Rule
from .outcomes import Outcome
from .reader import MAX_VALUES

if TYPE_CHECKING:
    from ..graph import Graph
    from ..models.entity import Entity

Subject: TypeAlias = "Candidate | Ref[Entity] | str"
"""A model, a document, or the id of an entity in the graph."""
Context: TypeAlias = "Surroundings | Facts | Graph"


def rules_for(classes: Iterable[str]) -> list[Rule]:
    """The rules of these classes, in the order in which they were written."""
    wanted, load = frozenset(classes), vocabulary().function
    return [cast("Rule", load(each["object"])) for each in rule_entries() if each["on"] in wanted]


def outcomes(graph: Checker, node: str, limit: int = MAX_VALUES) -> list[Outcome]:
    """What each rule of an entity's classes says of it."""
    return [rule.outcome(graph, node, limit) for rule in rules_for(graph.types(node))]


def _is_facts(graph: object) -> TypeGuard[Facts]:
    return hasattr(graph, "outgoing")


def judge(rule: Rule, entity: Subject, graph: Context) -> Outcome:
    """One rule's outcome. An entity that is given whole replaces what the graph holds of it."""
    terms = vocabulary()
    if hasattr(graph, "service"):
        with cast("Graph", graph).service.reading() as view:
            return judge(rule, view.find(entity) if isinstance(entity, str) else entity, view.facts)
    if isinstance(entity, str) and _is_facts(graph):
        node, facts = terms.expand(str(entity)), graph
    else:
        reader = DocumentReader(terms)
        whole = not isinstance(entity, str)
        node = reader.read(document_of(entity), rule.on) if whole else terms.expand(str(entity))
        own = reader.triples
        described = {subject for subject, _, _ in own}
        others = (
            graph.triples()
            if _is_facts(graph)
            else triples_in(cast("Surroundings", graph) or (), reader)
        )
        kept = (triple for triple in others if triple[0] not in described)
        facts = MemoryFacts([*own, *kept, *terms.known_triples()])
        node = facts.merge().get(node, node)
    if not facts.outgoing(node):
        raise LookupError(f"the graph does not describe {node}")
    return rule.outcome((LoneChecker if graph is None else Checker)(terms, facts), node)
