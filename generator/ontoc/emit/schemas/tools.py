"""`tools.json`: the MCP definition of each tool, in the JSON Schema that all clients take."""

from collections import defaultdict
from functools import cache
from typing import assert_never, cast

from ...model.fields import Field
from ...model.resolve import ClassModel, Model
from ...model.tools import Create, Link, Tool, Update
from ...runtime.tools.definitions import VALIDATE
from ...runtime.values import iris
from ...runtime.values.forms import ONLY_REFERENCES
from ...schema import expressions as ex
from ...schema.terms import Described
from ..languages.data import json_file, json_lines, written
from ..phrases import Phrases, clipped, opening
from .classes import INDENTED_UP_TO
from .fields import field_schema
from .logic import JsonSchema, Keywords, any_of, digest_of, keywords
from .values import ValueSchemas

VALIDATE_DESCRIPTION = "Check an entity's own values against its class, and write nothing."
_MAX_INLINED = 3
_FEW = 12
"""Up to this many properties with no domain are each an argument of every create tool."""
_LARGE = 20_000
"""With more fields than this in all, a wide tool names the schemas of its inherited ones."""
_WIDE = 16
_MORE = "It also takes the fields that any entity may have."
_ID: Keywords = {"type": "string", "description": "The new entity's IRI, if it has one already."}


def _brief(term: Described, limit: int) -> str:
    """The start of a description. A tool list is read whole on every turn, so it is kept short."""
    text = opening(term.description, limit)
    return f"{text} Deprecated. {term.deprecated}".strip() if term.deprecated else text


def _arguments(properties: Keywords, required: list[str]) -> Keywords:
    needed: Keywords = {"required": required} if required else {}
    return {"type": "object", "properties": properties, **needed, "additionalProperties": False}


def _hints(*, reads: bool = False, replaces: bool = False) -> dict[str, bool]:
    return {
        "readOnlyHint": reads,
        "destructiveHint": replaces,
        "idempotentHint": True,
        "openWorldHint": False,
    }


