"""`schema.json`: a definition for each class, under `#/$defs/<Class>`."""

from functools import cache
from urllib.parse import quote

from ...model.fields import Field
from ...model.resolve import ClassModel, Model
from ...runtime.values import iris
from ...runtime.values.forms import VALUE, Form
from ...schema import expressions as ex
from ...schema.terms import Described
from ..languages.data import json_file, json_lines
from ..phrases import summary
from .entities import EntitySchemas
from .fields import field_schema
from .logic import JsonSchema, Keywords, all_of, any_of, keywords, negation
from .rules import EntityRules
from .values import SHARED, ValueSchemas, reference, typed_literals

INDENTED_UP_TO = 100
"""A schema of more classes, or of their tools, has a line for each and no indentation."""

_LISTED_UP_TO = 40
"""A class that inherits more fields refers to its parents' definitions, and does not list them."""
_NULL: Keywords = {"type": "null"}
_ABSENT: Keywords = {"enum": [None, []]}


def annotated(schema: Keywords, term: Described, description: str) -> Keywords:
    """A schema with the words of its term."""
    words: Keywords = {"title": term.label} if term.label else {}
    words |= {"description": description} if description else {}
    return {**words, **schema, **({"deprecated": True} if term.deprecated else {})}


class ClassSchemas:
    def __init__(self, model: Model) -> None:
        self._model = model
        self._logic = model.logic
        self._values = ValueSchemas(model, portable=False)
        self._checks = EntitySchemas(model, self._values)
        self._rules = EntityRules(model, self._checks)
        self._homes: dict[Field, Keywords] = {}
        """A reference to where each field is spelt out, which its subclasses share."""
        self._shared: dict[str, JsonSchema] = {}
        self._inherited = cache(self._fields_of)
        self._loose = cache(self._loose_field)

    def file(self) -> bytes:
        model, schema = self._model, self._model.schema
        classes = {each.term.names.json: self._class(each) for each in model.classes.values()}
        shared = {**self._entities(), **self._shared, **self._rules.definitions, **SHARED}
        for iri in sorted(self._checks.tested):
            names = sorted(map(model.name, model.logic.classes.descendants(iri)))
            shared[f"_is_{model.name(iri)}"] = _one_or_many({"enum": names})
        shared |= self._values.lists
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

    def _class(self, model: ClassModel) -> Keywords:
        term, name = model.term, model.term.names.json
        kind = self._rules.of_type(term.iri)
        properties: Keywords = {"id": reference("_id"), "type": kind}
        listed = len(model.fields) - len(model.declared) <= _LISTED_UP_TO
        for path in model.fields if listed else model.declared:
            properties[self._model.name(path)] = self._homes.get(
                model.fields[path]
            ) or self._spelt_out(model.fields[path], name)
        schema: Keywords = {"type": "object", "properties": properties}
        if required := sorted(self._model.name(path) for path in self._rules.required(model)):
            schema["required"] = required
        # An entity of further classes, or of a subclass, may have their keys too.
        further = {
            "required": ["type"],
            "properties": {"type": {"not": {"enum": [name, [name], None]}}},
        }
        schema["allOf"] = [
            *map(
                reference,
                ()
                if listed
                else dict.fromkeys(n for base in model.bases for n in self._inherited(base)),
            ),
            reference("_any_entity"),
            {"if": further, "then": reference("_any_class")},
            *self._rules.of_class(model),
        ]
        return annotated({**schema, "unevaluatedProperties": False}, term, term.description)

    def _spelt_out(self, field: Field, owner: str) -> Keywords:
        pointer = quote(field.property.term.names.json.replace("~", "~0"))
        self._homes[field] = {"$ref": f"{reference(owner)['$ref']}/properties/{pointer}"}
        return self._field(field)

    def _fields_of(self, iri: str) -> tuple[str, ...]:
        """The names of the definitions that together hold all the fields of a class."""
        model = self._model.classes[iri]
        above = tuple(dict.fromkeys(name for base in model.bases for name in self._inherited(base)))
        if not model.declared:
            return above
        name = f"_fields_of_{model.term.names.json}"
        own = {self._model.name(path): self._homes[model.fields[path]] for path in model.declared}
        self._shared[name] = {
            "properties": own,
            **({"allOf": [*map(reference, above)]} if above else {}),
        }
        return (name,)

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

    def _loose_field(
        self, values: ex.Expression, datatypes: tuple[str, ...], references: bool, most: int | None
    ) -> JsonSchema:
        """A key that is no field, and so may hold a list or one bare value."""
        item = self._values.of(values, Form(datatypes, references)).schema
        listed: Keywords = {"type": "array", "items": keywords(item), "uniqueItems": True}
        listed |= {} if most is None else {"maxItems": most}
        return any_of([listed, most != 0 and all_of([{"not": {"type": "array"}}, item]), _NULL])

    def _entities(self) -> dict[str, JsonSchema]:
        """The keys that are no fields of a class: on any entity, and on one of further classes."""
        anywhere: Keywords = {}
        elsewhere: Keywords = {}
        domains: Keywords = {}
        for field in self._model.anywhere.values():
            model, key = field.property, field.property.term.names.json
            schema = self._loose(
                field.range, model.form.datatypes, model.form.references, field.at_most
            )
            hosts = model.hosts
            if hosts is None or not self._logic.gaining.keys().isdisjoint(hosts):
                anywhere[key] = annotated(keywords(schema), model.term, summary(model.term))
            else:
                elsewhere[key] = schema
                if (domain := self._checks.of(model.domain, frozenset()).schema) is not True:
                    domains[key] = any_of([{"properties": {key: _ABSENT}}, domain])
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
            "_any_entity": {
                "properties": anywhere,
                "patternProperties": {":": True},
                **self._rules.of_any(),
            },
            "_any_class": {"properties": {"type": types, **elsewhere}, "dependentSchemas": domains},
            "_nested": {"type": "object", "not": {"required": [VALUE]}},
        }


def _one_or_many(name: Keywords) -> Keywords:
    return {"anyOf": [name, {"type": "array", "contains": name}]}
