"""The verdict on a whole graph of a user's data, read beside the ontology's own individuals."""

from collections.abc import Container, Iterable
from functools import cache, lru_cache

from ..errors import nearest
from ..values import iris
from ..values.terms import Term, Triple
from ..vocabulary import Vocabulary
from .assertions import is_assertion
from .checker import Checker, LoneChecker
from .facts import MemoryFacts, triples_of
from .plans import WHOLE_GRAPH
from .violations import Violation
from .wording import field_name


@lru_cache(4)
def _by_itself(vocabulary: Vocabulary) -> MemoryFacts:
    facts = MemoryFacts(vocabulary.known_triples())
    facts.merge()
    return facts


def known_violations(
    vocabulary: Vocabulary, about: Container[str] | None = None
) -> list[Violation]:
    """How the ontology's own individuals break it: all, or at least those that are `about`."""
    facts = _by_itself(vocabulary)
    checker = Checker(vocabulary, facts)
    return checker.check(
        node
        for node in (*facts.nodes, *_linked(facts, checker))
        if about is None
        or any(name in about for name in facts.names(node) or [node])
        or is_assertion(checker.types(node), facts.outgoing(node))
    )


def check_graph(
    vocabulary: Vocabulary,
    triples: Iterable[Triple],
    *,
    only: Iterable[str] | None = None,
    allow_dangling: bool = False,
) -> list[Violation]:
    """The violations in a graph: of all its entities, or of those in `only`."""
    facts = MemoryFacts(triples)
    known = vocabulary.known
    violations = unknown_terms(vocabulary, facts) if only is None else []
    again = {node: facts.nodes[node] for node in known.keys() & facts.nodes}
    restated = list(triples_of(again))
    nodes = list(facts.nodes if only is None else only)
    reached = _links_to(facts, known.keys())
    by_rules = vocabulary.tables.get("known_by_rules")
    if again or reached or by_rules or WHOLE_GRAPH in vocabulary.tables["node_checks"]:
        facts.add(beside(restated, vocabulary.known_triples()))
    renamed = facts.merge()
    checker = Checker(vocabulary, facts, allow_dangling=allow_dangling)
    checker.restated = again.keys()
    disturbed = bool(again) or bool(reached - {iris.TYPE}) or by_rules == "changed"
    if only is None:
        nodes += filter(facts.outgoing, (renamed.get(n, n) for n in known)) if disturbed else ()
        nodes += (node for node in _linked(facts, checker) if disturbed or node not in known)
        nodes.append(WHOLE_GRAPH)
    if renamed or (only is None and disturbed):
        nodes = list(dict.fromkeys(renamed.get(node, node) for node in nodes))
    found = checker.check(nodes)
    if disturbed:
        found = without_the_ontologys_own(found, vocabulary, restated, renamed)
    return located(violations + found, facts, vocabulary)


def beside(restated: list[Triple], known: Iterable[Triple]) -> Iterable[Triple]:
    """The ontology's facts, short of those that only stand in for what the data says itself."""
    blank = {(s, p) for s, p, o in restated if isinstance(o, str) and iris.is_blank(o)}
    described = {s for s, _, _ in restated}

    def stands_in(subject: str, predicate: str, value: Term) -> bool:
        anonymous = (subject, predicate) in blank and str(value).startswith(iris.ANONYMOUS)
        return anonymous or (value == iris.THING and predicate == iris.TYPE)

    return (each for each in known if each[0] not in described or not stands_in(*each))


def located(found: list[Violation], facts: MemoryFacts, vocabulary: Vocabulary) -> list[Violation]:
    """Say where each blank node at fault is, since its label appears in no file."""
    if not any(iris.is_blank(violation.entity) for violation in found):
        return found
    holders = {
        value: (node, predicate)
        for node, predicate, value in triples_of(facts.nodes)
        if isinstance(value, str) and iris.is_blank(value)
    }

    def place(node: str) -> str:
        steps: list[str] = []
        while node in holders and len(steps) < 4:
            node, predicate = holders[node]
            steps.append(field_name(predicate, vocabulary))
        return f" (in {'/'.join(reversed(steps))} of {vocabulary.compact(node)})" if steps else ""

    return [each._replace(message=each.message + place(each.entity)) for each in found]


