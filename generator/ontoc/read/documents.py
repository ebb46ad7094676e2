"""What the readers of document schemas share: the terms and axioms that they gather."""

from collections.abc import Mapping
from dataclasses import replace
from graphlib import CycleError, TopologicalSorter
from typing import Literal as Constant

from ..runtime.errors import refusal
from ..runtime.trees.terms import key_iri
from ..runtime.trees.values import text_of
from ..runtime.values import iris
from ..schema import assertions as a
from ..schema import expressions as ex
from ..schema.documents import Documents, Layout
from ..schema.facets import Unreadable
from ..schema.keywords import KeywordWriter
from ..schema.patterns import is_well_formed, searching, widened
from ..schema.prefixes import allocate_prefixes
from ..schema.spelling import is_portable, portable, snake
from ..schema.terms import Axiom, Class, Constraint, Names, Property, Schema, digest
from ..schema.widening import UNDECIDED, Widening

_WEAKENED = "A declined keyword lies within it, so it refuses only what it would in any case."


class Assembly:
    def __init__(self) -> None:
        self.classes: dict[str, Class] = {}
        self.layouts: dict[str, Layout] = {}
        self.properties: dict[str, Property] = {}
        """By key."""
        self._stated: list[tuple[str, a.Assertion, str]] = []
        self._axioms: dict[str, Axiom] = {}
        self._keywords = KeywordWriter(lambda iri, _: self.name(iri))

    def name(self, iri: str) -> str:
        return self.classes[iri].names.json

    def property(self, key: str, iri: str = "", description: str = "", deprecated: str = "") -> str:
        """The IRI of a key. The first to mention a key says what it is."""
        if key not in self.properties:
            wish = key if is_portable(key) and key[0].islower() else snake(key)
            self.properties[key] = Property(
                iri=iri or key_iri(key),
                names=Names(wish),
                label=key if key != wish and key.isprintable() else "",
                description=description,
                deprecated=deprecated,
            )
        return self.properties[key].iri

    def state(self, iri: str, assertion: a.Assertion, title: str = "") -> None:
        """Give a class a constraint. `title` is what the source calls it."""
        self._stated.append((iri, assertion, title))

    def decline(self, text: str, about: str, reason: str) -> None:
        self._axioms[digest(text)] = Axiom(text, (about,) if about else (), reason)

    def pattern(self, regex: str, owner: str) -> a.Assertion | None:
        """A search for a pattern, with `UNDECIDED` if it cannot be run. Nothing if malformed."""
        try:
            return searching(regex)
        except Unreadable as reason:
            if not is_well_formed(regex):
                return None
            why = f"No linear-time engine can run it: {reason}. What one can run of it is enforced."
            self.decline(f"{self.name(owner)}: pattern {text_of(regex)}", owner, why)
            return a.every([widened(regex), UNDECIDED])

    def schema(
        self,
        iri: str,
        language: Constant["JSON Schema", "LinkML"],
        root: str,
        namespace: str,
        prefixes: Mapping[str, str],
    ) -> Schema:
        self._refuse_loops()
        widening = Widening(lambda part: part is UNDECIDED, (each[:2] for each in self._stated))
        constraints = [c for each in self._stated if (c := self._constraint(*each, widening))]
        slots: dict[str, dict[str, None]] = {iri: {} for iri in self.classes}
        nesting: set[str] = set()
        for owner, assertion, _ in self._stated:
            slots[owner].update(dict.fromkeys(filter(None, [self._path(assertion)])))
            for part in a.walk(assertion):
                if isinstance(part, a.Member | a.Has):
                    self.property(part.key)
                if isinstance(part, a.Member) and self._may_nest(part.of):
                    nesting.add(part.key)
        properties = {
            term.iri: replace(term, inlined=key in nesting) for key, term in self.properties.items()
        }
        classes = {iri: replace(term, slots=(*slots[iri],)) for iri, term in self.classes.items()}
        spaces = [namespace, *(iris.split(each)[0] for each in (*classes, *properties))]
        keys = {term.iri: key for key, term in self.properties.items()}
        return Schema(
            iri=iri,
            name="",
            version="",
            prefixes=allocate_prefixes(spaces, {p: n for p, n in prefixes.items() if n in spaces}),
            namespaces=(namespace,),
            classes=classes,
            properties=properties,
            datatypes={},
            individuals={},
            axioms=self._axioms,
            constraints=tuple(dict.fromkeys(constraints)),
            definitions=(),
            documents=Documents(
                language=language, root=root, keys=keys, layouts=self.layouts, prefixes=prefixes
            ),
        )

    def _may_nest(self, assertion: a.Assertion) -> bool:
        parts = list(a.walk(assertion))
        if any(isinstance(p, a.Instance) and self.layouts[p.iri].kind != "datatype" for p in parts):
            return True
        return any(isinstance(part, a.Typed) and "object" in part.names for part in parts)

    def _path(self, assertion: a.Assertion) -> str:
        inner = assertion.of if isinstance(assertion, a.Advised) else assertion
        return self.property(inner.key) if isinstance(inner, a.Member | a.Has) else ""

    def _constraint(
        self, owner: str, stated: a.Assertion, title: str, widening: Widening
    ) -> Constraint | None:
        assertion, path = widening.of(stated), self._path(stated)
        if assertion is a.ALWAYS or assertion is a.Advised(a.ALWAYS):
            return None
        advised = isinstance(assertion, a.Advised)
        assertion = assertion.of if isinstance(assertion, a.Advised) else assertion
        text = describe(self.name(owner), assertion, self._keywords, title) + " (advised)" * advised
        note = "" if widening.of(stated) is stated else _WEAKENED
        self._axioms[digest(text)] = Axiom(text, (owner, *filter(None, [path])), note=note)
        check = a.Holds(assertion, path)
        return Constraint(ex.IsA(owner), check, digest(text), "warning" if advised else "error")

    def _refuse_loops(self) -> None:
        needs: dict[str, set[str]] = {iri: set() for iri in self.classes}
        for owner, assertion, _ in self._stated:
            needs[owner].update(p.iri for p in a.in_place(assertion) if isinstance(p, a.Instance))
        try:
            TopologicalSorter(needs).prepare()
        except CycleError as error:
            cause = f"{self.name(error.args[1][0])} refers to itself for the very same value"
            raise refusal(
                "invalid-value", "", cause, "refer to it from a property or an item"
            ) from None


