"""The classes of a schema of documents, with all that each inherits."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from ..schema import assertions as a
from ..schema import expressions as ex
from ..schema.documents import Documents, Layout
from ..schema.terms import Class, Property
from .json_types import ANY, JsonType, Typing, joined, met
from .resolve import Model


class Stated(NamedTuple):
    """An assertion with the axiom that it comes from, and the property that it is about."""

    assertion: a.Assertion
    axiom: str
    path: str = ""


class DocumentField(NamedTuple):
    key: str
    term: Property
    type: JsonType
    required: bool
    description: str


@dataclass(frozen=True, slots=True)
class DocumentClass:
    term: Class
    layout: Layout
    bases: list[str]
    stated: list[Stated]
    """Its constraints, inherited ones too. One that only warns is `Advised`."""
    fields: Mapping[str, DocumentField]
    designated: Mapping[str, str]
    """The class for each value of its designator, from the most specific up to itself."""


class DocumentSchema:
    def __init__(self, model: Model, documents: Documents) -> None:
        self.model, self.documents = model, documents
        schema, hierarchy = model.schema, model.logic.classes
        self.properties = {documents.keys[iri]: term for iri, term in schema.properties.items()}
        """By key."""
        self._stated = self._inherit()
        self.whole = cache(self._whole)
        self.typing = Typing(documents.layouts, self.whole)
        self._members = cache(self._find_members)
        self.classes: dict[str, DocumentClass] = {}
        """Each after its parents."""
        for iri, of in model.classes.items():
            layout = documents.layouts[iri]
            below = hierarchy.descendants(iri) & schema.classes.keys() if layout.designator else ()
            designated: dict[str, str] = {}
            for each in sorted(below, key=lambda each: (-len(hierarchy.ancestors(each)), each)):
                for text in documents.layouts[each].designations:
                    designated.setdefault(text, each)
            fields = self._fields(iri, of.term.parents) if layout.kind == "object" else {}
            stated = [self._spelt_out(each, fields) for each in self._stated[iri]]
            self.classes[iri] = DocumentClass(of.term, layout, of.bases, stated, fields, designated)
        self.models = {i: of for i, of in self.classes.items() if of.layout.kind != "datatype"}

    def name(self, iri: str) -> str:
        return self.model.schema.classes[iri].names.json

    def _inherit(self) -> dict[str, list[Stated]]:
        own: defaultdict[ex.Expression, list[Stated]] = defaultdict(list)
        for each in self.model.schema.constraints:
            if isinstance(check := each.check, a.Holds):
                said = a.Advised(check.assertion) if each.severity == "warning" else check.assertion
                own[each.on].append(Stated(said, each.axiom, check.path))
        stated: dict[str, list[Stated]] = {}
        for iri, of in self.model.classes.items():
            parents = of.term.parents if self.documents.language == "LinkML" else ()
            overrides = set(self.documents.layouts[iri].overrides)
            above = (each for p in parents for each in stated[p] if each.path not in overrides)
            inherited = (each for each in above if not _is_of_other_keys(each.assertion))
            distinct: dict[a.Assertion, Stated] = {}
            for one in (*inherited, *own[ex.IsA(iri)]):
                distinct.setdefault(one.assertion, one)
            stated[iri] = list(distinct.values())
        return stated

    def _whole(self, iri: str) -> a.Assertion:
        return a.every(each.assertion for each in self._stated[iri])

    def _spelt_out(self, stated: Stated, fields: Iterable[str]) -> Stated:
        if stated.assertion not in (a.Closed(), a.Advised(a.Closed())):
            return stated
        closed = a.OtherMembers((*fields,), (), a.NEVER)
        return stated._replace(
            assertion=closed if stated.assertion is a.Closed() else a.Advised(closed)
        )

    def _fields(self, iri: str, parents: tuple[str, ...]) -> dict[str, DocumentField]:
        types, required = self._members(self.whole(iri))
        layout, fields = self.documents.layouts[iri], dict[str, DocumentField]()
        above = [self.classes[parent].fields for parent in parents]
        # A field whose constraints are all excluded is still one.
        own = (self.documents.keys[path] for path in self.model.schema.classes[iri].slots)
        for key in dict.fromkeys((*types, *own, *(key for each in above for key in each))):
            if term := self.properties.get(key):
                inherited = (each[key].description for each in above if key in each)
                words = layout.descriptions.get(key) or next(inherited, term.description)
                typed = self.typing.designator(types[key]) if key == layout.designator else None
                typed = typed or types.get(key, ANY)
                fields[key] = DocumentField(key, term, typed, key in required, words)
        return fields

    def _find_members(self, assertion: a.Assertion) -> tuple[dict[str, JsonType], frozenset[str]]:
        """The type of each key that an assertion describes, and the keys that it requires."""
        match assertion:
            case a.Member(key, of):
                return {key: self.typing.of(of)}, frozenset()
            case a.Has(key):
                return {key: ANY}, frozenset([key])
            case a.Instance(iri):
                return self._members(self.whole(iri))
            case a.Advised(a.Member(key)):
                return {key: ANY}, frozenset()
            case a.Some(parts) | a.One(parts):
                return self._alternatives(parts), frozenset()
            case a.When(_, then, otherwise) if self.documents.language != "LinkML":
                return self._alternatives((then, otherwise)), frozenset()
            case a.Every(parts):
                types: dict[str, JsonType] = {}
                maybe: dict[str, JsonType] = {}
                for part in parts:
                    if isinstance(part, a.Some | a.One | a.When):
                        maybe = {**self._members(part)[0], **maybe}
                        continue
                    for key, typed in self._members(part)[0].items():
                        types[key] = met(types[key], typed) if key in types else typed
                required = frozenset[str]().union(*(self._members(part)[1] for part in parts))
                return {**types, **{k: t for k, t in maybe.items() if k not in types}}, required
            case _:
                return {}, frozenset()

    def _alternatives(self, parts: Iterable[a.Assertion]) -> dict[str, JsonType]:
        found: defaultdict[str, list[JsonType]] = defaultdict(list)
        for part in parts:
            for key, typed in self._members(part)[0].items():
                found[key].append(typed)
        return {
            key: joined([t for t in types if t is not ANY] or [ANY]) for key, types in found.items()
        }


def _is_of_other_keys(assertion: a.Assertion) -> bool:
    """What a class says of the keys that it lacks is no rule for a subclass, which has more."""
    inner = assertion.of if isinstance(assertion, a.Advised) else assertion
    return isinstance(inner, a.Closed | a.OtherMembers)