def _links_to(facts: MemoryFacts, nodes: Iterable[str]) -> set[str]:
    """The properties that have one of the nodes as a value."""
    wanted = frozenset(nodes)
    return {
        predicate
        for stated in (facts.nodes.values() if wanted else ())
        for predicate, values in stated.items()
        for value in values
        if isinstance(value, str) and value in wanted
    }


def _linked(facts: MemoryFacts, checker: Checker) -> Iterable[str]:
    """The undescribed nodes that a link brings under a constraint."""
    values = (value for path in sorted(checker.watched) for value in facts.values(path))
    return dict.fromkeys(v for v in values if isinstance(v, str) and v not in facts.nodes)


def without_the_ontologys_own(
    found: list[Violation], vocabulary: Vocabulary, restated: list[Triple], renamed: dict[str, str]
) -> list[Violation]:
    """Drop what the ontology breaks by itself, unless the data states the same fault again."""
    names = {renamed.get(node, node): node for node in vocabulary.known}

    def identity(violation: Violation) -> tuple[object, ...]:
        entity, value = violation.entity, violation.value or ""
        counted = violation.message if violation.code in COUNTS_UP else ""
        subject = names.get(renamed.get(entity, entity), entity)
        return violation.source, subject, violation.path, renamed.get(value, value), counted

    # An undescribed node's fault is reported as that of an entity which refers to it.
    about = {name for each in found for name in (each.entity, each.value) if name}
    about.update([name for name, chosen in renamed.items() if chosen in about])
    if not any(each.entity in names or each.entity in _mentioned(vocabulary) for each in found):
        return found
    own = MemoryFacts(restated)
    own.merge()
    repeated = LoneChecker(vocabulary, own).check(list(own.nodes))
    theirs = {identity(each) for each in repeated if each.code not in _OF_ABSENCE}
    ours = {identity(each) for each in known_violations(vocabulary, about)} - theirs
    return [violation for violation in found if identity(violation) not in ours]


@lru_cache(4)
def _mentioned(vocabulary: Vocabulary) -> frozenset[str]:
    """The nodes that the ontology's own individuals refer to."""
    lists = (values for facts in vocabulary.known.values() for values in facts.values())
    return frozenset(value for values in lists for value in values if isinstance(value, str))


COUNTS_UP = ("max-count", "inverse-functional")
"""With one more value such a fault is a new one, which only its message tells."""
_OF_ABSENCE = ("min-count", "has-value", "self", "logic", "domain", "class", "deprecated")


def unknown_terms(vocabulary: Vocabulary, facts: MemoryFacts) -> list[Violation]:
    """Terms that claim one of the ontology's own namespaces and are not in it."""
    if iris.ANY_TERM in vocabulary.tables["annotations"]:
        return []
    namespaces = frozenset(vocabulary.tables["namespaces"])

    def is_unknown(iri: Term) -> bool:
        return (
            isinstance(iri, str)
            and iris.split(iri)[0] in namespaces
            and iri not in vocabulary.classes
            and iri not in vocabulary.properties
            and iri not in vocabulary.tables["annotations"]
        )

    @cache
    def violation(iri: str, kind: str) -> Violation:
        terms = vocabulary.classes if kind == "class" else vocabulary.properties
        local = {iris.split(term)[1]: term for term in terms}
        name = iris.split(iri)[1]
        match = None if iris.is_opaque(name) else nearest(name, local, cutoff=0.75)
        return Violation(
            "unknown-class" if kind == "class" else "unknown-field",
            "error" if match else "warning",
            "",
            iris.TYPE if kind == "class" else iri,
            iri if kind == "class" else None,
            f"the ontology has no {kind} {vocabulary.compact(iri)}",
            f"did you mean {vocabulary.compact(local[match])}?"
            if match
            else "declare it in the ontology, or use a namespace of your own",
            vocabulary.tables["name"],
        )

    found = [
        violation(str(iri), "class")._replace(entity=node)
        for iri in filter(is_unknown, dict.fromkeys(facts.values(iris.TYPE)))
        for node in facts.subjects(iri, iris.TYPE)
    ]
    for iri in sorted(filter(is_unknown, facts.predicates)):
        nodes = [node for node, stated in facts.nodes.items() if iri in stated]
        found += [violation(iri, "property")._replace(entity=node) for node in nodes]
    return found
