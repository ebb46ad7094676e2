"""What a type checker has to read in a program that uses a package."""

import ast
from importlib.util import resolve_name

from ontoc.emit.documents.package import DOCUMENT_EXPORTS
from ontoc.emit.python.exports import EXPORTS
from ontoc.runtime.hierarchy import reachable
from tests.support import RUNTIME

HEAVY = {"fastembed", "mcp", "openpyxl", "psycopg", "pydantic_ai", "sqlalchemy", "starlette"}


def imported_by(module):
    """The targets of all its import statements, wherever they stand."""
    path = RUNTIME.parent / f"{module.replace('.', '/')}.py"
    if not module.startswith("runtime.") or not path.exists():
        return
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (each.name for each in node.names)
        elif isinstance(node, ast.ImportFrom):
            source = resolve_name("." * node.level + (node.module or ""), module.rpartition(".")[0])
            yield from (source, *(f"{source}.{each.name}" for each in node.names))


def test_no_export_leads_to_the_libraries_of_an_extra():
    """Where this fails, `lazy.unfollowed` cuts the chain."""
    exported = [f"runtime.{module}" for module in {*EXPORTS.values(), *DOCUMENT_EXPORTS.values()}]
    libraries = {module.partition(".")[0] for module in reachable(exported, imported_by)}
    assert "pydantic" in libraries
    assert libraries & HEAVY == set()
