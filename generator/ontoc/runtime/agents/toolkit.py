"""The tools that an agent is given. None of them writes."""

import json
from collections.abc import Callable, Collection
from typing import TYPE_CHECKING, Any, TypeAlias

from pydantic_ai import Tool

from ..checking.violations import Refused
from ..errors import suggestion
from ..server.builtins import BUILTINS
from ..server.toolbox import Toolbox
from ..service.access import Actor
from ..service.audit import reported
from ..service.pipeline import Result
from ..tools.definitions import Schema, as_object
from ..values.forms import Document
from .guidance import guides

if TYPE_CHECKING:
    from ..graph import Graph

Run: TypeAlias = Callable[[Document], Result]
Kit: TypeAlias = list[tuple[Schema, Run]]
"""Each tool's MCP definition, and what runs it."""

_HOUSEKEEPING = ("audit", "find_tools", "health")


def reading_kit(graph: "Graph", actor: Actor, only: Collection[str] | None = None) -> Kit:
    """The graph's read-only tools, run as an actor, and the tool for the domain's skills."""
    toolbox = Toolbox(graph, ["none"])

    def runner(name: str) -> Run:
        return lambda arguments: toolbox.call(name, arguments, actor).content

    kit: Kit = [
        (tool, runner(name))
        for name, tool in BUILTINS.items()
        if as_object(tool["annotations"])["readOnlyHint"] is True
        and name in toolbox.catalogue
        and (name not in _HOUSEKEEPING if only is None else name in only)
    ]
    if any(guide.is_skill for guide in guides().values()):
        about = "Read one of the domain's skills, or a file in its folder."
        kit.append((text_tool("read_skill", about, "path", "Such as skills/a.md."), _read_skill))
    return kit


def text_tool(name: str, description: str, argument: str, about: str) -> Schema:
    """The definition of a tool that takes one text."""
    properties: Schema = {argument: {"type": "string", "description": about}}
    schema: Schema = {"type": "object", "properties": properties, "required": [argument]}
    return {"name": name, "description": description, "inputSchema": schema}


def _read_skill(arguments: Document) -> Result:
    path = str(arguments.get("path"))
    if guide := guides().get(path):
        return {"text": guide.text}
    return {"error": f"there is no such file. {suggestion(path, guides())}".strip()}


def as_tools(
    kit: Kit, watch: Callable[[str, Document, Result], object] | None = None
) -> list[Tool[Any]]:
    """The kit for pydantic-ai. `watch` sees each call, and may add to its result."""

    def tool(definition: Schema, run: Run) -> Tool[Any]:
        name = str(definition["name"])

        def call(**arguments: object) -> str:
            result: Result
            try:
                result = run(arguments)
            except Refused as refused:
                result = {"violations": reported(refused.violations)}
            if watch:
                watch(name, arguments, result)
            return json.dumps(result, ensure_ascii=False, separators=(",", ":"), default=str)

        about, schema = str(definition["description"]), as_object(definition["inputSchema"])
        return Tool[Any].from_schema(call, name, about, schema, sequential=True, strict=False)

    return [tool(*each) for each in kit]
