"""What a model proposes, and the claims that are left once its words have been checked."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Annotated, NamedTuple, TypeAlias

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

from ..checking.violations import Refused, Violation
from ..errors import suggestion
from ..service.terms import why_unwritable
from ..service.views import View, class_named, fault, property_named, refuse
from ..values import iris
from ..values.forms import Unquoted
from ..values.terms import ILL_FORMED, Literal, Term
from ..vocabulary import vocabulary
from .briefing import Briefing, is_naming, takes_label
from .quotations import SHORTEST, fold
from .slots import plan_of
from .texts import Passage, Quotation, Text

MAX_ENTITIES = 500
MAX_QUOTE = 2_000


def _as_text(value: object) -> object:
    return json.dumps(value) if isinstance(value, bool | int | float) else value


Words = Annotated[str, BeforeValidator(_as_text)]


class Form(BaseModel):
    """Something that a model fills in."""

    model_config = ConfigDict(extra="forbid")


class Fact(Form):
    """One value of one field."""

    field: str
    value: Words = Field(description="A plain value, or the id of another entity.")
    quote: str | None = Field(None, description="Its words, if not the entity's own quote.")
    derived: str | None = Field(None, description="How it follows, if it is not spelt out.")
    language: str | None = Field(None, description="A language tag, if the field takes one.")


class Entity(Form):
    """Something that the document describes."""

    id: Words = Field(description="A short name of your choice, or the id of an existing entity.")
    type: str = Field(description="Its class.")
    quote: str = Field(description="The words that speak of it, copied exactly.")
    facts: list[Fact] = Field(default_factory=list[Fact], max_length=1_000)


class Doubt(Form):
    """Something that the document mentions, and that cannot be recorded truthfully."""

    id: Words | None = Field(None, description="Its id, if you have submitted it before.")
    what: str
    reason: str


class Proposal(Form):
    """Submit all that the document states. Nothing is written unless it passes the checks."""

    entities: list[Entity] = Field(max_length=MAX_ENTITIES)
    unresolved: list[Doubt] = Field(default_factory=list[Doubt], max_length=MAX_ENTITIES)


Fault: TypeAlias = tuple[Violation, Fact | None]
"""A violation by the model's id for the entity, with the fact at fault if it is just one."""


class Link(NamedTuple):
    """A reference to another claim."""

    label: str


class Value(NamedTuple):
    path: str
    term: Term | Link
    quotation: Quotation
    derived: str | None
    is_free_text: bool


@dataclass
class Claim:
    """An entity in the ontology's terms, with words from the document for each value."""

    label: str
    of_class: str
    quotation: Quotation
    node: str | None
    """The existing entity that the model named."""
    values: list[Value] = field(default_factory=list[Value])

    def links(self) -> list[tuple[str, str]]:
        return [(v.path, v.term.label) for v in self.values if isinstance(v.term, Link)]

    def names(self) -> list[tuple[str, Literal]]:
        values = (v for v in self.values if is_naming(v.path))
        return [(v.path, v.term) for v in values if isinstance(v.term, Literal)]


def called(entity: Entity) -> str:
    """How a report speaks of an entity that may never have come to be."""
    name = next((fact.value for fact in entity.facts if is_naming(f"/{fact.field}")), entity.id)
    return f"{entity.type} {name}"[:200]


