"""A domain's prompts and skills as MCP prompts."""

from typing import Any

import mcp_types as types
from mcp import MCPError
from mcp.server import ServerRequestContext

from .guidance import guides, offered


async def list_prompts(
    _context: ServerRequestContext[Any], _params: types.PaginatedRequestParams | None
) -> types.ListPromptsResult:
    prompts = [
        types.Prompt(
            name=name,
            description=guide.description,
            arguments=[types.PromptArgument(name=each, required=True) for each in guide.arguments],
        )
        for name, guide in offered().items()
    ]
    return types.ListPromptsResult(prompts=prompts)


async def get_prompt(
    _context: ServerRequestContext[Any], params: types.GetPromptRequestParams
) -> types.GetPromptResult:
    """A skill comes with the files in its folder, which a client has no other way to read."""
    if (guide := offered().get(params.name)) is None:
        raise MCPError(types.INVALID_PARAMS, f"There is no prompt {params.name[:200]}.")
    given = params.arguments or {}
    if missing := [name for name in guide.arguments if name not in given]:
        raise MCPError(types.INVALID_PARAMS, f"The prompt needs {', '.join(missing)}.")
    beside = (g for g in guides().values() if g.path.startswith(f"{guide.name}/") and g != guide)
    texts = [guide.filled(given), *(f"{each.path}:\n\n{each.text}" for each in beside)]
    messages = [types.PromptMessage(role="user", content=types.TextContent(text=t)) for t in texts]
    return types.GetPromptResult(description=guide.description, messages=messages)
