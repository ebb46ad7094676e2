"""A LinkML schema with its imports, each key checked against the metamodel.

The metamodel and the standard types are the files of linkml-runtime, which is never imported:
that alone would take longer than most builds.
"""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import cast

from ...linkml.builtins import NAMESPACE
from ...linkml.nodes import Node
from ...runtime.errors import Diagnostic, InputError
from ...runtime.values.forms import Json
from ...schema.prefixes import STANDARD, Curies
from ..catalogs import Catalog
from ..json_schema.resources import load_tree

SECTIONS = ("classes", "slots", "types", "enums")

_FREE_FORM = ("Annotation", "Extension", "AnyValue", "Anything", "Example", "LocalName")
_MAX_REPORTED = 50


def _packaged(package: str, *steps: str) -> Path:
    spec = find_spec(package)
    return Path(spec.origin if spec and spec.origin else "").parent.joinpath(*steps)


@cache
def _metamodel() -> dict[str, dict[str, tuple[str, bool]]]:
    """For each metaclass, its keys: the metaclass of each one's values, and if they have names."""
    path = _packaged("linkml_runtime", "linkml_model", "jsonschema", "meta.schema.json")
    definitions = json.loads(path.read_bytes())["$defs"]

    def target(schema: object) -> tuple[str, bool]:
        text = json.dumps(schema)
        name = text.partition('"#/$defs/')[2].partition('"')[0].partition("__")[0]
        known = "properties" in definitions.get(name, ()) and name not in _FREE_FORM
        return name if known else "", '"additionalProperties"' in text

    return {
        name: {key: target(schema) for key, schema in each.get("properties", {}).items()}
        for name, each in definitions.items()
    }


def named(node: Node, key: str) -> Iterator[tuple[str, Node]]:
    """The elements under a key, whether a mapping or a list holds them."""
    if not isinstance(node.values.get(key), list):
        held = node.node(key)
        for name, value in held.values.items():
            # A bare text in place of an element is its description.
            yield (
                name,
                held.child(name, {"description": value} if isinstance(value, str) else value),
            )
        return
    for item in node.items(key):
        if not isinstance(item, dict):
            yield str(item), node.child(key, None)
        elif isinstance(own := item.get("name", item.get("text")), str):
            yield own, node.child(key, item)
        else:
            yield from named(node.child(key, {key: item}), key)


def settings(node: Node, key: str, long_form: str) -> dict[str, str]:
    held = node.node(key)
    return {
        name: held.node(name).text(long_form, None)
        if isinstance(value, dict)
        else held.scalar(name)
        for name, value in held.values.items()
    }


def _misspelt(node: Node, metaclass: str) -> Iterator[Diagnostic]:
    keys = _metamodel()[metaclass]
    for key, value in node.values.items():
        try:
            if key not in keys:
                node.only({*node.values, *keys} - {key}, among=keys)
            inner, has_names = keys[key]
            if inner and isinstance(value, dict | list):
                if has_names:
                    parts = [e for _, e in named(node, key) if e.values.keys() != {"description"}]
                else:
                    parts = [node.child(key, v) for v in node.items(key) if isinstance(v, dict)]
                yield from (fault for part in parts for fault in _misspelt(part, inner))
        except InputError as error:
            yield from error.diagnostics


@dataclass(frozen=True, eq=False)
class Element:
    name: str
    node: Node
    schema: Node
    """The top of the file that defines it."""


@dataclass
class Closure:
    """All that a schema and its imports define. Of two definitions, the importer's holds."""

    root: Node
    elements: dict[str, dict[str, Element]] = field(
        default_factory=lambda: {s: {} for s in SECTIONS}
    )
    prefixes: dict[str, str] = field(default_factory=dict[str, str])
    settings: dict[str, str] = field(default_factory=dict[str, str])
    files: list[Node] = field(default_factory=list[Node])
    missing: list[Diagnostic] = field(default_factory=list[Diagnostic])

    def implied_prefixes(self) -> dict[str, str]:
        """Those of the schema's `default_curi_maps`."""
        found: dict[str, str] = {}
        for name in dict.fromkeys(
            n for file in self.files for n in file.texts("default_curi_maps")
        ):
            path = _packaged("prefixcommons", "registry", f"{name}.jsonld")
            if name.isidentifier() and path.is_file():
                context = cast("Mapping[str, Json]", json.loads(path.read_bytes())["@context"])
                found = {p: iri for p, iri in context.items() if isinstance(iri, str)} | found
        return found | STANDARD


def load(path: Path, tree: Json, folders: Sequence[Path]) -> Closure:
    closure, faults = Closure(Node(tree, path)), list[Diagnostic]()
    pending, seen = [(path, closure.root)], {path.resolve()}
    for file, schema in pending:
        faults += _misspelt(schema, "SchemaDefinition")
        closure.files.append(schema)
        closure.prefixes = settings(schema, "prefixes", "prefix_reference") | closure.prefixes
        closure.settings = settings(schema, "settings", "setting_value") | closure.settings
        for section in SECTIONS:
            for name, node in named(schema, section):
                closure.elements[section].setdefault(name, Element(name, node, schema))
        # Many a schema uses the standard types and forgets to import them.
        for name in (*schema.texts("imports"), "linkml:types"):
            found = _find(name, file, [path.parent, *folders], closure.prefixes)
            if found is None:
                fix = "save it beside this file, or point --imports at the folder that holds it"
                [fault] = schema.error("imports", f"no local file holds {name}", fix).diagnostics
                closure.missing.append(fault._replace(code="missing-import"))
            elif found.resolve() not in seen:
                seen.add(found.resolve())
                pending.append((found, Node(load_tree(found), found)))
    if faults:
        raise InputError(*list(dict.fromkeys(faults))[:_MAX_REPORTED])
    return closure


def _find(name: str, importer: Path, folders: list[Path], prefixes: dict[str, str]) -> Path | None:
    iri = Curies({"linkml": NAMESPACE, **prefixes}).expand(name)
    last = iri.replace(":", "/").rstrip("/").rpartition("/")[2]
    stems = [folder / (last if ":" in iri else name) for folder in (importer.parent, *folders)]
    if iri.startswith(NAMESPACE) and iri == NAMESPACE + last:
        stems.insert(0, _packaged("linkml_runtime", "linkml_model", "model", "schema", last))
    listed = (Catalog.of(folder).file(iri) for folder in folders if ":" in iri)
    beside = (Path(f"{stem}{ending}") for stem in stems for ending in (".yaml", ".yml", ""))
    return next((path for path in (*listed, *beside) if path and path.is_file()), None)