class Reader:
    """Reads a proposal. What is at fault is left out of `claims`, and is in `faults`."""

    def __init__(self, view: View, briefing: Briefing, text: Text, part: Sequence[Passage]) -> None:
        self._view = view
        self._briefing = briefing
        self._text = text
        self._part = part
        self._labels: set[str] = set()
        self._quotations: dict[str, Quotation | None] = {}
        self.claims: dict[str, Claim] = {}
        self.faults: list[Fault] = []

    def read(self, entities: Sequence[Entity]) -> None:
        self._labels = {entity.id for entity in entities}
        for entity in entities:
            try:
                claim = self._claim(entity)
            except Refused as refused:
                self.faults.append((refused.violations[0]._replace(entity=entity.id), None))
                continue
            self.claims[entity.id] = claim
            for fact in entity.facts:
                path = None
                try:
                    path = self._path(claim, fact.field)
                    claim.values.append(self._value(claim, path, fact))
                except Refused as refused:
                    found = refused.violations[0]._replace(entity=entity.id, path=path)
                    self.faults.append((found, fact))

    def _claim(self, entity: Entity) -> Claim:
        if entity.id in self.claims:
            refuse(fault("id", "", "two entities have this id", "give each its own"))
        iri, node = class_named(entity.type), self._existing(entity.id)
        if node and not may_be(self._view, node, iri):
            message = f"this id is that of an entity that is no {entity.type}"
            refuse(fault("class", "", message, "correct the id or the class"))
        return Claim(entity.id, iri, self._quotation(entity.quote), node)

    def _existing(self, name: str) -> str | None:
        facts = self._view.facts
        node = facts.aliases.resolve(vocabulary().expand(name))
        return node if not why_unwritable(node) and facts.outgoing(node) else None

    def _quotation(self, words: str) -> Quotation:
        if not SHORTEST <= len(fold(words)) <= MAX_QUOTE:
            message = f"a quote has from {SHORTEST} to {MAX_QUOTE:,} characters"
            refuse(fault("quotation", "", message, "quote one sentence or clause"))
        if words not in self._quotations:
            self._quotations[words] = self._text.quoted(words, self._part)
        if not (quotation := self._quotations[words]):
            message = f"the document does not say {words[:200]!r}"
            hint = "copy one unbroken stretch of it exactly, or leave the fact out"
            refuse(fault("quotation", "", message, hint, value=words[:200]))
        return quotation

    def _path(self, claim: Claim, name: str) -> str:
        terms = vocabulary()
        if name == "label" and takes_label(claim.of_class):
            return iris.LABEL
        if (path := property_named(name)) not in terms.properties:
            hint = suggestion(name, map(terms.key, terms.fields(claim.of_class))) or "leave it out"
            refuse(fault("unknown-field", "", f"there is no field {name}", hint))
        return path

    def _value(self, claim: Claim, path: str, fact: Fact) -> Value:
        quotation = self._quotation(fact.quote) if fact.quote else claim.quotation
        term = self._term(claim, path, fact)
        if not isinstance(term, Link) and (cause := why_unwritable(term)):
            refuse(fault("shape", "", f"{fact.field} cannot be stored: {cause}", "correct it"))
        is_text = isinstance(term, Literal) and isinstance(term.value, str)
        is_free = is_text and not self._briefing.is_choice(self._view, claim.of_class, path)
        # A choice from a list, like a truth value, interprets the words and is not in them.
        if not isinstance(term, Literal) or is_text != is_free or self._is_spelt(term, quotation):
            return Value(path, term, quotation, None, is_free)
        if not (fact.derived or "").strip():
            where = "document" if is_text else "quote"
            message = f"{fact.field} is {fact.value[:200]!r}, which is not in the {where}"
            hint = "quote the words that state it, say in `derived` how it follows, or leave it out"
            refuse(fault("unsupported", "", message, hint, value=fact.value[:200]))
        return Value(path, term, quotation, fact.derived, is_free)

    def _term(self, claim: Claim, path: str, fact: Fact) -> Term | Link:
        terms, text = vocabulary(), fact.value.strip()
        form = terms.form(path)
        if not text:
            refuse(fault("shape", "", f"{fact.field} is empty", "leave it out"))
        if form.references and path != iris.LABEL:
            if fact.value in self._labels:
                return Link(fact.value)
            if node := self._existing(text):
                return node
        if form.only_references:
            if iris.is_iri(text) and fold(text) in self._text.wording.folded:
                return text
            message = f"{fact.field} is {text[:200]!r}, and no entity has this id"
            hint = "submit that entity too, or give the id that a tool returned"
            refuse(fault("dangling-reference", "", message, hint, value=text[:200]))
        if fact.language and form.allows(tagged := Literal(text, language=fact.language)):
            return tagged
        is_text = terms.has_documents and plan_of(claim.of_class, terms.key(path)).text
        try:
            return form.read(text if is_text or path == iris.LABEL else Unquoted(text))
        except ValueError as error:
            refuse(fault("shape", "", f"{fact.field}: {error}", "give a plain value"))

    def _is_spelt(self, term: Literal, quotation: Quotation) -> bool:
        value = term.value
        if isinstance(value, bool) or term.space == ILL_FORMED:
            return True
        if isinstance(value, int | float | Decimal):
            return quotation.has_number(Decimal(str(value)))
        if isinstance(value, str):
            return fold(value) in self._text.wording.folded
        if term.datatype in (iris.XSD + "date", iris.XSD + "dateTime"):
            # Months have names and years are often understood, but the day is written in digits.
            day = term.lexical.lstrip("-").split("-")[2][:2]
            return quotation.has_digits(int(day))
        return True


def may_be(view: View, node: str, iri: str) -> bool:
    """Whether an entity is of a class, or the class only says more exactly what it is."""
    stated = view.facts.outgoing(node).get(iris.TYPE, ())
    return view.inferred.is_a(node, iri) or not vocabulary().ancestors((iri,)).isdisjoint(stated)
