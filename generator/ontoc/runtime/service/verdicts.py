"""The verdict on a change to a stored graph, and on the whole of one."""

from collections.abc import Callable, Collection, Iterable, Sequence
from itertools import islice

from ..checking.facts import MemoryFacts
from ..checking.graphs import COUNTS_UP, unknown_terms, without_the_ontologys_own
from ..checking.plans import WHOLE_GRAPH
from ..checking.violations import Violation, errors, lowered
from ..store.interface import Store
from ..values import iris
from ..values.terms import Term, Triple
from ..vocabulary import vocabulary
from .affected import Affected, readers
from .states import Aliases, Draft, Joined, Snapshot, triples_about
from .tables import graph_tables
from .views import View

MAX_VIOLATIONS = 10_000
"""After this many errors, or this many warnings, the check of a whole store lists no more."""

SAMPLE = 16
"""How many more of a hub's referrers are looked at than any constraint counts."""

_DANGLING = "dangling-reference"
_CHUNK = 2_000


class _Sampled(Joined):
    """Shows only some of a hub's referrers, so that a write beside it costs what any other does.

    It shows those that the change runs through, and more others than any constraint counts.
    That can make up a violation, and never hides one.
    """

    def __init__(self, facts: Joined, affected: Affected) -> None:
        self.__dict__.update(facts.__dict__)
        self.hubs: set[str] = set()
        self._affected = affected
        self._size = graph_tables()["largest_count"] + SAMPLE

    def subjects(self, value: Term, predicate: str, limit: int = -1) -> Sequence[str]:
        affected = self._affected
        whole = iris.inverse(predicate) in readers().whole
        if whole or not isinstance(value, str) or value in affected.retyped:
            return super().subjects(value, predicate)
        found = super().subjects(value, predicate, self._size)
        if len(found) < self._size:
            return found
        self.hubs.add(value)
        near = (n for n in affected.through[value] if value in self.outgoing(n).get(predicate, ()))
        return list(dict.fromkeys((*found, *near)))


def check_change(
    store: Store, before: Joined, after: Joined, changed: list[Triple], allow: Collection[str]
) -> list[Violation]:
    """The errors that a change brings about, and the warnings on the entities that it writes."""
    dangling, opaque = _DANGLING in allow, graph_tables()["opaque"]

    def check(facts: Joined, nodes: Iterable[str]) -> list[Violation]:
        return lowered(facts.checker(allow_dangling=dangling).check(nodes), allow)

    affected = Affected(before, after, allow_dangling=dangling)
    affected.follow(changed)
    written = {after.aliases.resolve(subject) for subject, _, _ in changed}
    others = list(affected.assertions(changed, denials=store.uses(iris.OWL + "sourceIndividual")))
    if iris.THING in opaque:
        others += [*after.nodes(), WHOLE_GRAPH]
    else:
        others += (node for iri in opaque for node in View(after).instances(iri))
    nodes = list(dict.fromkeys((*affected.nodes, *others)))
    sampled = _Sampled(after, affected)
    found = check(after if others or opaque else sampled, nodes)
    if sampled.hubs and (errors(found) or sampled.hubs & written & {v.entity for v in found}):
        found = check(after, nodes)
    found = [each for each in found if each.severity == "error" or each.entity in written]
    if not errors(found):
        return found

    # A fault that was there before is the ontology's own, or waits for repair since an upgrade.
    def identity(violation: Violation) -> tuple[str | None, ...]:
        entity, value = (
            after.aliases.resolve(n or "") for n in (violation.entity, violation.value)
        )
        counted = violation.code in COUNTS_UP
        return violation.source, entity, violation.path, value, violation.message * counted

    earlier = errors(check(before, dict.fromkeys(map(before.aliases.resolve, nodes))))
    excused = set(map(identity, earlier))
    return [each for each in found if identity(each) not in excused]


def check_in_place(facts: Joined, triples: list[Triple]) -> list[Violation]:
    """The violations of some entities, if these facts took the place of their stored ones."""
    draft, aliases = Draft(facts.stated), facts.aliases
    nodes = dict.fromkeys(aliases.resolve(subject) for subject, _, _ in triples)
    for name in (name for node in nodes for name in aliases.names(node)):
        for triple in triples_about(name, draft.outgoing(name)):
            draft.remove(triple)
    for triple in triples:
        draft.add(triple)
    return Joined(draft, aliases).checker().check(nodes)


def check_store(
    store: Store,
    aliases: Aliases,
    allow: Collection[str],
    advance: Callable[[int], object] = lambda _: None,
    *,
    is_mapped: bool = False,
) -> list[Violation]:
    """What `validate` would report of the store's export. Memory does not grow with the store.

    `advance` is told of each further number of facts that has been checked.
    """
    terms, snapshot = vocabulary(), Snapshot(store)
    restated = [t for node in terms.known for t in triples_about(node, store.outgoing(node))]
    found: dict[str, dict[Violation, None]] = {"error": {}, "warning": {}}
    entities = store.descriptions()
    size: int | None = _CHUNK
    while True:
        # After the last chunk comes an empty one, which stands for the known individuals.
        stated = MemoryFacts()
        chunk = stated.nodes = dict(islice(entities, size))
        stated.predicates.update(*chunk.values())
        if chunk and not is_mapped:  # A database may say more of these nodes.
            snapshot.preload(chunk, store.referred_to(min(chunk), max(chunk)))
        facts = Joined(snapshot, aliases)
        checker = facts.checker(allow_dangling=_DANGLING in allow)
        watched = sorted(checker.watched & stated.predicates)
        linked = (value for path in watched for value in stated.index(path))
        named = (aliases.resolve(value) for value in linked if isinstance(value, str))
        undescribed = (node for node in named if not facts.outgoing(node))
        nodes = (*map(aliases.resolve, chunk or (*terms.known, WHOLE_GRAPH)), *undescribed)
        new = checker.check(dict.fromkeys(nodes))
        if terms.known:
            new = without_the_ontologys_own(new, terms, restated, aliases.chosen)
        for each in lowered((*unknown_terms(terms, stated), *new), allow):
            if len(found[each.severity]) < MAX_VIOLATIONS:
                found[each.severity][each] = None
        if len(found["error"]) == MAX_VIOLATIONS or not chunk:
            return [*found["error"], *found["warning"]]
        advance(sum(sum(map(len, each.values())) for each in chunk.values()))
        # A SPARQL constraint copies the graph for each chunk, so the rest is one.
        size = None if facts.was_read_whole else size
