"""The tools of a stored graph, and the MCP server that offers them."""
