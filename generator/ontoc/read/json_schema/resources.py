"""Schemas by their place, and the references between them. Nothing is fetched."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import NamedTuple, cast
from urllib.parse import unquote, urldefrag, urljoin, urlsplit

from ...runtime.errors import InputError, refusal, suggestion
from ...runtime.files.text import read_text
from ...runtime.files.trees import Located, parse_json, parse_yaml
from ...runtime.values.forms import Json
from ..catalogs import Catalog

Steps = tuple[str, ...]

OPENAPI_30, LATEST = 5, 2020
"""Dialects are numbered as their drafts. That of OpenAPI 3.0 is nearest to the fifth."""
_DIALECTS = {"draft-04": 4, "draft-06": 6, "draft-07": 7, "2019-09": 2019, "2020-12": 2020}

DEFINITIONS = ("$defs", "definitions")
_MAPS = (*DEFINITIONS, "properties", "patternProperties", "dependentSchemas", "dependencies")
_SCHEMAS = (
    *("allOf", "anyOf", "oneOf", "not", "if", "then", "else", "items", "prefixItems", "contains"),
    *("additionalItems", "additionalProperties", "propertyNames", "contentSchema"),
    *("unevaluatedItems", "unevaluatedProperties"),
)
_SUFFIXES = (".json", ".yaml", ".yml")


def is_yaml(path: Path) -> bool:
    return path.suffix.lower() in (".yaml", ".yml")


def load_tree(path: Path) -> Json:
    if not is_yaml(path):
        return parse_json(read_text(path), path)
    documents = parse_yaml(read_text(path), path)
    if len(documents) != 1:
        raise refusal("wrong-kind" if documents else "empty", path, "this file holds no one schema")
    return documents[0]


@dataclass(eq=False)
class File:
    path: Path
    tree: Json
    resources: dict[Steps, "Resource"] = field(default_factory=dict[Steps, "Resource"])

    @property
    def is_openapi(self) -> bool:
        return isinstance(self.tree, dict) and "openapi" in self.tree

    @cached_property
    def located(self) -> Json:
        """The tree with its lines, for which JSON too can be read as YAML."""
        if isinstance(self.tree, Located):
            return self.tree
        try:
            return parse_yaml(read_text(self.path).replace("\t", " "), "")[0]
        except InputError:
            return None


@dataclass(eq=False)
class Resource:
    """A schema with a URI of its own."""

    uri: str
    spot: "Spot"
    dialect: int
    metaschema: str = ""
    """Its URI, if it is none of the standard ones."""
    anchors: dict[str, "Spot"] = field(default_factory=dict[str, "Spot"])
    dynamic: dict[str, "Spot"] = field(default_factory=dict[str, "Spot"])


class Spot(NamedTuple):
    """A place in a file."""

    file: File
    steps: Steps = ()

    def below(self, *steps: str | int) -> "Spot":
        return Spot(self.file, (*self.steps, *map(str, steps)))

    @property
    def value(self) -> Json:
        value = self.file.tree
        for step in self.steps:
            value = (
                value[int(step)]
                if isinstance(value, list)
                else cast("dict[str, Json]", value)[step]
            )
        return value

    @property
    def resource(self) -> Resource:
        known, steps = self.file.resources, self.steps
        return next(known[steps[:n]] for n in range(len(steps), -1, -1) if steps[:n] in known)

    @property
    def pointer(self) -> str:
        return "#" + "".join("/" + s.replace("~", "~0").replace("/", "~1") for s in self.steps)

    def place(self) -> str:
        """The file, with the line if that can be told."""
        tree, line = self.file.located, 0
        for step in self.steps:
            line = tree.lines.get(step, line) if isinstance(tree, Located) else line
            tree = _step(tree, step)
        return f"{self.file.path}:{line}" if line else str(self.file.path)

    def error(self, cause: str, fix: str = "", code: str = "invalid-value") -> InputError:
        return refusal(code, self.place(), f"{self.pointer}: {cause}", fix)


def _step(value: Json, step: str) -> Json:
    if isinstance(value, list) and re.fullmatch("0|[1-9][0-9]{0,9}", step):
        return value[int(step)] if int(step) < len(value) else None
    return value.get(step) if isinstance(value, dict) else None


def subschemas(spot: Spot) -> Iterator[Spot]:
    value = spot.value
    for keyword, held in value.items() if isinstance(value, dict) else ():
        if keyword in _MAPS and isinstance(held, dict):
            yield from (spot.below(keyword, name) for name in held)
        elif keyword in _SCHEMAS and isinstance(held, list):
            yield from (spot.below(keyword, index) for index in range(len(held)))
        elif keyword in _SCHEMAS:
            yield spot.below(keyword)


def api_schemas(spot: Spot) -> Iterator[Spot]:
    """The schemas of an OpenAPI document: its components, and those written in its operations."""
    value = spot.value
    if (
        spot.steps[:2] == ("components", "schemas")
        and len(spot.steps) == 3
        or spot.steps[-1:] == ("schema",)
        and spot.steps[-3:-2] == ("content",)
    ):
        yield spot
    elif isinstance(value, dict) and spot.steps[-1:] not in (
        ("example",),
        ("examples",),
        ("schema",),
    ):
        for key in value:
            yield from api_schemas(spot.below(key))


def _joined(base: str, reference: str) -> str:
    # `urljoin` knows nothing of schemes such as `urn`.
    return base + reference if reference[:1] in ("#", "") else urljoin(base, reference)


class Registry:
    """Finds a URI among the loaded schemas, then by catalog, path and `$id` in local folders."""

    def __init__(self, sources: Sequence[Path], folders: Sequence[Path]) -> None:
        self._beside = list(dict.fromkeys(source.parent for source in sources))
        self._folders = [folder for folder in folders if folder.is_dir()]
        self._files: dict[Path, File] = {}
        self._resources: dict[str, Resource] = {}

    def load(self, path: Path, tree: Json = None, uri: str = "", dialect: int = LATEST) -> File:
        if path.resolve() not in self._files:
            file = self._files[path.resolve()] = File(
                path, load_tree(path) if tree is None else tree
            )
            if isinstance(file.tree, dict) and file.is_openapi:
                dialect = OPENAPI_30 if str(file.tree["openapi"]).startswith("3.0") else LATEST
            self._index(Spot(file), Resource(uri or path.resolve().as_uri(), Spot(file), dialect))
            for spot in api_schemas(Spot(file)) if file.is_openapi else ():
                self._index(spot, file.resources[()])
        file = self._files[path.resolve()]
        self._resources.setdefault(uri or path.resolve().as_uri(), file.resources[()])
        return file

    def _index(self, spot: Spot, around: Resource) -> None:
        value = spot.value
        keywords = value if isinstance(value, dict) else {}
        dialect, metaschema = around.dialect, around.metaschema
        if isinstance(stated := keywords.get("$schema"), str):
            known = next((n for name, n in _DIALECTS.items() if name in stated), None)
            if "draft-03" in stated:
                raise spot.below("$schema").error("draft-03 is not read", "use draft-04 or later")
            standard = "json-schema.org/" in stated or "spec.openapis.org/" in stated
            dialect, metaschema = known or dialect, "" if standard else stated
        name = keywords.get("id" if dialect == 4 else "$id")
        named = isinstance(name, str) and not (dialect <= 7 and "$ref" in keywords and spot.steps)
        try:
            uri, anchor = urldefrag(_joined(around.uri, str(name))) if named else (around.uri, "")
        except ValueError:
            raise spot.error(f"{name} is not a URI") from None
        resource = around
        if uri != around.uri or not spot.steps:
            resource = spot.file.resources[spot.steps] = Resource(uri, spot, dialect, metaschema)
            self._resources.setdefault(uri, resource)
        for each in (anchor, keywords.get("$anchor"), keywords.get("$dynamicAnchor")):
            if each and isinstance(each, str):
                resource.anchors.setdefault(each, spot)
        if isinstance(dynamic := keywords.get("$dynamicAnchor"), str):
            resource.dynamic.setdefault(dynamic, spot)
        if keywords.get("$recursiveAnchor") is True:
            resource.dynamic.setdefault("", spot)
        for below in subschemas(spot):
            self._index(below, resource)

    def resolve(self, at: Spot, reference: str) -> Spot:
        """The schema that a reference, which stands `at` some place, means."""
        try:
            uri, _, fragment = _joined(at.resource.uri, reference).partition("#")
            resource = self._resources.get(uri) or self._find(uri, reference.partition("#")[0], at)
        except InputError:
            raise
        except ValueError:
            raise at.error(f"{reference} is not a URI") from None
        if resource is None:
            fix = "save it beside this file, or point --imports at the folder that holds it"
            cause = f"no local file holds {reference.partition('#')[0]}, and none is fetched"
            raise at.error(cause, fix, "unresolved-reference")
        fragment = unquote(fragment)
        if fragment and fragment[0] != "/":
            if fragment not in resource.anchors:
                fix = suggestion(fragment, resource.anchors)
                raise at.error(f"there is no anchor {fragment}", fix, "unresolved-reference")
            return resource.anchors[fragment]
        spot = resource.spot
        for step in (s.replace("~1", "/").replace("~0", "~") for s in fragment.split("/")[1:]):
            value = spot.value
            if _step(value, step) is None:
                fix = suggestion(step, value if isinstance(value, dict) else ())
                raise at.error(f"{reference} leads nowhere", fix, "unresolved-reference")
            spot = spot.below(step)
        return spot

    def _find(self, uri: str, written: str, at: Spot) -> Resource | None:
        dialect = at.resource.dialect
        if "json-schema.org/" in uri:
            from jsonschema_specifications import REGISTRY  # type: ignore[import-untyped]

            for name in (uri, uri.replace("https:", "http:"), uri.replace("http:", "https:")):
                if name in REGISTRY:
                    tree = cast("Json", REGISTRY.contents(name))
                    return self.load(Path(urlsplit(name).path), tree, uri).resources[()]
        for path in self._candidates(uri, written, at):
            if path.is_file():
                file = self.load(path, uri=uri, dialect=dialect)
                return self._resources.get(uri) or file.resources[()]
        return None

    def _candidates(self, uri: str, written: str, at: Spot) -> Iterator[Path]:
        parts, own = urlsplit(uri), urlsplit(at.file.resources[()].uri)
        here = at.file.path.parent
        folders = list(dict.fromkeys((here, *self._beside, *self._folders)))
        yield from filter(None, (Catalog.of(folder).file(uri) for folder in folders))
        if parts.scheme == "file":
            from urllib.request import url2pathname

            yield Path(url2pathname(parts.path))
        elif parts[:2] == own[:2] and parts.path.startswith("/"):
            yield here / unquote(posixpath.relpath(parts.path, posixpath.dirname(own.path) or "/"))
        elif not urlsplit(written).scheme:
            yield here / unquote(written)
        steps = [
            step for step in (parts.netloc, *unquote(parts.path).split("/")) if step.strip(".")
        ]
        yield from (folder.joinpath(*steps[n:]) for folder in self._folders for n in (0, 1))
        if declared := self._declared.get(uri):
            yield declared
        # A file of that name will do unless it says that it is another.
        named = (folder / step for folder in folders for step in steps[1:][-1:])
        yield from (path for path in named if path not in self._declared.values())

    @cached_property
    def _declared(self) -> dict[str, Path]:
        found: dict[str, Path] = {}
        near = (path for folder in self._beside for path in sorted(folder.glob("*")))
        for path in (*near, *(p for folder in self._folders for p in sorted(folder.rglob("*")))):
            try:
                tree = load_tree(path) if path.suffix.lower() in _SUFFIXES else None
            except InputError:
                continue
            if isinstance(tree, dict) and isinstance(name := tree.get("$id"), str) and ":" in name:
                found.setdefault(name.rstrip("#"), path)
        return found
