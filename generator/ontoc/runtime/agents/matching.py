"""Which existing entity a claim speaks of, if any."""

from collections.abc import Collection, Iterator, Mapping
from itertools import islice
from typing import NamedTuple

from ..service.identity import key_of
from ..service.views import Filter, View, fault, refuse
from ..store.interface import Description
from ..trees.terms import LAYOUT
from ..values import iris
from ..values.terms import Literal, Term
from ..vocabulary import vocabulary
from .briefing import is_naming
from .proposals import Claim, Link, Value, may_be

_CANDIDATES = 1_000


class Comparison(NamedTuple):
    shared: int
    new: int
    conflicts: list[str]
    """The fields that take one value, and have another."""


class Earlier(NamedTuple):
    """The entities that have come from a document, or from a copy or a version of it."""

    in_document: Collection[str]
    in_part: Collection[str]


class Matcher:
    """Compares claims with the graph as it was before them."""

    def __init__(self, view: View, claims: Mapping[str, Claim], earlier: Earlier) -> None:
        self._view = view
        self._claims = claims
        self._earlier = earlier
        self._referred = {label for claim in claims.values() for _, label in claim.links()}
        self.nodes: dict[str, str] = {}
        """The node of each claim that stands by itself, as far as they are settled."""
        self.nested: set[str] = set()
        self.lookalikes: dict[str, tuple[str, list[str]]] = {}
        """For a claim that is new, an entity with its name, and the fields in which they differ."""

    def description(self, claim: Claim) -> Description:
        """A claim's values, short of the links that are not settled."""
        facts: dict[str, list[Term]] = {iris.TYPE: [claim.of_class]}
        for value in claim.values:
            if (term := self.term(value)) is not None:
                facts.setdefault(value.path, []).append(term)
        return facts

    def term(self, value: Value) -> Term | None:
        term = value.term
        return self.nodes.get(term.label) if isinstance(term, Link) else term

    def find(self, claim: Claim) -> str | None:
        """By its key, its name, or else its content. It refuses where several fit."""
        if key := key_of(self.description(claim)):
            filters = [Filter(path, "=", term) for path, term in zip(*key[1:], strict=True)]
            if node := next(self._view.instances(key[0], filters), None):
                return node
        if not claim.names():
            return None if key else self._by_content(claim)
        compared = {node: self.compare(claim, node) for node in self._namesakes(claim)}
        fitting = [node for node, found in compared.items() if not found.conflicts]
        fitting = [node for node in fitting if node in self._earlier.in_document] or fitting
        # What the same words gave before is the same thing, even if a value has been edited.
        taken = self.nodes.values()
        fitting = fitting or [n for n in compared if n in self._earlier.in_part and n not in taken]
        if len(fitting) > 1:
            message = f"{len(fitting):,} entities have this name: {', '.join(fitting[:5])}"
            hint = "use the id of the one that is meant, or give the facts that tell them apart"
            refuse(fault("ambiguous", claim.label, message, hint))
        if compared and not fitting:
            node = next(iter(compared))
            self.lookalikes[claim.label] = node, compared[node].conflicts
        return next(iter(fitting), None)

    def _namesakes(self, claim: Claim) -> Iterator[str]:
        for path, name in claim.names():
            text = " ".join(name.lexical.split())
            for each in dict.fromkeys((text, text.lower(), text.capitalize(), text.title())):
                if each == text or _is_words(text):
                    spelt = Literal(each, name.datatype, name.language)
                    found = self._view.instances(None, [Filter(path, "=", spelt)])
                    for node in islice(found, _CANDIDATES):
                        if not iris.is_blank(node) and may_be(self._view, node, claim.of_class):
                            yield node

    def _by_content(self, claim: Claim) -> str | None:
        """Two things with no name can be alike in all that is said of them, and still be two.

        So it has to come from the same words, or have all the same values, with some text among
        them. A link does for that too, unless the claim is a mere part of another.
        """
        taken = set(self.nodes.values())
        here = (n for n in self._earlier.in_part if n not in taken and self._is_a(n, claim))
        compared = {node: self.compare(claim, node) for node in here}
        if node := _closest(compared):
            return node
        terms = [(v, term) for v in claim.values if (term := self.term(v)) is not None]
        is_part = claim.label in self._referred
        anchors = (
            Filter(value.path, "=", term)
            for value, term in terms
            if value.is_free_text or (isinstance(term, str) and not is_part)
        )
        paths = {iris.TYPE, LAYOUT, *(value.path for value in claim.values)}
        filters = sorted(anchors, key=lambda each: isinstance(each.value, str))
        for node in self._view.instances(claim.of_class, filters) if filters else ():
            is_alike = node not in taken and self._view.facts.outgoing(node).keys() <= paths
            if is_alike and self.compare(claim, node).shared == len(claim.values):
                return node
        return None

    def is_single(self, claim: Claim, path: str) -> bool:
        return vocabulary().fields(claim.of_class).get(path) == "one"

    def compare(self, claim: Claim, node: str) -> Comparison:
        terms, shared, new, conflicts = vocabulary(), 0, 0, list[str]()
        key = key_of(self.description(claim))
        for value in claim.values:
            path = value.path
            is_single = self.is_single(claim, path) or (key and path in key[1])
            if self.present(value, node) is not None:
                shared += 1
            elif is_single and self._view.inferred.values(node, path):
                conflicts.append(terms.key(path))
            else:
                new += 1
        return Comparison(shared, new, conflicts)

    def present(self, value: Value, node: str, taken: frozenset[Term] = frozenset()) -> Term | None:
        """The value of an entity's that a claim's value repeats."""
        values, term = self._view.inferred.values(node, value.path), value.term
        if isinstance(term, Link) and term.label in self.nested:
            claim = self._claims[term.label]
            others = (v for v in values if isinstance(v, str) and v not in taken)
            return _closest({v: self.compare(claim, v) for v in others if self._is_a(v, claim)})
        wanted = self.term(value)
        if wanted in values:
            return wanted
        if is_naming(value.path) and isinstance(wanted, Literal) and _is_words(wanted.lexical):
            names = (v for v in values if isinstance(v, Literal) and v.language == wanted.language)
            spelling = wanted.lexical.casefold().split()
            return next((v for v in names if v.lexical.casefold().split() == spelling), None)
        return None

    def _is_a(self, node: str, claim: Claim) -> bool:
        return may_be(self._view, node, claim.of_class)


def _closest(compared: Mapping[str, Comparison]) -> str | None:
    fitting = (node for node, c in compared.items() if not c.conflicts and (c.shared or not c.new))
    return max(fitting, key=lambda node: compared[node].shared, default=None)


def _is_words(name: str) -> bool:
    """Whether letter case is mere spelling in a name, as it is not in `CO` and `Co`."""
    return any(len(word) > 4 and word.isalpha() for word in name.split())
