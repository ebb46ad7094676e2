"""The names at the top of a package."""

EXPORTS = {
    "Change": "tools.calls",
    "Choice": "agents.choice",
    "Duration": "values.temporal",
    "Entity": "models.entity",
    "Found": "service.searching",
    "Graph": "graph",
    "Hit": "service.searching",
    "InputError": "errors",
    "Investigation": "rules.investigation",
    "LangString": "values.natives",
    "Literal": "values.terms",
    "Outcome": "rules.outcomes",
    "Query": "queries",
    "RdfList": "values.refs",
    "Ref": "values.refs",
    "Refused": "checking.violations",
    "Toolbox": "server.toolbox",
    "Violation": "checking.violations",
    "ask": "agents.api",
    "export_tools": "tools.export",
    "extract": "agents.api",
    "read_graph": "models.interop",
    "validate_files": "validation",
    "write_graph": "models.interop",
}
"""The module of the runtime that each name comes from."""
