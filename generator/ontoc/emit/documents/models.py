"""The `models` package and the named datatypes, for a schema of documents."""

from collections.abc import Collection

from ...model.documents import DocumentClass, DocumentField, DocumentSchema
from ...model.json_types import ANY, KINDS, JsonType
from ...runtime.trees.values import from_text
from ...runtime.values.forms import Json
from ...schema import assertions as a
from ..languages import python as py
from ..phrases import clipped, summary
from ..python.annotations import Symbols
from ..python.models import declaration
from ..python.packages import lazy_package
from .statements import check_name

_SCALARS = {"string": "str", "integer": "int", "boolean": "bool"}
_OVERRIDES = (
    "# The source lets a subclass change a field in ways that are no narrowing.\n"
    '# mypy: disable-error-code="assignment"\n'
    "# pyright: reportIncompatibleVariableOverride=false"
)


def model_files(schema: DocumentSchema, symbols: Symbols) -> dict[str, str]:
    files = {
        f"models/{symbols.modules[i]}.py": _module(of, schema, symbols)
        for i, of in schema.models.items()
    }
    exported = {schema.name(iri): symbols.modules[iri] for iri in schema.models}
    files |= lazy_package("models/", "A model for each class of the schema.", exported)
    return files | {"datatypes.py": _datatypes(schema, symbols)}


class _Annotations:
    """Writes annotations into a module, where the names `hidden` do not mean the built-in types."""

    def __init__(
        self,
        schema: DocumentSchema,
        symbols: Symbols,
        module: py.Module,
        own: str = "",
        hidden: Collection[str] = (),
    ) -> None:
        self._schema, self._symbols, self._module = schema, symbols, module
        self._own, self._hidden = own, hidden

    def model(self, iri: str, *, in_types: bool = False) -> str:
        if iri == self._own:
            return self._schema.name(iri)
        use = self._module.use_in_types if in_types else self._module.use
        return use(f".{self._symbols.modules[iri]}", self._schema.name(iri))

    def _builtin(self, name: str) -> str:
        return self._module.use("builtins", name) if name in self._hidden else name

    def of(self, typed: JsonType, *, optional: bool = False) -> str:
        options = self._options(typed)
        nullable = (optional or "null" in typed.kinds) and not _is_anything(typed)
        return " | ".join([*options, *["None"] * (nullable or not options)])

    def _options(self, typed: JsonType) -> list[str]:
        use, kinds = self._module.use, typed.kinds
        if typed.alias in self._schema.models:
            name = _union_name(self._schema, typed.alias)
            return [
                name
                if typed.alias == self._own
                else use(f".{self._symbols.modules[typed.alias]}", name)
            ]
        if typed.alias and self._own:
            return [use("..datatypes", self._schema.name(typed.alias))]
        if _is_anything(typed):
            return [use("pydantic", "JsonValue")]
        if values := _literals(typed):
            listed = [py.string(v) if isinstance(v, str) else repr(v) for v in values]
            literal = py.call(use("typing", "Literal"), listed, ends="[]")
            return [literal.replace("\n", "\n" + py.INDENT * bool(self._own))]
        options = [self._named("Inline", iri) for iri in typed.models if "object" in kinds]
        if typed.links and "string" in kinds:
            options += [self._named("Ref", iri) for iri in typed.links]
            kinds -= {"string"}
        if "number" in kinds:
            options += [self._builtin("float"), use("decimal", "Decimal")]
            kinds -= {"integer"}
        options += [self._builtin(name) for kind, name in _SCALARS.items() if kind in kinds]
        if "array" in kinds:
            options.append(f"{use('collections.abc', 'Sequence')}[{self.of(typed.items or ANY)}]")
        if "object" in kinds and (typed.values or not typed.models):
            key = self._builtin("str")
            options.append(
                f"{use('collections.abc', 'Mapping')}[{key}, {self.of(typed.values or ANY)}]"
            )
        return options

    def _named(self, wrapper: str, iri: str) -> str:
        name = py.string(self.model(iri, in_types=True))
        return f"{self._module.use('.._runtime.trees.fields', wrapper)}[{name}]"


def _union_name(schema: DocumentSchema, iri: str) -> str:
    """Of the alias for a class's values, which is in that class's module."""
    return f"{schema.name(iri)}_Value"


def _is_anything(typed: JsonType) -> bool:
    return typed.kinds == KINDS and not typed.models


