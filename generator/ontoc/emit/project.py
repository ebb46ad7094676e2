"""All the files of a package's project."""

import os
from collections import defaultdict
from collections.abc import Callable, Mapping
from typing import NamedTuple, TypeAlias

from .. import runtime
from ..model.resolve import Model
from ..model.tools import tools_of
from ..parallel import in_parallel
from ..runtime.checking.violations import Violation
from ..runtime.values.forms import Json
from .graph import graph_file
from .known import own_violations
from .labels import labels_file
from .languages import python as py
from .languages.data import json_file, json_lines, to_yaml
from .ledger import Ledger, LedgerWriter, ledger_file, read_ledger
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

Files: TypeAlias = dict[str, bytes]

RUNTIME = "_runtime"

_LEDGER = "ledger.json"
_MAIN = '"""The command line."""\n\nfrom ._runtime.cli import main\n\nmain()\n'


_LARGE = 60
"""From this many terms on, a second process saves more time than it takes to start."""


class Project(NamedTuple):
    files: Files
    """By path, from the folder that holds `pyproject.toml`."""
    ledger: Ledger


def emit_project(model: Model, linkml: Mapping[str, Json]) -> Project:
    if model.schema.documents:
        from .documents.package import DOCUMENT_EXPORTS, document_outputs

        outputs, ledger = document_outputs(model, model.schema.documents)
        exports, jobs = DOCUMENT_EXPORTS, [lambda: outputs | {_LEDGER: ledger_file(ledger)}]
    else:
        exports, jobs = EXPORTS, _graph_jobs(model)
    jobs += [
        lambda: {"schema.linkml.yaml": to_yaml(linkml)},
        lambda: {"labels.json": labels_file(model), **_top(model, exports)},
        _runtime_files,
    ]
    large = len(model.classes) + len(model.properties) > _LARGE
    files = {"pyproject.toml": pyproject(model), "README.md": readme(model)}
    folder = f"src/{model.package}/"
    for part in in_parallel(jobs, worthwhile=large):
        files |= {folder + path: content for path, content in part.items()}
    return Project(files, read_ledger(files[folder + _LEDGER]))


def _graph_jobs(model: Model) -> list[Callable[[], Files]]:
    """The emitters of a graph's package, the one with the largest file first."""
    symbols, tools, schemas = Symbols(model), tools_of(model), ToolSchemas(model)
    business = RuleOutputs(symbols)
    return [
        lambda: {
            "tools.json": schemas.file(tools),
            **_encoded(tool_files(symbols, tools, schemas)),
        },
        lambda: _checkers_and_shapes(symbols, business),
        lambda: {"schema.json": ClassSchemas(model).file()},
        lambda: _encoded(model_files(symbols)),
        lambda: _encoded(term_files(symbols)),
        lambda: {"graph.json": graph_file(model, tools, business.rules)},
        lambda: {
            "context.jsonld": json_file(jsonld_context(model)),
            "terms.json": terms_file(model),
        },
    ]


def _checkers_and_shapes(symbols: Symbols, business: RuleOutputs) -> Files:
    """The shapes excuse the known individuals that the checkers refuse, so they come second."""
    model = symbols.model
    rules = rule_files(symbols, business.modules)
    tables, known = vocabulary_tables(model, rules), known_facts(model)
    note_reach(tables, model, business.rules)
    violations = own_violations(tables, known, rules)
    shapes = Shapes(model, _offenders(model, violations))
    return {
        **_encoded(rules.files),
        "shapes.ttl": shapes.file(business.shapes()),
        "vocabulary.json": json_file(tables),
        **({"units.json": json_file(model.units.names)} if model.units.fields else {}),
        "rules.json": business.file(),
        "individuals.json": json_lines({}, "individuals", known),
        _LEDGER: ledger_file(LedgerWriter(model, shapes).ledger(violations, business.ledger())),
    }


def _top(model: Model, names: Mapping[str, str]) -> Files:
    """The top of the package, which exports `names` from the runtime."""
    schema = model.schema
    exports = {name: f"{RUNTIME}.{module}" for name, module in names.items()}
    about = schema.title or f"The ontology {schema.iri}, as typed Python."
    version = f"__version__ = {py.string(schema.version)}\n"
    top = lazy_package("", about, exports, depth=0, more=version)
    return _encoded({**top, "__main__.py": _MAIN, "py.typed": ""})


def _encoded(sources: Mapping[str, str]) -> Files:
    return {path: text.encode() for path, text in sources.items()}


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


def _runtime_files() -> Files:
    root = os.path.dirname(runtime.__file__)
    files: Files = {}
    for folder, _, names in os.walk(root):
        home = RUNTIME + folder.removeprefix(root).replace(os.sep, "/")
        for name in names:
            if name.endswith((".py", ".html", ".css", ".js", ".svg")):
                with open(os.path.join(folder, name), "rb") as file:
                    files[f"{home}/{name}"] = file.read()
    return dict(sorted(files.items()))
