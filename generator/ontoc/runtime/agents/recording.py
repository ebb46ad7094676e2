"""Claims as changes to the graph. They only ever add to it."""

from collections import Counter
from collections.abc import Mapping

from ..checking.violations import Refused, Violation
from ..hierarchy import components
from ..service.edits import Edit
from ..service.identity import content, key_of, minted, unique
from ..service.views import View, fault, is_inlined
from ..trees.terms import POSITION
from ..values import iris
from ..values.terms import Literal, Term, spelling
from ..vocabulary import vocabulary
from .library import Citation
from .matching import Earlier, Matcher
from .proposals import Claim, Link
from .slots import named_by
from .texts import Quotation

MAX_NESTED = 200
"""How many entities may nest in one, at any depth."""


class Recorder:
    """Writes claims into an edit, those that others refer to first."""

    def __init__(
        self,
        edit: Edit,
        base: str,
        claims: Mapping[str, Claim],
        earlier: Earlier,
    ) -> None:
        self._edit = edit
        self._base = base
        self._claims = claims
        self._minted: dict[object, str] = {}
        self._before = View(edit.before)
        self.matcher = Matcher(self._before, claims, earlier)
        self.faults: list[Violation] = []
        self.labels: dict[str, str] = {}
        """The claim that each node stands for."""
        self.created: list[str] = []
        self.citations: list[Citation] = []

    def record(self) -> None:
        claims, matcher = self._claims, self.matcher

        def referred(label: str) -> list[str]:
            return [other for _, other in claims[label].links() if other in claims]

        groups = list(components(claims, referred))
        self._find_nested(groups)
        order = [label for group in groups for label in group if label not in matcher.nested]
        for label in order:
            matcher.nodes[label] = self._settle(claims[label])
        for label in order:
            self._write(claims[label], matcher.nodes[label])
        for node in self.created:
            self._edit.created[node] = content(self._edit.facts().outgoing, node)

    def _find_nested(self, groups: list[list[str]]) -> None:
        """What only its owners hold is written anew in each of them."""
        claims, nested, sizes = self._claims, self.matcher.nested, Counter[str]()
        links = [link for claim in claims.values() for link in claim.links()]
        held = {label for path, label in links if is_inlined(path)}
        held -= {label for path, label in links if not is_inlined(path)}
        for label, *circle in groups:
            claim = claims[label]
            below = [other for _, other in claim.links()]
            size = 1 + sum(sizes[other] for other in below)
            is_free = claim.node or key_of(self.matcher.description(claim))
            if label in held and not (is_free or circle or label in below or size > MAX_NESTED):
                nested.add(label)
                sizes[label] = size

    def _settle(self, claim: Claim) -> str:
        if node := claim.node or self._identifier(claim):
            self.created += [node] * (
                not self._before.facts.outgoing(node) and node not in self.created
            )
            return node
        try:
            if node := self.matcher.find(claim):
                return node
        except Refused as refused:
            self.faults += refused.violations
        facts = self.matcher.description(claim)
        # Claims with the same key, or the same name and values, are one entity.
        key, said = key_of(facts), frozenset((value.path, value.term) for value in claim.values)
        mark = (
            (key[0], *key[2]) if key else (claim.of_class, said) if claim.names() else claim.label
        )
        if mark not in self._minted:
            names = minted(self._base, facts)
            free = (n for n in names if n not in self.created and not self._edit.stated(n))
            self._minted[mark] = next(free)
            self.created.append(self._minted[mark])
        return self._minted[mark]

    def _identifier(self, claim: Claim) -> str | None:
        """A document is named by its own identifier."""
        values = claim.values if vocabulary().has_documents else ()
        terms = ((v.path, v.term) for v in values if not isinstance(v.term, Link))
        node = next(filter(None, (named_by(claim.of_class, *each) for each in terms)), None)
        return node and self._edit.aliases.resolve(node)

    def _write(self, claim: Claim, node: str) -> None:
        matcher, taken = self.matcher, frozenset[Term]()
        self.labels[node] = claim.label
        if not self._before.inferred.is_a(node, claim.of_class):
            self._add(node, iris.TYPE, claim.of_class)
        self._cite(node, iris.TYPE, claim.of_class, claim.quotation, None)
        for value in claim.values:
            present = matcher.present(value, node, taken)
            if present is None and self._contradicts(claim, node, value.path):
                continue
            term = present or matcher.term(value)
            if isinstance(value.term, Link) and value.term.label in matcher.nested:
                term = str(present or f"_:b{unique()}")
                taken |= {term}
                if present is None and vocabulary().has_documents:
                    place = len(self._edit.draft.outgoing(node).get(value.path, ()))
                    self._edit.put(term, POSITION, [Literal(str(place), iris.INTEGER)])
                self._write(self._claims[value.term.label], term)
            if term is None:
                continue  # It refers to a claim that has a fault of its own.
            if present is None:
                self._add(node, value.path, term)
            self._cite(node, value.path, term, value.quotation, value.derived)

    def _contradicts(self, claim: Claim, node: str, path: str) -> bool:
        others = self._before.inferred.values(node, path)
        if not others or not self.matcher.is_single(claim, path):
            return False
        other, key = spelling(next(iter(others)))[1][:200], vocabulary().key(path)
        message = f"the graph has another {key} for {node}"
        message += "" if iris.is_blank(other) else f": {other}"
        hint = "a value is never replaced: leave it out, and list it as unresolved"
        self.faults.append(fault("conflict", claim.label, message, hint, path=path))
        return True

    def _add(self, node: str, path: str, term: Term) -> None:
        if node in vocabulary().known:
            message, hint = "it belongs to the ontology", "refer to it, and state nothing of it"
            self.faults.append(fault("read-only", self.labels[node], message, hint, path=path))
        else:
            self._edit.put(node, path, [term])

    def _cite(
        self, node: str, path: str, term: Term, quotation: Quotation, derived: str | None
    ) -> None:
        passage, words = quotation.passage.id, " ".join(quotation.text.split())
        self.citations.append(Citation(node, path, term, passage, words, derived))