def _literals(typed: JsonType) -> list[Json]:
    """Its only values beside null, if a `Literal` can list them."""
    values: list[Json] = [value for value in map(from_text, typed.choices) if value is not None]
    return values if all(isinstance(value, str | int) for value in values) else []


def _classes(typed: JsonType | None) -> set[str]:
    """Those that its annotation names."""
    if typed is None or typed.alias or _is_anything(typed) or _literals(typed):
        return set()
    by_kind = {
        "object": {*typed.models, *_classes(typed.values)},
        "string": {*typed.links},
        "array": _classes(typed.items),
    }
    return {iri for kind, classes in by_kind.items() if kind in typed.kinds for iri in classes}


def _module(of: DocumentClass, schema: DocumentSchema, symbols: Symbols) -> str:
    term, layout, name = of.term, of.layout, of.term.names.json
    above = [schema.classes[iri] for iri in of.bases]
    fields = [
        f
        for key, f in of.fields.items()
        if {p.fields[key] for p in above if key in p.fields} != {f}
    ]
    attributes = [field.term.names.snake for field in fields]
    module = py.Module(f"The model of {name}.", [name, _union_name(schema, term.iri), *attributes])
    write = _Annotations(schema, symbols, module, term.iri, attributes)
    root = schema.typing.of(schema.whole(term.iri)) if layout.kind == "value" else None
    named = schema.typing.of(a.Instance(term.iri)) if root else ANY
    # A nested class stands in quotes, and is looked up by that name: so no alias for those.
    for iri in sorted(_classes(root).union(*(_classes(field.type) for field in fields))):
        write.model(iri, in_types=True)
    base = "ValueModel" if root else "DocumentModel"
    bases = [write.model(iri) for iri in of.bases] or [module.use(".._runtime.trees.models", base)]
    if len(above) > 1 or any(field.key in parent.fields for field in fields for parent in above):
        module.directives.append(_OVERRIDES)
    about = (
        f"{summary(term) or name}\n\nDeprecated. {term.deprecated}"
        if term.deprecated
        else summary(term)
    )
    lines = [
        py.call(f"class {name}", [*bases, "frozen=True"], tail=":"),
        py.docstring(about or name),
        "",
    ]
    settings = {"class_iri": term.iri, "class_check": check_name(schema, term.iri)}
    settings |= {"identifier_key": layout.identifier, "designator_key": layout.designator}
    lines += [f"    {setting} = {py.string(text)}" for setting, text in settings.items() if text]
    if layout.designator:
        entries = [
            f"{py.string(t)}: {py.string(schema.name(iri))}" for t, iri in of.designated.items()
        ]
        module.directives.append("# ruff: noqa: RUF012")
        lines.append(py.call("designated = ", entries, py.INDENT, "{}"))
    declared = [
        _field(field, write, module) for field in sorted(fields, key=lambda f: not f.required)
    ]
    if root and named.alias == term.iri:
        alias = f"{_union_name(schema, term.iri)}: {module.use('typing', 'TypeAlias')}"
        module.blocks.append(f"{alias} = {write.of(root)}")
        root = named
    declared += [f"    root: {write.of(root)}"] if root else []
    module.blocks.append("\n".join([*lines, *[""] * bool(declared), *declared]))
    return module.text()


def _field(field: DocumentField, write: _Annotations, module: py.Module) -> str:
    attribute = field.term.names.snake
    head = f"{attribute}: {write.of(field.type, optional=not field.required)} = "
    key = field.key if field.key != attribute else None
    return declaration(module, head, key, field.description, None if field.required else "None")


def _datatypes(schema: DocumentSchema, symbols: Symbols) -> str:
    named = [of.term for of in schema.classes.values() if of.layout.kind == "datatype"]
    module = py.Module(
        "The schema's named scalars and enumerations.", [t.names.json for t in named]
    )
    write = _Annotations(schema, symbols, module)
    for term in sorted(named, key=lambda term: term.names.json):
        typed = schema.typing.of(a.Instance(term.iri))
        plain = JsonType(typed.kinds, typed.choices)
        alias = f"{term.names.json}: {module.use('typing', 'TypeAlias')} = {write.of(plain)}"
        words = clipped(summary(term), 400)
        module.blocks.append(f"{alias}\n{py.docstring(words, '')}" if words else alias)
    return module.text()
