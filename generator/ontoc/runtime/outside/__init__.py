"""Outside tools that agents may call: OpenAPI operations and MCP tools."""
