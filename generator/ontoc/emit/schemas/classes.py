"""`schema.json`: a definition for each class, under `#/$defs/<Class>`."""

from collections import defaultdict
from functools import cache
from urllib.parse import quote

from ...model.fields import Field
from ...model.resolve import ClassModel, Model
from ...model.triggers import triggers
from ...runtime.values import iris
from ...runtime.values.forms import VALUE
from ...schema import expressions as ex
from ...schema.terms import Constraint, Described
from ..languages.data import json_file, json_lines
from ..phrases import summary
from .entities import EntitySchemas
from .fields import field_schema
from .logic import JsonSchema, Keywords, all_of, any_of, keywords, negation
from .values import SHARED, ValueSchemas, reference, typed_literals

INDENTED_UP_TO = 100
"""A schema of more classes, or of their tools, has a line for each and no indentation."""

_NULL: Keywords = {"type": "null"}


def annotated(schema: Keywords, term: Described, description: str) -> Keywords:
    """A schema with the words of its term."""
    words: Keywords = {"title": term.label} if term.label else {}
    words |= {"description": description} if description else {}
    return {**words, **schema, **({"deprecated": True} if term.deprecated else {})}


class ClassSchemas:
    def __init__(self, model: Model) -> None:
        self._model = model
        self._logic = logic = model.logic
        self._values = ValueSchemas(model, portable=False)
        self.entities = EntitySchemas(model, self._values)
        self._homes: dict[Field, Keywords] = {}
        """A reference to where each field is spelt out, which its subclasses share."""
        self._rules: defaultdict[str, list[Constraint]] = defaultdict(list)
        self._excluded: defaultdict[str, set[str]] = defaultdict(set)
        self._translated = cache(self._rule)
        for constraint in logic.errors:
            match constraint.on, constraint.check:
                case (ex.IsA(iri), ex.Not(ex.IsA(other))) if iris.THING not in (iri, other):
                    self._excluded[iri].add(other)
                    self._excluded[other].add(iri)
                case _ if not self._is_in_fields(constraint):
                    for trigger in triggers(constraint.on):
                        self._rules[
                            trigger.iri if isinstance(trigger, ex.IsA) else iris.THING
                        ].append(constraint)
                case _:
                    pass

    def file(self) -> bytes:
        model, schema = self._model, self._model.schema
        classes = {each.term.names.json: self._class(each) for each in model.classes.values()}
        shared = {**self._entities(), **SHARED}
        for iri in sorted(self.entities.tested):
            names = sorted(map(model.name, model.logic.classes.descendants(iri)))
            shared[f"_is_{model.name(iri)}"] = _one_or_many({"enum": names})
        shared["_is_an_iri"] = _one_or_many({"type": "string", "pattern": ":"})
        shared |= {
            name: each for name, each in typed_literals().items() if name in self._values.spaces
        }
        head = {
            "$schema": "https://json-schema.org/draft/2020-12/schema",
            "$id": f"urn:ontoc:{schema.name}:{schema.version}",
            "title": schema.title or schema.name,
        }
        definitions = {**dict(sorted(classes.items())), **shared}
        if len(classes) <= INDENTED_UP_TO:
            return json_file({**head, "$defs": definitions})
        return json_lines(head, "$defs", definitions)

    def _is_in_fields(self, constraint: Constraint) -> bool:
        """Whether the schemas of the fields say all that a schema can of a constraint."""
        check, path = constraint.check, ex.subjects_of(constraint.on)
        if not path and (not isinstance(constraint.on, ex.IsA) or constraint.on == ex.ENTITY):
            return False
        if isinstance(check, ex.Only | ex.AtMost) and (not path or path == check.path):
            return len(self._logic.forward_subs(check.path)) < 2 or (
                bool(path) and isinstance(check, ex.Only)
            )
        if isinstance(check, ex.AtLeast) and not path:
            return self._logic.paths.starts(check.path) == [check.path]
        if not isinstance(check, ex.Expression):
            return bool(path)
        return bool(path) and all(isinstance(part, ex.IsA) for part in ex.disjuncts(check))

    def _rule(self, constraint: Constraint, known: frozenset[str]) -> JsonSchema:
        applies = self.entities.of(constraint.on, known, wide=False).schema
        if applies is False:
            return True
        return any_of([negation(applies), self.entities.of(constraint.check, known).schema])

    def _rules_of(self, iri: str, known: frozenset[str]) -> list[JsonSchema]:
        return [
            self._translated(each, known & {*ex.mentions(each.on), *ex.mentions(each.check)})
            for each in self._rules.get(iri, ())
        ]

    def _class(self, model: ClassModel) -> Keywords:
        term, name = model.term, model.term.names.json
        known = self._logic.classes.ancestors(term.iri)
        properties: Keywords = {"id": reference("_id"), "type": self._type(term.iri, known)}
        required: list[str] = []
        rules = [
            rule
            for iri in sorted(known - {iris.THING})
            if iri in self._rules
            for rule in self._rules_of(iri, known)
        ]
        rules += self._rules_of(iris.THING, known)
        for field in model.fields.values():
            key = field.property.term.names.json
            if field.at_least:
                required.append(key)
            if field in self._homes:
                properties[key] = self._homes[field]
            else:
                properties[key] = self._field(field)
                pointer = quote(key.replace("~", "~0"))
                self._homes[field] = {"$ref": f"{reference(name)['$ref']}/properties/{pointer}"}
            if not field.exact and (domain := self._domain(field, known)) is not True:
                rules.append(domain)
        schema: Keywords = {"type": "object", "properties": properties}
        schema |= {"required": sorted(required)} if required else {}
        # An entity of further classes, or of a subclass, may have their keys too.
        further = {
            "required": ["type"],
            "properties": {"type": {"not": {"enum": [name, [name], None]}}},
        }
        schema["allOf"] = [
            reference("_any_entity"),
            {"if": further, "then": reference("_any_class")},
            *(rule for rule in rules if rule is not True),
        ]
        return annotated({**schema, "unevaluatedProperties": False}, term, term.description)

    def _domain(self, field: Field, known: frozenset[str]) -> JsonSchema:
        present = self.entities.of(ex.AtLeast(field.property.term.iri), known, wide=False).schema
        return any_of([negation(present), self.entities.of(field.property.domain, known).schema])

    def _type(self, iri: str, known: frozenset[str]) -> JsonSchema:
        excluded = self._logic.classes.topmost(
            other for each in known for other in self._excluded.get(each, ())
        )
        own = iri in self._logic.gaining or any_of([self.entities.of_type(iri, wide=True), _NULL])
        others = any_of(self.entities.of_type(other, wide=False) for other in sorted(excluded))
        return keywords(all_of([own, negation(others)])) if excluded.isdisjoint(known) else False

    def _field(self, field: Field) -> Keywords:
        term = field.property.term
        nested = None
        if term.inlined and field.property.form.only_references:
            names = (
                "_nested" if iri == iris.THING else self._model.name(iri)
                for iri in field.type.classes
            )
            nested = any_of(map(reference, names))
        schema = field_schema(field, self._values, field.at_least, nested)
        if field.at_least:
            schema = keywords(
                all_of([schema, "type" in schema or "anyOf" in schema or negation(_NULL)])
            )
        elif isinstance(kind := schema.get("type"), str) and not schema.keys() & {
            "enum",
            "allOf",
            "not",
        }:
            schema = {**schema, "type": [kind, "null"]}
        else:
            schema = keywords(any_of([schema, _NULL]))
        return annotated(schema, term, term.description)

    def _entities(self) -> dict[str, JsonSchema]:
        """The keys that are no fields of a class: on any entity, and on one of further classes."""
        anywhere: Keywords = {}
        elsewhere: Keywords = {}
        domains: Keywords = {}
        for field in self._model.anywhere.values():
            model, key = field.property, field.property.term.names.json
            item = self._values.of(field.range, model.form).schema
            listed: Keywords = {"type": "array", "items": keywords(item), "uniqueItems": True}
            listed |= {} if field.at_most is None else {"maxItems": field.at_most}
            bare = field.at_most != 0 and all_of([{"not": {"type": "array"}}, item])
            schema = any_of([listed, bare, _NULL])
            hosts = model.hosts
            if hosts is None or not self._logic.gaining.keys().isdisjoint(hosts):
                anywhere[key] = annotated(keywords(schema), model.term, summary(model.term))
            else:
                elsewhere[key] = schema
            if (domain := self._domain(field, frozenset())) is not True and key in elsewhere:
                domains[key] = domain
        names = {
            "anyOf": [
                {"enum": sorted(map(self._model.name, self._model.classes))},
                {"pattern": ":"},
            ]
        }
        types = {
            "anyOf": [
                {"type": "string", **names},
                {"type": "array", "items": {"type": "string", **names}},
                _NULL,
            ]
        }
        return {
            "_id": {"description": "The entity's IRI.", "anyOf": [reference("_node"), _NULL]},
            "_any_entity": {"properties": anywhere, "patternProperties": {":": True}},
            "_any_class": {"properties": {"type": types, **elsewhere}, "dependentSchemas": domains},
            "_nested": {"type": "object", "not": {"required": [VALUE]}},
        }


def _one_or_many(name: Keywords) -> Keywords:
    return {"anyOf": [name, {"type": "array", "contains": name}]}
