"""The tools for a schema of documents, in the JSON Schema that all clients take."""

from collections.abc import Mapping
from functools import cache

from ...model.documents import DocumentClass, DocumentSchema
from ...model.tools import Create
from ...runtime.tools.definitions import VALIDATE, as_object
from ...runtime.trees.values import text_of
from ...runtime.values.forms import Json
from ...schema import assertions as a
from ...schema.keywords import Keywords, KeywordWriter
from ...schema.spelling import is_portable, shortened
from ...schema.terms import digest
from ..languages import python as py
from ..phrases import opening
from ..python.packages import lazy_package, shards
from ..schemas.tools import VALIDATE_DESCRIPTION
from .phrases import phrase

_ABOUT = "A typed callable for each tool, with its `definition` and a `handler` hook."
_MAX_DEPTH = 3
_MAX_ARGUMENT = 6_000
"""The characters that one argument's schema may take. Past that, what nests in it is left open."""
_MAX_CHOICES = 200
_PLAIN = (a.Among, a.Limit, a.Count, a.Matches)


def is_portable_assertion(assertion: a.Assertion) -> bool:
    """Whether a tool's schema says all that an assertion about its own object does."""
    if isinstance(assertion, a.Member):
        return all(
            isinstance(part, (*_PLAIN, a.Typed, a.Every, a.Link))
            and len(getattr(part, "texts", ())) <= _MAX_CHOICES
            for part in a.walk(assertion.of)
        )
    return isinstance(assertion, a.Has | a.Closed | a.Typed)


def argument_names(schema: DocumentSchema) -> dict[str, str]:
    """What each key is called in a tool: itself, if providers take that."""
    names = {key: key for key in schema.properties if is_portable(key)}
    taken = set(names)
    for key, term in schema.properties.items():
        if key not in names:
            name = term.names.portable
            names[key] = shortened(f"{name}_{digest(key, 3)}", 64) if name in taken else name
    return names


