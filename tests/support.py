"""Builds packages and uses them, as the tests of every part need to."""

import importlib
import json
import sys
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from itertools import count
from pathlib import Path

import pytest
from click.testing import CliRunner

import ontoc.runtime
from ontoc.build import compile_package
from ontoc.cli import main
from ontoc.config import Options, configured
from ontoc.output import write_project

ROOT = Path(__file__).parent.parent
MYPY = ["mypy", "--strict", f"--config-file={ROOT / 'tests/mypy.ini'}"]
SHARED = ROOT.parent / "shared"
RUNTIME = Path(ontoc.runtime.__file__).parent

EX = "https://example.org/ex/"
PREFIXES = f"""
@prefix : <{EX}> .
@prefix other: <https://example.org/other/> .
@prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix rdf: <http://www.w3.org/1999/02/22-rdf-syntax-ns#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix xsd: <http://www.w3.org/2001/XMLSchema#> .
"""
HEADER = PREFIXES + "<https://example.org/ex> a owl:Ontology .\n"

needs_shared = pytest.mark.skipif(not SHARED.is_dir(), reason="../shared is absent")

_numbers = count(1)


def ontoc_command(*arguments):
    """Run `ontoc`. A traceback fails the test."""
    return CliRunner().invoke(main, [str(each) for each in arguments], catch_exceptions=False)


def tree(folder):
    """The content of each file under a folder, short of Python's caches."""
    files = (path for path in Path(folder).rglob("*") if path.is_file())
    kept = (path for path in files if "__pycache__" not in path.parts)
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in kept}


