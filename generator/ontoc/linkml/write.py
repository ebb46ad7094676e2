"""A schema as LinkML. A constraint goes into a metaslot where one says exactly the same."""

from collections import defaultdict
from collections.abc import Iterable
from typing import TypeAlias, TypeVar

from ..runtime.hierarchy import reachable
from ..runtime.values import iris
from ..runtime.values.forms import Json
from ..schema import expressions as ex
from ..schema.hierarchy import path_hierarchy
from ..schema.prefixes import Curies
from ..schema.spelling import default_names
from ..schema.terms import Axiom, Class, Constraint, Described, Property, Schema
from .annotations import FORMAT, AnnotationWriter, filled
from .documents import write_documents
from .elements import axioms_by_text, header_of
from .ranges import Element, RangeWriter, annotate
from .rules import rules_element

T = TypeVar("T", bound=Described)
_Sources: TypeAlias = dict[str, Json]
"""The id of the axiom that each metaslot comes from."""


def to_linkml(schema: Schema) -> Element:
    if schema.documents:
        return write_documents(schema, schema.documents)
    return _Writer(schema).document()


class _Writer:
    def __init__(self, schema: Schema) -> None:
        self._schema = schema
        self._curies = Curies(schema.prefixes)
        self._annotations = AnnotationWriter(self._curies)
        self._ranges = RangeWriter(schema, self._annotations)
        self._paths = path_hierarchy(schema.properties)
        self._on: defaultdict[ex.Expression, list[Constraint]] = defaultdict(list)
        for constraint in sorted(schema.constraints, key=lambda each: each.axiom):
            self._on[constraint.on].append(constraint)

    def document(self) -> Element:
        schema, ranges, short = self._schema, self._ranges, self._curies.compact
        for term in schema.classes.values():
            self._members(term)
        for datatype in schema.datatypes.values():
            self._datatype(datatype, datatype.definition)
        slots = {term.names.json: self._slot(term) for term in _by_name(schema.properties.values())}
        classes = {term.names.json: self._class(term) for term in _by_name(schema.classes.values())}
        prefix = next((self._curies.prefix(each + "x") for each in schema.namespaces), "")
        header: Element = {
            **header_of(schema, prefix),
            "classes": {**self._built_in_classes(), **classes},
            "slots": {**self._built_in_slots(), **slots},
            "types": dict(sorted(ranges.types.items())),
            "enums": dict(sorted(ranges.enums.items())),
        }
        general = sorted((c for group in self._on.values() for c in group), key=lambda c: c.axiom)
        check = self._annotations.check
        return annotate(
            filled(header),
            format=FORMAT,
            iri=None if schema.iri.isascii() else schema.iri,
            namespaces=list(schema.namespaces),
            context=schema.context,
            free_terms=[short(iri) for iri in schema.annotations],
            constraints=[{"on": check(each.on), **self._constraint(each)} for each in general],
            definitions=[
                {"class": short(each.iri), "when": check(each.when), "axiom": each.axiom}
                for each in sorted(schema.definitions, key=lambda each: each.axiom)
            ],
            rules=rules_element(schema.rules, schema.classes),
            individuals=[self._individual(iri) for iri in sorted(schema.individuals)],
            axioms=[self._axiom(number, axiom) for number, axiom in axioms_by_text(schema)],
        )

    def _built_in_classes(self) -> Element:
        return {
            self._ranges.entity: {
                "class_uri": "owl:Thing",
                "abstract": True,
                "slots": ["id", "type"],
            },
            self._ranges.anything: {"class_uri": "linkml:Any"},
        }

    def _built_in_slots(self) -> Element:
        return {
            "id": {"slot_uri": "ontoc:id", "identifier": True, "range": "uriorcurie"},
            "type": {"slot_uri": "ontoc:type", "range": self._ranges.anything},
        }

    def _described(self, term: Described, uri_key: str) -> Element:
        element: Element = {
            uri_key: (self._annotations.uri if "_" in uri_key else self._curies.compact)(term.iri),
            "title": term.label,
            "aliases": list(term.aliases),
            "description": term.description,
            "deprecated": term.deprecated,
        }
        return filled(element)

    def _named(self, element: Element, term: Described, **more: Json) -> Element:
        usual = default_names(term.names.json)
        return annotate(
            element,
            iri=None if term.iri.isascii() else term.iri,
            snake=term.names.snake if term.names.snake != usual.snake else None,
            portable=term.names.portable if term.names.portable != usual.portable else None,
            **more,
        )

    def _constraint(self, constraint: Constraint) -> Element:
        element: Element = {
            "check": self._annotations.check(constraint.check),
            "axiom": constraint.axiom,
        }
        return element | ({"severity": "warning"} if constraint.severity == "warning" else {})

    def _axiom(self, number: str, axiom: Axiom) -> Element:
        about: list[Json] = [self._curies.compact(iri) for iri in axiom.about]
        element: Element = {"id": number, "text": axiom.text, "about": about}
        return filled(
            element | {"declined": axiom.declined, "note": axiom.note, "excluded": axiom.excluded}
        )

    def _individual(self, iri: str) -> Element:
        term, write = self._schema.individuals[iri], self._annotations
        facts: Element = {
            write.iri(p): [write.term(v) for v in term.facts[p]] for p in sorted(term.facts)
        }
        return {"name": term.names.snake, **self._described(term, "uri"), "facts": facts}

    def _datatype(self, term: Described, definition: ex.Expression) -> None:
        ranges = self._ranges
        element = self._described(term, "datatype")
        iri = element.pop("datatype")
        if (enum := ranges.enum(definition)) is not None:
            ranges.enums[term.names.json] = annotate(element | enum, named=iri)
        elif isinstance(definition, ex.Datatype) and (base := ranges.range(definition, "")):
            element["typeof"] = base.pop("range")
            ranges.types[term.names.json] = annotate(element | base, named=iri)
        else:
            named = (each.iri for each in ex.walk(definition) if isinstance(each, ex.Datatype))
            element["typeof"] = ranges.base(next(named, iris.STRING))
            written = self._annotations.check(definition)
            ranges.types[term.names.json] = annotate(element, named=iri, definition=written)

    def _members(self, term: Class) -> None:
        """Write a class that lists its instances as an enum too, for the slots that refer to it."""
        for constraint in self._on.get(ex.IsA(term.iri), ()):
            check, ranges = constraint.check, self._ranges
            strict = isinstance(check, ex.OneOf) and constraint.severity == "error"
            if strict and (enum := ranges.enum(check)):
                name = ranges.members[term.iri] = ranges.fresh(term.names.json + "Enum")
                annotate(enum, members_of=term.names.json, axiom=constraint.axiom)
                ranges.enums[name] = enum
                self._on[constraint.on].remove(constraint)
                return

    def _class(self, term: Class) -> Element:
        name = self._class_name
        parents: list[Json] = [name(iri) for iri in term.parents]
        element = self._described(term, "class_uri") | filled(
            {
                "is_a": parents[0] if parents else self._ranges.entity,
                "mixins": parents[1:],
                "slots": [self._slot_name(iri) for iri in term.slots],
            }
        )
        usages: defaultdict[str, tuple[Element, _Sources]] = defaultdict(lambda: ({}, {}))
        sources: _Sources = {}
        disjoint: list[Json] = []
        keys: Element = {}
        others: list[Json] = []
        for constraint in self._on.pop(ex.IsA(term.iri), ()):
            check, strict = constraint.check, constraint.severity == "error"
            match check:
                case ex.AtLeast(path) | ex.AtMost(path) | ex.Only(path) if not iris.is_inverse(
                    path
                ):
                    first = isinstance(check, ex.AtMost) and path not in self._inherited(term)
                    if self._place(constraint, *usages[path], first):
                        continue
                case ex.Not(ex.IsA(iri)) if (
                    strict and iri != iris.THING and name(iri) not in disjoint
                ):
                    disjoint.append(name(iri))
                    sources[f"disjoint_with {name(iri)}"] = constraint.axiom
                    continue
                case ex.Key(term.iri, paths) if strict and not any(map(iris.is_inverse, paths)):
                    key = f"key_{len(keys) + 1}"
                    keys[key] = {"unique_key_slots": [self._slot_name(path) for path in paths]}
                    sources[f"unique_keys {key}"] = constraint.axiom
                    continue
                case _:
                    pass
            others.append(self._constraint(constraint))
        slot_usage: Element = {
            self._slot_name(path): annotate(_ordered(usage), sources=dict(sorted(origins.items())))
            for path, (usage, origins) in sorted(usages.items())
            if usage
        }
        element |= filled(
            {"slot_usage": slot_usage, "disjoint_with": disjoint, "unique_keys": keys}
        )
        equivalents: list[Json] = [name(iri) for iri in term.equivalents]
        origins = dict(sorted(sources.items()))
        return self._named(
            element, term, equivalents=equivalents, sources=origins, constraints=others
        )

    def _inherited(self, term: Class) -> set[str]:
        """The slots that a class has from its ancestors and its equivalents."""
        classes = self._schema.classes
        above = reachable(
            [term.iri], lambda iri: (*classes[iri].parents, *classes[iri].equivalents)
        )
        return {path for iri in above[1:] for path in classes[iri].slots}

    def _place(self, constraint: Constraint, slot: Element, sources: _Sources, first: bool) -> bool:
        """Put a constraint on values into a slot's metaslots, if some fit and are still free.

        Only the `first` to have a slot may make it single: its subclasses keep its shape.
        """
        native: Element | None = None
        match constraint.check, constraint.severity:
            case (ex.AtLeast(_, 1, ex.ANYTHING), "warning"):
                group, native = "recommended", {"recommended": True}
            case (ex.AtLeast(_, count, ex.ANYTHING), "error") if count:
                group, native = (
                    "minimum_cardinality",
                    {"required": True, "minimum_cardinality": count},
                )
            case (ex.AtLeast(path, 1, of), "error") if "has_member" not in sources:
                member = self._ranges.range(of, self._slot_name(path))
                group, native = "has_member", member and {"required": True, "has_member": member}
            case (ex.AtMost(_, count, ex.ANYTHING), "error"):
                single = first and count == 1
                group = "maximum_cardinality"
                native = {"multivalued": False} if single else {group: count}
            case (ex.Only(path, of), "error") if "range" not in sources and of != ex.ENTITY:
                group, native = "range", self._ranges.range(of, self._slot_name(path))
            case _:
                return False
        if not native or group in sources:
            return False
        slot |= native
        sources[group] = constraint.axiom
        return True

    def _slot(self, term: Property) -> Element:
        iri, name = term.iri, self._slot_name
        parents = list(term.parents)
        # LinkML has no cycles, so an equivalent property stays in the annotation.
        above: list[Json] = [
            name(path) for path in parents if path[0] != "^" and iri not in self._paths.supers(path)
        ]
        mutual = (path for path in parents if path[0] == "^" and path != "^" + iri)
        inverse = next(
            (p for p in mutual if "^" + iri in self._schema.properties[p[1:]].parents), None
        )
        element = self._described(term, "slot_uri") | filled(
            {
                "is_a": above[0] if above else None,
                "mixins": above[1:],
                "inverse": inverse and name(inverse[1:]),
                "symmetric": "^" + iri in parents,
                "transitive": term.transitive,
                "reflexive": term.reflexive,
                "inlined_as_list": term.inlined,
            }
        )
        native, sources, others = self._slot_constraints(iri)
        if "range" not in native and not above:
            native["range"] = (
                self._ranges.entity if term.kind == "object" else self._ranges.anything
            )
        native.setdefault("multivalued", True)
        write = self._annotations
        said = (inverse, "^" + iri)
        return self._named(
            element | _ordered(native),
            term,
            kind=None if term.kind == "any" else term.kind,
            parents=[
                write.path(p)
                for p in parents
                if p not in said and (p[0] == "^" or name(p) not in above)
            ],
            chains=[{"steps": [write.path(step) for step in chain]} for chain in term.chains],
            given=[{"class": write.iri(c), "value": write.term(v)} for c, v in term.given],
            ruled=term.ruled,
            sources=dict(sorted(sources.items())),
            constraints=others,
        )

    def _slot_constraints(self, iri: str) -> tuple[Element, _Sources, list[Json]]:
        native: Element = {}
        sources: _Sources = {}
        others: list[Json] = []
        for constraint in self._on.pop(ex.AtLeast(iri), ()):
            check = constraint.check
            key, value = self._characteristic(check, iri)
            if key and key not in sources and constraint.severity == "error":
                native[key], sources[key] = value, constraint.axiom
            elif not (
                isinstance(check, ex.AtMost | ex.Only)
                and check.path == iri
                and self._place(constraint, native, sources, first=True)
            ):
                others.append(self._constraint(constraint))
        return native, sources, others

    def _characteristic(self, check: ex.Check, iri: str) -> tuple[str, Json]:
        match check:
            case ex.IsA(domain) if domain != iris.THING:
                return "domain", self._class_name(domain)
            case ex.AnyOf(parts) if parts and ex.ENTITY not in parts:
                named: list[Json] = [
                    self._class_name(p.iri) for p in parts if isinstance(p, ex.IsA)
                ]
                return ("domain_of", named) if len(named) == len(parts) else ("", None)
            case ex.Not(ex.Loop(path)) if path == iri:
                return "irreflexive", True
            case ex.Apart(first, second) if first == iri and second == "^" + iri:
                return "asymmetric", True
            case _:
                return "", None

    def _class_name(self, iri: str) -> str:
        return self._schema.classes[iri].names.json

    def _slot_name(self, iri: str) -> str:
        return self._schema.properties[iri].names.json


def _ordered(element: Element) -> Element:
    return dict(sorted(element.items(), key=lambda item: (item[0] == "annotations", item[0])))


def _by_name(terms: Iterable[T]) -> list[T]:
    return sorted(terms, key=lambda term: term.names.json)