class DocumentTools:
    def __init__(self, schema: DocumentSchema) -> None:
        self._schema = schema
        self._names = argument_names(schema)
        self._keywords = KeywordWriter(lambda iri, _: iri)
        self._argument = cache(self._fitted)
        self._portable = cache(self._translate)
        self._object = cache(self._class)
        named: dict[str, Create] = {}
        for iri, of in schema.models.items():
            name = shortened(f"create_{of.term.names.portable}")
            name = shortened(f"{name}_{digest(iri, 3)}") if name in named else name
            named[name] = Create(name, schema.model.classes[iri])
        self.tools = [named[name] for name in sorted(named)]

    def definitions(self) -> list[Keywords]:
        names: list[Json] = [*sorted(map(self._schema.name, self._schema.models))]
        listed: Keywords = {"enum": names} if len(names) <= _MAX_CHOICES else {}
        arguments: Keywords = {
            "class_name": {"type": "string", **listed, "description": "The document's class."},
            "data": {"type": "object", "description": "Its fields, as its create tool takes them."},
        }
        check = _closed(arguments, [*arguments])
        validate = _definition(VALIDATE, "Validate an instance", VALIDATE_DESCRIPTION, check)
        return [*map(self._create, self.tools), validate]

    def files(self) -> dict[str, str]:
        homes = shards([VALIDATE, *(tool.name for tool in self.tools)], "tools")
        modules = {home: py.Module(_ABOUT, ["class_name", "data"]) for home in homes.values()}
        for tool in self.tools:
            module = modules[homes[tool.name]]
            model = f"lambda: {module.use('..', 'models')}.{tool.of.term.names.json}"
            kind = module.use(".._runtime.trees.tools", "DocumentTool")
            made = py.call(f"{tool.name} = {kind}", [py.string(tool.name), model])
            module.blocks.append(f"{made}\n{py.docstring(self._description(tool), '')}")
        module = modules[homes[VALIDATE]]
        data = f"data: {module.use('.._runtime.values.forms', 'Document')}"
        head = py.call(f"def {VALIDATE}", ["*", "class_name: str", data], tail=" -> None:")
        marker = module.use(".._runtime.tools.calls", "ValidateTool")
        module.blocks.append(f"@{marker}\n{head}\n{py.docstring(VALIDATE_DESCRIPTION)}")
        files = {f"tools/{home}.py": module.text() for home, module in modules.items()}
        return files | lazy_package("tools/", _ABOUT, homes)

    def _description(self, tool: Create) -> str:
        term = tool.of.term
        what = phrase(a.Instance(term.iri), self._schema.name)
        return f"Create {what}. {opening(term.description, 400)}".strip()

    def _create(self, tool: Create) -> Keywords:
        of = self._schema.classes[tool.of.term.iri]
        if of.layout.kind == "object":
            arguments = self._class(of.term.iri, None)
        else:
            arguments = _closed({"root": self._argument(self._schema.whole(of.term.iri))}, ["root"])
        title = f"Create {of.term.label or of.term.names.json}"
        return _definition(tool.name, title, self._description(tool), arguments)

    def _class(self, iri: str, depth: int | None) -> Keywords:
        """A class's fields, with what nests in them down to a depth or else as far as it fits."""
        of, properties = self._schema.classes[iri], dict[str, Json]()
        members = self._members(of)
        for key, field in of.fields.items():
            said = a.every(members.get(key, ()))
            schema = self._argument(said) if depth is None else self._portable(said, depth)
            words = opening(field.description, 160 if depth is None else 80)
            schema = {**schema, "title": key} if key != self._names[key] else schema
            properties[self._names[key]] = {**schema, "description": words} if words else schema
        required = [self._names[key] for key, field in of.fields.items() if field.required]
        others = (each.assertion for each in of.stated)
        closed = any(
            isinstance(p, a.OtherMembers) and p.of is a.NEVER and not p.regexes for p in others
        )
        return _closed(properties, required, closed=closed)

    def _members(self, of: DocumentClass) -> Mapping[str, list[a.Assertion]]:
        members: dict[str, list[a.Assertion]] = {}
        pending = [each.assertion for each in of.stated]
        for part in pending:
            if isinstance(part, a.Member):
                members.setdefault(part.key, []).append(part.of)
            elif isinstance(part, a.Instance | a.Every):
                whole = self._schema.whole(part.iri) if isinstance(part, a.Instance) else part
                pending += a.conjuncts(whole)
        return members

    def _fitted(self, assertion: a.Assertion) -> Keywords:
        best = self._portable(assertion, 0)
        for depth in range(1, _MAX_DEPTH + 1):
            deeper = self._portable(assertion, depth)
            if deeper == best or len(text_of(deeper)) > _MAX_ARGUMENT:
                break
            best = deeper
        return best

    def _translate(self, assertion: a.Assertion, depth: int) -> Keywords:
        """A schema that accepts all that an assertion does. No client takes recursion."""
        match assertion:
            case a.Typed(names):
                kinds: list[Json] = [{"type": name} for name in names if name != "null"]
                return {"anyOf": kinds} if len(kinds) > 1 else as_object(next(iter(kinds), None))
            case a.Among(texts) if len(texts) <= _MAX_CHOICES:
                keywords = self._keywords.keywords(assertion)
                listed = keywords.get("enum", [keywords.get("const")])
                textual: Keywords = {"type": "string"} if all(t[0] == '"' for t in texts) else {}
                return {**textual, "enum": listed}
            case a.Limit() | a.Count() | a.Matches():
                return self._keywords.keywords(assertion)
            case a.Link() | a.Format():
                return {"description": f"It is {phrase(assertion, self._schema.name)}."}
            case a.Items(of, 0):
                return {"items": self._portable(of, depth)}
            case a.Instance(iri):
                return self._instance(self._schema.classes[iri], depth)
            case a.Every(parts):
                merged = {k: v for part in parts for k, v in self._portable(part, depth).items()}
                # Some providers refuse an array that says nothing of its items.
                return {"items": {}, **merged} if merged.get("type") == "array" else merged
            case a.Some(parts) | a.One(parts):
                options = [self._portable(p, depth) for p in parts if p is not a.Typed(("null",))]
                distinct = {text_of(option): option for option in options}
                if len(distinct) == 1:
                    return options[0]
                return {"anyOf": [*distinct.values()]} if options and all(options) else {}
            case _:
                return {}

    def _instance(self, of: DocumentClass, depth: int) -> Keywords:
        iri, kind = of.term.iri, of.layout.kind
        if kind == "object" and (not depth or len(set(of.designated.values())) > 1):
            typed = self._schema.typing.of(a.Instance(iri)).kinds <= {"object", "null"}
            return {"type": "object", "title": of.term.names.json} if typed else {}
        if kind == "object":
            return self._object(iri, depth - 1)
        if kind == "datatype" or depth:
            return self._portable(self._schema.whole(iri), depth - (kind == "value"))
        return {}


def _closed(properties: Keywords, required: list[str], *, closed: bool = True) -> Keywords:
    schema: Keywords = {"type": "object", "properties": properties}
    schema |= {"required": [*required]} if required else {}
    return {**schema, "additionalProperties": False} if closed else schema


def _definition(name: str, title: str, description: str, arguments: Keywords) -> Keywords:
    reads = name == VALIDATE
    hints: Keywords = {"readOnlyHint": reads, "destructiveHint": False, "idempotentHint": reads}
    return {
        "name": name,
        "title": title,
        "description": description,
        "inputSchema": arguments,
        "annotations": {**hints, "openWorldHint": False},
    }