class ToolSchemas:
    def __init__(self, model: Model) -> None:
        self._model = model
        self._phrases = Phrases(model)
        self.values = ValueSchemas(model, portable=True)
        self._argument = cache(self._field)
        self._named = cache(self._name_schema)
        self._patterns = cache(self._group)
        self._subject = cache(self._subject_of)
        self._created: dict[object, object] = {}
        self._is_indented = len(model.classes) <= INDENTED_UP_TO
        self._anywhere = [f for f in model.anywhere.values() if f.property.hosts is None]
        self._nests = any(term.inlined for term in model.schema.properties.values())
        self._is_large = sum(len(each.fields) for each in model.classes.values()) > _LARGE

    def file(self, tools: list[Tool]) -> bytes:
        definitions = [*map(self._definition, tools), self._validate()]
        if self._is_indented:
            return json_file({"tools": definitions})
        return json_lines({}, "tools", definitions)

    def words(self, tool: Tool) -> tuple[str, str]:
        """A tool's title and its description."""
        term = tool.of.term if isinstance(tool, Create) else tool.field.property.term
        label, brief = term.label or term.names.json, _brief(term, 400)
        match tool:
            case Create():
                more = _MORE if len(self._anywhere) > _FEW else ""
                parts = f"Create {self._phrases.of(ex.IsA(term.iri))}.", more, brief
                return f"Create {label}", " ".join(filter(None, parts))
            case Link():
                return (
                    f"Link {label}",
                    f"Add one {term.names.json} link between two entities. {brief}".strip(),
                )
            case Update(of=of):
                owner = self._phrases.of(ex.IsA(of.term.iri) if of else ex.ENTITY)
                return (
                    f"Update {label}",
                    f"Replace the {term.names.json} of {owner}. {brief}".strip(),
                )
            case _:
                assert_never(tool)

    def _definition(self, tool: Tool) -> Keywords:
        title, description = self.words(tool)
        match tool:
            case Create(of=of):
                schema, hints = self._new_entity(of), _hints() | {"idempotentHint": False}
            case Link(field=field):
                subject, target = self._subject(field.property.domain), self._target(field)
                schema, hints = (
                    _arguments({"subject": subject, "object": target}, ["subject", "object"]),
                    _hints(),
                )
            case Update(field=field, of=of):
                subject = self._subject(ex.IsA(of.term.iri) if of else field.property.domain)
                value = self._argument(field, field.at_least, ())
                if not field.at_least:
                    words = f"{value.get('description', '')} Omit it to remove all."
                    value = {**value, "description": words.strip()}
                required = ["id", "value"] if field.at_least else ["id"]
                schema, hints = (
                    _arguments({"id": subject, "value": value}, required),
                    _hints(replaces=True),
                )
            case _:
                assert_never(tool)
        return {
            "name": tool.name,
            "title": title,
            "description": description,
            "inputSchema": schema,
            "annotations": hints,
        }

    def _validate(self) -> Keywords:
        names = sorted(each.term.names.json for each in self._model.classes.values())
        listed: Keywords = {"enum": names} if 0 < len(names) <= INDENTED_UP_TO else {}
        arguments: Keywords = {
            "class_name": {"type": "string", **listed, "description": "The entity's class."},
            "data": {"type": "object", "description": "Its fields, as its create tool takes them."},
        }
        return {
            "name": VALIDATE,
            "title": "Validate an instance",
            "description": VALIDATE_DESCRIPTION,
            "inputSchema": _arguments(arguments, list(arguments)),
            "annotations": _hints(reads=True),
        }

    def _subject_of(self, domain: ex.Expression) -> Keywords:
        phrase = self._phrases.of(ex.ENTITY if domain == ex.ANYTHING else domain)
        return {"type": "string", "description": f"The id of {clipped(phrase, 200)}."}

    def _target(self, field: Field) -> Keywords:
        references = self.values.of(field.range, ONLY_REFERENCES).schema
        listed = isinstance(references, dict) and "enum" in references
        return {**(keywords(references) if listed else {}), **self._subject(self._classes(field))}

    def _classes(self, field: Field) -> ex.Expression:
        return ex.any_of(map(ex.IsA, field.type.classes or [iris.THING]))

    def _new_entity(self, of: ClassModel) -> object:
        """Most classes share their parent's very mapping of fields, and so one schema."""
        if self._is_indented or of.term.iri in self._model.logic.members or self._nests:
            return self._entity(of, ())
        key = id(of.fields), *of.declared
        if key not in self._created:
            self._created[key] = written(self._entity(of, ()))
        return self._created[key]

    def _entity(self, of: ClassModel, within: tuple[str, ...]) -> Keywords:
        members = self._model.logic.members.get(of.term.iri)
        identity = (
            keywords(self.values.of(ex.OneOf(members), ONLY_REFERENCES).schema) if members else _ID
        )
        properties: Keywords = {"id": identity}
        required: list[str] = []
        shared: Keywords = {}
        is_wide = self._is_large and not within and len(of.fields) > _WIDE
        spelt_out = set(of.declared) if is_wide else ()
        others = [field for field in self._anywhere if field.property.term.iri not in of.fields]
        few = len(self._anywhere) <= _FEW
        for field in (*of.fields.values(), *(others if few else ())):
            term = field.property.term
            # What holds a nested entity may itself be the value that its inverse supplies.
            needed = field.at_least if within else field.asked
            if is_wide and not needed and not term.inlined and term.iri not in spelt_out:
                name, shared[name], properties[term.names.portable] = self._named(field)
                continue
            path = (*within, of.term.iri) if term.inlined else ()
            properties[term.names.portable] = self._argument(field, needed, path)
            if needed:
                required.append(term.names.portable)
        schema = _arguments(properties, sorted(required))
        if others and not few:
            schema["patternProperties"] = self._patterns(tuple(others))
        return schema | ({"$defs": shared} if shared else {})

    def _name_schema(self, field: Field) -> tuple[str, Keywords, Keywords]:
        """A name for the schema of an optional field, that schema, and a reference to it."""
        schema = field_schema(field, self.values, 0)
        name = digest_of(schema, 4)
        return name, schema, {"$ref": f"#/$defs/{name}"}

    def _group(self, fields: tuple[Field, ...]) -> Keywords:
        """Optional fields by one pattern for each schema, which is far shorter than a list."""
        keys: defaultdict[str, list[str]] = defaultdict(list)
        schemas: Keywords = {}
        for field in fields:
            name, schema, _ = self._named(field)
            if field.property.term.inlined:
                name, schema = "nested", {"type": ["object", "array"]}
            keys[name].append(field.property.term.names.portable)
            schemas[name] = schema
        return {f"^({'|'.join(sorted(keys[name]))})$": schemas[name] for name in sorted(keys)}

    def _field(self, field: Field, at_least: int, within: tuple[str, ...]) -> Keywords:
        term = field.property.term
        nested = term.inlined and field.property.form.only_references
        item = (
            any_of(self._nested(iri, within or ("",)) for iri in field.type.classes)
            if nested
            else None
        )
        schema = field_schema(field, self.values, at_least, item)
        description = _brief(term, 160)
        if field.type.classes and not nested:
            kinds = clipped(self._phrases.of(self._classes(field)), 160)
            lead = "Each id is that" if field.plural else "The id is that"
            lead = lead if field.property.form.only_references else 'An {"id": ...} is that'
            lead = (
                "Give the symbol, the label or the id"
                if term.iri in self._model.units.fields
                else lead
            )
            description = f"{description} {lead} of {kinds}.".strip()
        label = term.label or term.names.json
        words: Keywords = {"title": label} if label != term.names.portable else {}
        return {**words, **({"description": description} if description else {}), **schema}

    def _nested(self, iri: str, within: tuple[str, ...]) -> JsonSchema:
        """A nested entity of a class, or of one of its subclasses. No client takes recursion."""
        below = sorted(self._model.logic.classes.descendants(iri) & self._model.classes.keys())
        if iri in within or len(within) > _MAX_INLINED or not 0 < len(below) <= 20:
            return {"type": "object"}
        options: list[JsonSchema] = []
        for each in below:
            schema = self._entity(self._model.classes[each], within)
            typed = {"type": {"type": "string", "enum": [self._model.name(each)]}}
            needed = [*cast("list[str]", schema.get("required", [])), *["type"] * (each != iri)]
            fields = {**typed, **cast("Keywords", schema["properties"])}
            options.append(schema | _arguments(fields, needed))
        return any_of(options)
