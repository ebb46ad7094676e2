"""All the files of a package's project."""

from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from .. import runtime
from ..model.resolve import Model
from ..model.tools import tools_of
from ..runtime.checking.violations import Violation
from ..runtime.values.forms import Json
from .aside import aside
from .graph import graph_file
from .known import own_violations
from .labels import labels_file
from .languages import python as py
from .languages.data import json_file, json_lines, to_yaml
from .ledger import Ledger, LedgerWriter, ledger_file
from .metadata import pyproject, readme
from .python.annotations import Symbols
from .python.checks import source_of
from .python.exports import EXPORTS
from .python.models import model_files
from .python.packages import lazy_package
from .python.rules import rule_files
from .python.terms import term_files
from .python.tools import tool_files
from .rules.outputs import RuleOutputs
from .rules.reach import note_reach
from .schemas.classes import ClassSchemas
from .schemas.tools import ToolSchemas
from .search import terms_file
from .shapes.document import Shapes
from .tables import jsonld_context, known_facts, vocabulary_tables

RUNTIME = "_runtime"

_LEDGER = "ledger.json"
_MAIN = '"""The command line."""\n\nfrom ._runtime.cli import main\n\nmain()\n'


_LARGE = 150
"""From this many terms on, a second process saves more time than it takes to start."""


class Project(NamedTuple):
    files: dict[str, bytes]
    """By path, from the folder that holds `pyproject.toml`."""
    ledger: Ledger


def emit_project(model: Model, linkml: Mapping[str, Json]) -> Project:
    if model.schema.documents:
        from .documents.package import DOCUMENT_EXPORTS, document_outputs

        outputs, ledger = document_outputs(model, model.schema.documents)
        files = _in_package(model, outputs | {_LEDGER: ledger_file(ledger)})
        return Project(files | _of_any_package(model, linkml, DOCUMENT_EXPORTS), ledger)
    symbols = Symbols(model)
    business = RuleOutputs(symbols)
    large = len(model.classes) + len(model.properties) > _LARGE
    with aside(lambda: _for_checking(symbols, business), worthwhile=large) as for_checking:
        files = _in_package(model, _for_callers(symbols, business))
        files |= _of_any_package(model, linkml, EXPORTS)
        outputs, ledger = for_checking()
    return Project(files | _in_package(model, outputs), ledger)


def _in_package(model: Model, files: Mapping[str, bytes]) -> dict[str, bytes]:
    folder = f"src/{model.package}/"
    return {folder + path: content for path, content in files.items()}


def _of_any_package(
    model: Model, linkml: Mapping[str, Json], names: Mapping[str, str]
) -> dict[str, bytes]:
    """The project's own files, the top of its package, which exports `names`, and the runtime."""
    schema = model.schema
    exports = {name: f"{RUNTIME}.{module}" for name, module in names.items()}
    about = schema.title or f"The ontology {schema.iri}, as typed Python."
    version = f"__version__ = {py.string(schema.version)}\n"
    top = {**lazy_package("", about, exports, depth=0, more=version), "__main__.py": _MAIN}
    package = {
        **{path: text.encode() for path, text in top.items()},
        "py.typed": b"",
        "schema.linkml.yaml": to_yaml(linkml),
        "labels.json": labels_file(model),
        **_runtime_files(),
    }
    return _in_package(model, package) | {
        "pyproject.toml": pyproject(model),
        "README.md": readme(model),
    }


def _for_callers(symbols: Symbols, business: RuleOutputs) -> dict[str, bytes]:
    """The models, the tools, and what a graph needs to serve them."""
    model, tools = symbols.model, tools_of(symbols.model)
    schemas = ToolSchemas(model)
    sources = model_files(symbols) | term_files(symbols) | tool_files(symbols, tools, schemas)
    return {
        **{path: text.encode() for path, text in sources.items()},
        "tools.json": schemas.file(tools),
        "context.jsonld": json_file(jsonld_context(model)),
        "terms.json": terms_file(model),
        "graph.json": graph_file(model, tools, business.rules),
    }


def _for_checking(symbols: Symbols, business: RuleOutputs) -> tuple[dict[str, bytes], Ledger]:
    """The checkers, schemas and shapes, and the ledger of what they enforce."""
    model = symbols.model
    rules, schemas = rule_files(symbols, business.modules), ClassSchemas(model)
    tables, known = vocabulary_tables(model, rules), known_facts(model)
    note_reach(tables, model, business.rules)
    violations = own_violations(tables, known, rules.files)
    shapes = Shapes(model, _offenders(model, violations))
    files = {
        **{path: text.encode() for path, text in rules.files.items()},
        "schema.json": schemas.file(),
        "shapes.ttl": shapes.file(business.shapes()),
        "vocabulary.json": json_file(tables),
        **({"units.json": json_file(model.units.names)} if model.units.fields else {}),
        "rules.json": business.file(),
        "individuals.json": json_lines({}, "individuals", known),
    }
    ledger = LedgerWriter(model, schemas, shapes).ledger(violations, business.ledger())
    return files | {_LEDGER: ledger_file(ledger)}, ledger


def _offenders(model: Model, violations: list[Violation]) -> dict[str, set[str]]:
    """For each axiom, the known individuals that break it."""
    by_source: defaultdict[str, set[str]] = defaultdict(set)
    for violation in violations:
        nodes = [violation.entity]
        # An inverse can turn the fault of a value into that of the entity that refers to it.
        nodes += (
            [violation.value] if violation.code == "dangling-reference" and violation.value else []
        )
        by_source[violation.source].update(
            str(name) for node in nodes for name in model.logic.names_of(node)
        )
    numbers = model.logic.axioms if violations else ()
    return {
        number: by_source[source]
        for number in numbers
        if (source := source_of(model, number)) in by_source
    }


def _runtime_files() -> dict[str, bytes]:
    root = Path(runtime.__file__).parent
    return {
        f"{RUNTIME}/{path.relative_to(root).as_posix()}": path.read_bytes()
        for path in sorted(root.rglob("*"))
        if path.suffix in (".py", ".html", ".css", ".js", ".svg")
    }