def build_package(folder, *sources, **options):
    """Build a package under a name of its own, and make it importable."""
    name = options.pop("name", None) or f"built-{next(_numbers)}"
    built = compile_package(configured(sources, Options(name=name, output=folder, **options)))
    # Linked, the runtime is compiled once for all packages. Each still imports a copy of its own.
    write_project(folder, {p: text for p, text in built.files.items() if "/_runtime/" not in p})
    package = Package(folder / "src" / built.model.package)
    (package.folder / "_runtime").symlink_to(RUNTIME)
    spec = importlib.util.spec_from_file_location(package.name, package.folder / "__init__.py")
    sys.modules[package.name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(sys.modules[package.name])
    return package


def build_turtle(folder, turtle, *, overlay=None, **options):
    """Build an ontology that is written with the prefixes above."""
    folder = folder / f"case-{next(_numbers)}"
    folder.mkdir()
    (folder / "ontology.ttl").write_text(HEADER + turtle, encoding="utf-8")
    if overlay:
        options["overlay"] = folder / "overlay.yaml"
        options["overlay"].write_text(overlay, encoding="utf-8")
    return build_package(folder / "out", folder / "ontology.ttl", **options)


@dataclass
class Package:
    """A built package. Its modules and its exports are attributes."""

    folder: Path

    @property
    def name(self):
        return self.folder.name

    def __getattr__(self, name):
        if name[0].islower() and (self.folder / name).is_dir() or name == "datatypes":
            return importlib.import_module(f"{self.name}.{name}")
        return getattr(sys.modules[self.name], name)

    def json(self, name):
        return json.loads((self.folder / name).read_bytes())

    @cached_property
    def ledger(self):
        return self.json("ledger.json")

    @cached_property
    def tool_definitions(self):
        return {tool["name"]: tool for tool in self.json("tools.json")["tools"]}

    def command(self, *arguments):
        """Run the package's own command. A traceback fails the test."""
        cli = importlib.import_module(f"{self.name}._runtime.cli").main
        return CliRunner().invoke(cli, [str(each) for each in arguments], catch_exceptions=False)

    def write(self, text, suffix=".ttl"):
        """A file of data. Turtle gets the prefixes above."""
        path = self.folder.parents[1] / f"data-{next(_numbers)}{suffix}"
        path.write_text(PREFIXES * (suffix == ".ttl") + text, encoding="utf-8")
        return path

    def violations(self, data, *options):
        """What `validate` reports of a file, a Turtle text, or JSON documents."""
        if not isinstance(data, Path):
            data = (
                self.write(data) if isinstance(data, str) else self.write(json.dumps(data), ".json")
            )
        result = self.command("validate", data, "--format", "json", *options)
        assert result.exit_code in (0, 1), result.output
        report = json.loads(result.stdout)
        assert report["conforms"] == (result.exit_code == 0)
        return report["violations"]

    def errors(self, data, *options):
        """The same for errors alone, each as its code and the local names of entity and path."""
        found = (each for each in self.violations(data, *options) if each["severity"] == "error")
        return sorted(
            {(each["code"], local(each["entity"]), local(each["path"])) for each in found}, key=str
        )

    def shacl_conforms(self, data):
        """pySHACL's verdict on a file or a Turtle text, with the shapes also beside the data."""
        import pyshacl
        import rdflib

        shapes = rdflib.Graph().parse(self.folder / "shapes.ttl")
        graph = rdflib.Graph().parse(data if isinstance(data, Path) else self.write(data))
        conforms, report, _ = pyshacl.validate(
            graph + shapes, shacl_graph=shapes, max_validation_depth=60
        )
        assert isinstance(report, rdflib.Graph), report
        return conforms

    def documents(self, data):
        """The JSON of each entity in a file or a Turtle text, valid or not."""
        runtime = f"{self.name}._runtime"
        path = data if isinstance(data, Path) else self.write(data)
        triples = importlib.import_module(f"{runtime}.validation").DataReader().read([path])
        vocabulary = importlib.import_module(f"{runtime}.vocabulary").vocabulary()
        writer = importlib.import_module(f"{runtime}.documents.writing").DocumentWriter
        return writer(vocabulary, triples).documents()

    def model_accepts(self, name, document):
        try:
            getattr(self.models, name).model_validate(document)
        except ValueError:
            return False
        return True

    def schema_accepts(self, name, document):
        from jsonschema import Draft202012Validator

        schema = {**self._schema, "$ref": f"#/$defs/{name}"}
        return Draft202012Validator(schema).is_valid(document)

    def tool_schema_accepts(self, name, document):
        """Whether the class's create tool takes the document's keys as its arguments."""
        from jsonschema import Draft202012Validator

        vocabulary = self.json("vocabulary.json")
        portable = {key: name for name, key in vocabulary["argument_keys"].items()}
        arguments = {portable.get(key, key): value for key, value in document.items()}
        if arguments.get("type") == name:
            del arguments["type"]
        [tool] = [t for t in self.tool_definitions if t == f"create_{self._portable[name]}"]
        return Draft202012Validator(self.tool_definitions[tool]["inputSchema"]).is_valid(arguments)

    @cached_property
    def _schema(self):
        return self.json("schema.json")

    @cached_property
    def _portable(self):
        lock = json.loads((self.folder.parents[1] / "names.lock").read_bytes())
        return {name: portable for name, _, portable in lock["classes"].values()}


def local(iri):
    """The last part of an IRI, after `^` if it is an inverse path."""
    if iri is None:
        return None
    return "^" * iri.startswith("^") + iri.replace("#", "/").rpartition("/")[2].lstrip("^")


def classes_of(document):
    names = document["type"]
    return [names] if isinstance(names, str) else names


def by_value(graph):
    """An rdflib graph with each exact number in one spelling, to compare value for value."""
    import rdflib

    def plain(term):
        number = term.value if isinstance(term, rdflib.Literal) else None
        if type(number) not in (int, Decimal):
            return term
        return rdflib.Literal(str(Fraction(number)), datatype=rdflib.OWL.rational)

    same = rdflib.Graph()
    same += ((subject, predicate, plain(value)) for subject, predicate, value in graph)
    return same