def distribution_for(name: str) -> str:
    """The name of the package, unless the user gives one."""
    return f"{portable(name).lower()[:60].rstrip('_')}-ontology-tools"


def describe(owner: str, assertion: a.Assertion, keywords: KeywordWriter, title: str = "") -> str:
    """The text of an axiom."""
    match assertion:
        case a.Has(key):
            return f"{owner} requires {key if key.isidentifier() else text_of(key)}"
        case a.Member(key, of) if not title:
            unsaid = "".join(map(_unsaid, a.walk(of)))
            name = key if key.isprintable() else text_of(key)
            return f"{owner}.{name}: {text_of(keywords.schema(of))}{unsaid}"
        case a.OtherMembers(_, _, of):
            return f"{owner}: {text_of({'additionalProperties': keywords.schema(of)})}"
        case _:
            said = text_of(keywords.schema(assertion)) + "".join(map(_unsaid, a.walk(assertion)))
            return f"{owner}{title and ', ' + title}: {said}"


def _unsaid(part: a.Assertion) -> str:
    match part:
        case a.Link(iri):
            return f", referring to {iris.split(iri)[1]}"
        case a.Unique(keys) if keys:
            return f", unique by {' and '.join(keys)}"
        case a.Format(name) if name.startswith("xsd-"):
            return f", an {name}"
        case a.Advised(a.Format(name)):
            return f", with a warning unless of format {name}"
        case _:
            return ""
