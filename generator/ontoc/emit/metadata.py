"""What makes a package a distribution: its `pyproject.toml` and its README."""

from ..model.resolve import Model
from .languages.data import toml_string
from .phrases import clipped

_DEPENDENCIES = (
    "apsw>=3.51.3",
    "click>=8.2",
    "lxml>=5.2",
    "pydantic>=2.12",
    "pyoxigraph>=0.5.2",
    "pyroaring>=1.0",
    "pyyaml>=6.0.1",
)
_AGENT = (
    "beautifulsoup4>=4.13",
    "datamodel-code-generator>=0.118",
    "jsonschema>=4.23",
    "mammoth>=1.11",
    "markdownify>=1.2",
    "mcp>=2.4",
    "pydantic-ai-slim[anthropic,openai]>=2.85",
    "pypdfium2>=5",
    "semantic-text-splitter>=0.30",
)
_UI = ("mcp>=2.4", "ruamel.yaml>=0.18")
_EXTRAS = {
    "agent": _AGENT,
    "postgresql": ("psycopg[binary]>=3.2",),
    "rdflib": ("rdflib>=7",),
    "search": ("fastembed>=0.10", "huggingface-hub", "numpy>=2"),
    "server": ("mcp>=2.4",),
    "sql": ("openpyxl>=3.1", "psycopg[binary]>=3.2", "sqlalchemy>=2.1"),
    "ui": _UI,
}


def _list(items: tuple[str, ...]) -> str:
    return "[\n" + "".join(f"    {toml_string(item)},\n" for item in items) + "]"


def pyproject(model: Model) -> bytes:
    schema = model.schema
    title = " ".join((schema.title or f"The ontology {schema.iri}").split())
    extras = {**_EXTRAS, "all": tuple(sorted({e for extra in _EXTRAS.values() for e in extra}))}
    optional = "\n".join(f"{name} = {_list(needs)}" for name, needs in extras.items())
    return f"""\
# ontoc writes this file. Change the ontology or its overlay, and build again.

[build-system]
requires = ["hatchling>=1.27"]
build-backend = "hatchling.build"

[project]
name = {toml_string(schema.name)}
version = {toml_string(schema.version)}
description = {toml_string(clipped(title, 200))}
readme = "README.md"
requires-python = ">=3.11"
classifiers = ["Typing :: Typed"]
dependencies = {_list(_DEPENDENCIES)}

[project.optional-dependencies]
{optional}

[project.scripts]
{toml_string(schema.name)} = {toml_string(f"{model.package}._runtime.cli:main")}

[tool.hatch.build]
ignore-vcs = true
exclude = ["__pycache__", ".*_cache"]

[tool.hatch.build.targets.wheel]
packages = [{toml_string(f"src/{model.package}")}]

[tool.hatch.build.targets.sdist]
only-include = [{toml_string(f"src/{model.package}")}]
""".encode()


def readme(model: Model) -> bytes:
    schema, package = model.schema, model.package
    # As an indented block, the ontology's own words cannot be taken for Markdown or HTML.
    facts = (schema.title, schema.iri, schema.license and f"Licence: {schema.license}")
    about = "\n".join(f"    {' '.join(line.split())}" for line in facts if line)
    terms = f"""\
| `{package}.properties` | typed access to each property, on any entity |
| `{package}.datatypes`, `{package}.individuals` | the named datatypes and the known individuals |
"""
    return f"""\
# {schema.name}

Typed models, checkers and tools, compiled by ontoc from this ontology:

{about}

| Import | What it holds |
|---|---|
| `{package}.models` | a Pydantic model for each class |
| `{package}.rules` | `check_<class>(entity, graph=None)`, which lists violations |
| `{package}.tools` | a typed callable for each tool, with its definition |
{"" if schema.documents else terms}
`{schema.name} validate FILE...` checks RDF, JSON-LD, JSON, JSON Lines or YAML.
""".encode()
