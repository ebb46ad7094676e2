"""A toolbox as an MCP server, on the official SDK."""

import json
from importlib import import_module
from typing import Any

import anyio
import mcp_types as types
from mcp import MCPError
from mcp.server import ServerRequestContext
from mcp.server.lowlevel import Server
from mcp.server.stdio import stdio_server

from ..agents.prompts import get_prompt, list_prompts
from ..vocabulary import PACKAGE, vocabulary
from .stdio import replies
from .threads import reply
from .toolbox import Toolbox

_PAGE = 200
_READING = """\
A knowledge graph under an ontology. describe_class explains a class; list, get, traverse and \
sparql read entities. Ids are IRIs."""
_WRITING = """ \
Each write is checked, and one that would make the graph invalid changes nothing and lists its \
violations, each with a hint: repair them all and call again. Never invent a fact to satisfy a \
check; a warning needs no repair. \
Create what an entity refers to first, or both in one apply_batch. Tools that are not \
listed are reached through find_tools and call_tool."""


def mcp_server(toolbox: Toolbox) -> Server[Any]:
    catalogue = toolbox.catalogue

    async def list_tools(
        _: ServerRequestContext[Any], params: types.PaginatedRequestParams | None
    ) -> types.ListToolsResult:
        names, cursor = catalogue.listed, params and params.cursor
        if cursor and cursor not in names:
            raise MCPError(types.INVALID_PARAMS, "This is no cursor.")
        rest = names[names.index(cursor) :] if cursor else names
        tools = [types.Tool.model_validate(catalogue.definition(name)) for name in rest[:_PAGE]]
        return types.ListToolsResult(tools=tools, next_cursor=next(iter(rest[_PAGE:]), None))

    async def call_tool(
        context: ServerRequestContext[Any], params: types.CallToolRequestParams
    ) -> types.CallToolResult:
        name, arguments, request = params.name, params.arguments or {}, context.request
        if name not in catalogue:
            raise MCPError(types.INVALID_PARAMS, f"There is no tool {name[:200]}. See find_tools.")
        if request is None and name != "sparql":
            # One client waits on standard input, so a thread would only cost it time.
            content, is_error = toolbox.call(name, arguments)
        else:
            actor = request and request.scope.get("actor")
            content, is_error = await reply(toolbox, name, arguments, actor)
        # Some clients show a model only the text, and others only the structure.
        text = json.dumps(content, ensure_ascii=False, separators=(",", ":"))
        return types.CallToolResult(
            content=[types.TextContent(text=text)], structured_content=content, is_error=is_error
        )

    return Server(
        vocabulary().tables["name"],
        version=import_module(PACKAGE).__version__,
        instructions=_READING + _WRITING * (not toolbox.graph.service.store.read_only),
        on_list_tools=list_tools,
        on_call_tool=call_tool,
        on_list_prompts=list_prompts,
        on_get_prompt=get_prompt,
        # The SDK would else search the tool's schema, on each call, for arguments that a header
        # has to repeat. No tool has any.
        get_tool_input_schema=lambda _name: None,
    )


def serve_stdio(toolbox: Toolbox) -> None:
    server = mcp_server(toolbox)

    async def run() -> None:
        with replies() as wire:
            async with stdio_server(stdout=wire) as (read, write):
                await server.run(read, write, server.create_initialization_options())

    anyio.run(run)
