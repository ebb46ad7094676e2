"""The `tools` package: a typed callable for each tool."""

from typing import assert_never

from ...model.tools import Create, Link, Tool, Update
from ...runtime.tools.definitions import VALIDATE
from ...runtime.values import iris
from ...schema.hierarchy import Hosts
from ...schema.terms import Described
from ..languages import python as py
from ..schemas.tools import VALIDATE_DESCRIPTION, ToolSchemas
from .annotations import Annotations, Symbols
from .packages import lazy_package, shards

_ABOUT = "A typed callable for each tool, with its `definition` and a `handler` hook."
_PARAMETERS = ("id", "value", "subject", "object", "class_name", "data")


def tool_files(symbols: Symbols, tools: list[Tool], schemas: ToolSchemas) -> dict[str, str]:
    homes = shards([VALIDATE, *(tool.name for tool in tools)], "tools")
    modules: dict[str, tuple[py.Module, Annotations]] = {}
    for home in dict.fromkeys(homes.values()):
        module = py.Module(_ABOUT, _PARAMETERS)
        modules[home] = module, Annotations(symbols, module, "tools")
    for tool in tools:
        module, write = modules[homes[tool.name]]
        module.blocks.append(_stub(tool, schemas.words(tool)[1], write, module))
    module, write = modules[homes[VALIDATE]]
    parameters = ["*", "class_name: str", f"data: {write.runtime('values.forms', 'Document')}"]
    module.blocks.append(
        _function(
            write.runtime("tools.calls", "ValidateTool"), VALIDATE, parameters, VALIDATE_DESCRIPTION
        )
    )
    files = {f"tools/{home}.py": module.text() for home, (module, _) in modules.items()}
    return files | lazy_package("tools/", _ABOUT, homes)


def _stub(tool: Tool, description: str, write: Annotations, module: py.Module) -> str:
    def subject(hosts: Hosts) -> str:
        return write.reference(tuple(sorted(hosts or [iris.THING])))

    def marked(term: Described) -> str:
        return f"\n{write.mark(term, term.names.json)}" if term.deprecated else ""

    match tool:
        case Create(name, of):
            write.note_use(of.term)
            model = f"lambda: {module.use('..', 'models')}.{of.term.names.json}"
            kind = "DeprecatedCreateTool" if of.term.deprecated else "CreateTool"
            made = py.call(
                f"{name} = {write.runtime('tools.calls', kind)}", [py.string(name), model]
            )
            return f"{made}\n{py.docstring(description, '')}"
        case Link(name, field):
            parameters = [
                "*",
                f"subject: {subject(field.property.hosts)}",
                f"object: {write.reference(field.type.classes)}",
            ]
            marker = py.call(
                write.runtime("tools.calls", "link"), [py.string(field.property.term.iri)]
            )
            return _function(marker + marked(field.property.term), name, parameters, description)
        case Update(name, field, of):
            value = write.static(field.type, inlined=field.property.term.inlined)
            value = write.sequence(value) if field.plural else value
            absent = "" if field.at_least else " = ()" if field.plural else " | None = None"
            owner = subject(frozenset([of.term.iri]) if of else field.property.hosts)
            terms = [field.property.term.iri, *([of.term.iri] if of else [])]
            marker = py.call(
                write.runtime("tools.calls", "update"), [py.string(iri) for iri in terms]
            )
            # A deprecated class may have live subclasses, which have no update tool but its own.
            marker += marked(field.property.term)
            return _function(
                marker, name, ["*", f"id: {owner}", f"value: {value}{absent}"], description
            )
        case _:
            assert_never(tool)


def _function(decorator: str, name: str, parameters: list[str], description: str) -> str:
    head = py.call(f"def {name}", parameters, tail=" -> None:")
    return f"@{decorator}\n{head}\n{py.docstring(description)}"
