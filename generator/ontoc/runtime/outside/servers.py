"""The tools of an MCP server."""

import os
from collections.abc import AsyncGenerator
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from typing import TextIO

import httpx2
from mcp import Client, StdioServerParameters, stdio_client
from mcp.client.streamable_http import streamable_http_client
from mcp_types import TextContent

from ..values.forms import Document, Json
from .catalogue import Failed, Offer, Server

_PAGES = 100


def _silence() -> TextIO:
    """Where a server's log goes, since it may repeat a credential."""
    return open(os.devnull, "w", encoding="utf-8")


@asynccontextmanager
async def _connected(server: Server, folder: Path) -> AsyncGenerator[Client, None]:
    async with AsyncExitStack() as stack:
        if isinstance(server.mcp, list):
            program, *arguments = server.mcp
            environment = server.filled(server.env)
            start = StdioServerParameters(
                command=program, args=arguments, env=environment, cwd=folder
            )
            silence = stack.enter_context(_silence())
            transport = stdio_client(start, errlog=silence)
        else:
            headers = server.filled(server.headers)
            http = httpx2.AsyncClient(headers=headers, timeout=None, follow_redirects=False)
            url = httpx2.URL(str(server.mcp), params=server.filled(server.query))
            await stack.enter_async_context(http)
            transport = streamable_http_client(str(url), http_client=http)
        yield await stack.enter_async_context(Client(transport, validate_tool_results=False))


async def _listed(name: str, client: Client) -> list[Offer]:
    found: list[Offer] = []
    cursor: str | None = None
    for _ in range(_PAGES):
        page = await client.list_tools(cursor=cursor)
        for tool in page.tools:
            hints = tool.annotations
            is_read_only = bool(hints and hints.read_only_hint and not hints.destructive_hint)
            about = (tool.description or tool.name)[:1_000]
            schemas = tool.input_schema, tool.output_schema or {}
            found.append(Offer(name, tool.name, about, is_read_only, *schemas, {}))
        if not (cursor := page.next_cursor):
            break
    return found


async def offers(name: str, server: Server, folder: Path) -> list[Offer]:
    async with _connected(server, folder) as client:
        return await _listed(name, client)


async def call(offer: Offer, server: Server, folder: Path, arguments: Document) -> Json:
    """The server has to declare the tool now just as it did when it was allowed."""
    async with _connected(server, folder) as client:
        if offer not in await _listed(offer.server, client):
            raise Failed("changed", "the server has changed this tool since it was allowed")
        result = await client.call_tool(offer.operation, dict(arguments))
    text = "\n".join(each.text for each in result.content if isinstance(each, TextContent))
    if result.is_error:
        raise Failed("status", f"the tool failed: {text}")
    answer: Json = text if result.structured_content is None else result.structured_content
    return answer
