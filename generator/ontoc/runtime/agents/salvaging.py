"""What is left of a proposal once that which is at fault has been taken out."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..checking.violations import Violation
from ..hierarchy import reachable
from ..service.views import is_inlined
from ..vocabulary import vocabulary
from .briefing import is_naming
from .proposals import Entity, Fact, Fault, called


class Loss(NamedTuple):
    entity: Entity
    what: str
    reasons: list[str]


def without_faults(
    entities: Sequence[Entity], faults: Sequence[Fault]
) -> tuple[list[Entity], list[Loss]]:
    """Always less than before: without the facts at fault, or else without their entities.

    An entity and what nests in it stand or fall together, so no synthesis loses a step.
    """
    named = {entity.id: entity for entity in entities}
    owners: dict[str, list[str]] = {}
    for entity in entities:
        for fact in _links(entity):
            if fact.value in named and is_inlined(_path(fact)):
                owners.setdefault(fact.value, []).append(entity.id)
    gone: dict[str, list[str]] = {}
    dropped: dict[int, Loss] = {}

    def drop(entity: Entity, fact: Fact, reason: str) -> None:
        dropped[id(fact)] = Loss(entity, f"{fact.field} of {called(entity)}", [reason])

    def lose(label: str, reason: str) -> None:
        for each in reachable([label], lambda part: owners.get(part, ())):
            prefix = "" if each == label else f"{called(named[label])}: "
            gone.setdefault(each, []).append(prefix + reason)

    for violation, given in faults:
        if (faulty := named.get(violation.entity)) is None:
            for label in _causes(entities, violation) or named:
                lose(label, violation.message)
            continue
        facts = [given] if given else _facts_of(faulty, violation)
        if faulty.id in owners or not facts or any(map(_is_essential, facts)):
            lose(faulty.id, violation.message)
        for fact in facts:
            drop(faulty, fact, violation.message)
    lost = set(gone)
    while parts := {part for part in owners.keys() - lost if lost.issuperset(owners[part])}:
        lost |= parts
    kept = [entity for entity in entities if entity.id not in lost]
    for entity in kept:
        for fact in _links(entity):
            if fact.value in lost:
                drop(entity, fact, f"{called(named[fact.value])} is unresolved")
    whole = [label for label in gone if label not in owners] or gone
    losses = [Loss(named[label], called(named[label]), gone[label]) for label in whole]
    losses += (loss for loss in dropped.values() if loss.entity.id not in lost)
    lighter = ({"facts": [f for f in e.facts if id(f) not in dropped]} for e in kept)
    return [e.model_copy(update=facts) for e, facts in zip(kept, lighter, strict=True)], losses


def _path(fact: Fact) -> str:
    terms = vocabulary()
    return terms.property_iri(terms.tables["argument_keys"].get(fact.field, fact.field)) or ""


def _links(entity: Entity) -> Iterator[Fact]:
    properties = vocabulary().properties
    return (fact for fact in entity.facts if "references" in properties.get(_path(fact), ()))


def _is_essential(fact: Fact) -> bool:
    return is_inlined(_path(fact)) or is_naming(f"/{fact.field}")


def _facts_of(entity: Entity, violation: Violation) -> list[Fact]:
    """The facts without which a violation would not be."""
    if violation.code == "min-count":
        return []
    facts = [fact for fact in entity.facts if _path(fact) == violation.path]
    exact = [fact for fact in facts if vocabulary().expand(fact.value) == violation.value]
    return facts if violation.code == "max-count" else exact or facts


def _causes(entities: Sequence[Entity], violation: Violation) -> list[str]:
    """The entities that name a neighbour which is at fault."""
    expand, nodes = vocabulary().expand, {violation.entity, violation.value}
    named = {e.id: [e.id, *(expand(fact.value) for fact in _links(e))] for e in entities}
    return [label for label, names in named.items() if not nodes.isdisjoint(names)]
