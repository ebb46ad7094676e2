"""What can be done with a stored graph. Python, the command line and MCP all come through here."""
