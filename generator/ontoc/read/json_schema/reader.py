"""Which schemas become classes: the roots, the definitions, and each object with properties."""

import re
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain, count
from pathlib import Path
from urllib.parse import quote

from ...runtime.errors import Diagnostic, InputError, refusal
from ...runtime.trees.values import text_of
from ...runtime.values import iris
from ...runtime.values.forms import Json, listed
from ...schema import assertions as a
from ...schema.documents import Layout, LayoutKind
from ...schema.spelling import pascal
from ...schema.terms import UNNAMED_ONTOLOGY, Class, Names, Schema
from ..documents import Assembly, distribution_for
from .keywords import KNOWN, Keywords
from .resources import DEFINITIONS, File, Registry, Spot, api_schemas

CLASSES = "urn:ontoc:class:"
"""The namespace of the classes. An `$id` often holds a version, which must rename nothing."""

MAX_CLASSES = 100_000

_Scope = tuple[tuple[str, Spot], ...]
"""The outermost schema for each dynamic anchor, on the way to some schema."""


def is_json_schema(tree: Json) -> bool:
    if not isinstance(tree, dict):
        return isinstance(tree, bool)
    marks = ("$schema", "$id", "$comment", "openapi", "swagger", *DEFINITIONS)
    return not tree or ("@context" not in tree and any(k in KNOWN or k in marks for k in tree))


def read_json_schema(
    sources: Sequence[tuple[Path, Json]], folders: Sequence[Path]
) -> tuple[Schema, list[Diagnostic]]:
    reader = _Reader(Registry([path for path, _ in sources], folders))
    try:
        return reader.read(sources), list(reader.warnings.values())
    except RecursionError:
        raise refusal("too-deep", sources[0][0], "its subschemas nest too deep") from None


def _text(value: Json, key: str) -> str:
    text = value.get(key) if isinstance(value, dict) else None
    return text.strip() if isinstance(text, str) else ""


def _stem(file: File) -> str:
    """A file's name without its endings and its version."""
    stem = file.path.name.removesuffix(file.path.suffix)
    return re.sub(r"(?i)(?:[-_.](?:schema|v?[0-9]+))+$", "", stem) or "Document"


def _has_fields(value: Json) -> bool:
    if not isinstance(value, dict) or "object" not in listed(value.get("type", "object")):
        return False
    parts = value.get("allOf")
    inherited = isinstance(parts, list) and any(map(_has_fields, parts))
    return inherited or bool(value.get("properties"))


class _Reader:
    def __init__(self, registry: Registry) -> None:
        self.registry = registry
        self.assembly = Assembly()
        self.warnings: dict[str, Diagnostic] = {}
        """For a keyword that looks like a slip, a warning at its first use."""
        self.notes: dict[str, dict[str, str]] = {}
        self._classes: dict[tuple[Spot, _Scope], str] = {}
        self._taken: set[str] = set()
        self._pending: deque[tuple[str, Spot, _Scope]] = deque()
        self._stated: dict[str, list[a.Assertion]] = {}

    def read(self, sources: Sequence[tuple[Path, Json]]) -> Schema:
        files = [self.registry.load(path, tree) for path, tree in sources]
        roots = [self._enter(file) for file in files]
        problems: list[Diagnostic] = []
        while self._pending:
            iri, spot, scope = self._pending.popleft()
            try:
                self._stated[iri] = _Visit(self, iri, scope, self.assembly.name(iri)).all(spot)
            except InputError as error:
                problems += error.diagnostics
        if problems:
            raise InputError(*dict.fromkeys(problems))
        if not self._stated:
            cause = "it has no schema under components.schemas, and none for a request or response"
            raise refusal("wrong-kind", files[0].path, cause)
        for iri, parts in self._stated.items():
            self._finish(iri, parts, is_root=iri in roots)
        tree, uri = files[0].tree, files[0].resources[()].uri
        about = tree.get("info") if isinstance(tree, dict) and files[0].is_openapi else tree
        named = iris.is_iri(uri) and not uri.startswith("file:")
        schema = self.assembly.schema(
            uri if named else UNNAMED_ONTOLOGY, "JSON Schema", roots[0], CLASSES, {}
        )
        return replace(
            schema,
            name=distribution_for(_stem(files[0])),
            title=_text(about, "title"),
            description=_text(about, "description"),
            version=_text(about, "version"),
        )

    def _enter(self, file: File) -> str:
        """Name the classes that a source declares, before any that is only implied."""
        top, tree = Spot(file), file.tree
        if isinstance(tree, dict) and "swagger" in tree:
            raise top.error("Swagger 2.0 is not read", "convert it to OpenAPI 3", "wrong-kind")
        if file.is_openapi:
            found = sorted(api_schemas(top), key=lambda spot: spot.steps[1:2] != ("schemas",))
            for spot in found:
                if spot.steps[1] == "schemas":
                    self.class_at(spot, ())
                elif not isinstance(spot.value, dict) or spot.value.keys() - {"$ref"}:
                    self.class_at(spot, (), _operation_name(spot))
            return ""
        defined = [
            top.below(keyword, name)
            for keyword in DEFINITIONS
            if isinstance(tree, dict) and isinstance(held := tree.get(keyword), dict)
            for name in held
        ]
        scope = _entered((), top)
        for spot in defined:
            self.class_at(spot, scope)
        return self.class_at(top, scope)

    def class_at(self, spot: Spot, scope: _Scope, wish: str = "") -> str:
        scope = _entered(scope, spot)
        if (spot, scope) not in self._classes:
            if len(self._classes) == MAX_CLASSES:
                raise spot.error(f"there are more than {MAX_CLASSES:,} schemas", code="too-large")
            value, title = spot.value, _text(spot.value, "title")
            if not spot.steps:
                wish = title if 0 < len(title.split()) < 4 and title.isascii() else _stem(spot.file)
            stem = pascal(wish or spot.steps[-1])[:100]
            others = [pascal(_stem(spot.file)) + stem if spot.steps else f"{stem}Document"]
            names = chain(
                [stem], others * (not wish or not spot.steps), (f"{stem}{n}" for n in count(2))
            )
            name = next(each for each in names if each not in self._taken)
            self._taken.add(name)
            iri = self._classes[spot, scope] = CLASSES + quote(name)
            deprecated = isinstance(value, dict) and value.get("deprecated") is True
            self.assembly.classes[iri] = Class(
                iri=iri,
                names=Names(name),
                label=title,
                description=_text(value, "description"),
                deprecated="The schema deprecates it." * deprecated,
            )
            self._pending.append((iri, spot, scope))
        return self._classes[spot, scope]

    def vocabularies(self, spot: Spot) -> frozenset[str] | None:
        """Those of a custom metaschema, by the last parts of their URIs."""
        resource = spot.resource
        if not resource.metaschema:
            return None
        at = resource.spot.below("$schema")
        try:
            metaschema = self.registry.resolve(at, resource.metaschema).value
        except InputError:
            why = "No local file holds this metaschema, so the schema is read as 2020-12."
            self.assembly.decline(f"$schema {resource.metaschema}", "", why)
            return None
        stated = metaschema.get("$vocabulary") if isinstance(metaschema, dict) else None
        if not isinstance(stated, dict):
            return None
        for uri in (each for each in stated if "json-schema.org/" not in each):
            self.assembly.decline(f"$vocabulary {uri}", "", "Its keywords are not known.")
        return frozenset(uri.rpartition("/")[2] for uri in stated)

    def _kind(self, iri: str, seen: frozenset[str] = frozenset()) -> LayoutKind:
        parts = [] if iri in seen else self._stated[iri]
        types = [set(part.names) for part in parts if isinstance(part, a.Typed)]
        inner = [self._kind(p.iri, seen | {iri}) for p in parts if isinstance(p, a.Instance)]
        direct = (each for part in parts for each in a.conjuncts(part))
        if all("object" in names for names in types) and (
            "object" in inner or any(isinstance(part, a.Member) for part in direct)
        ):
            return "object"
        among = (p for p in parts if isinstance(p, a.Among))
        scalar = (
            "datatype" in inner
            or any(names.isdisjoint(("object", "array")) for names in types)
            or any(all(text[0] not in "[{" for text in part.texts) for part in among)
        )
        return "datatype" if scalar else "value"

    def _finish(self, iri: str, parts: list[a.Assertion], *, is_root: bool) -> None:
        assembly, kind = self.assembly, self._kind(iri)
        kind = "value" if is_root and kind == "datatype" else kind
        assembly.layouts[iri] = Layout(kind=kind, descriptions=self.notes.get(iri, {}))
        if kind == "object":
            bases = (p.iri for p in parts if isinstance(p, a.Instance))
            parents = (*dict.fromkeys(each for each in bases if self._kind(each) == "object"),)
            assembly.classes[iri] = replace(assembly.classes[iri], parents=parents)
        for part in parts:
            assembly.state(iri, part)


def _operation_name(spot: Spot) -> str:
    steps = spot.steps
    if steps[0] == "components":
        return steps[2]
    operation = _text(Spot(spot.file, steps[:3]).value, "operationId") or " ".join(steps[2:0:-1])
    return f"{operation} {'response ' + steps[4] if steps[3] == 'responses' else 'request'}"


def _entered(scope: _Scope, spot: Spot) -> _Scope:
    dynamic = spot.resource.dynamic
    return (*sorted({**dynamic, **dict(scope)}.items()),) if dynamic else scope


@dataclass(frozen=True)
class _Visit:
    """Reads the schema of one class, down to those that are classes themselves."""

    reader: _Reader
    owner: str
    scope: _Scope
    stem: str
    """How the names of the classes within begin."""
    within: bool = False
    """Whether this is about a value within the class's own."""
    tests: bool = False

    def all(self, spot: Spot) -> list[a.Assertion]:
        if isinstance(spot.value, bool):
            return [] if spot.value else [a.NEVER]
        if not isinstance(spot.value, dict):
            raise spot.error("expected a schema: an object, true or false")
        visit = replace(self, scope=_entered(self.scope, spot))
        found = Keywords(spot, visit, self.reader.vocabularies(spot)).assertions()
        return list(a.conjuncts(a.every(found)))

    def _whole(self, spot: Spot) -> a.Assertion:
        return a.every(self.all(spot))

    def _nested(self, spot: Spot, stem: str) -> a.Assertion:
        if _has_fields(spot.value) and not self.tests:
            return a.Instance(self.reader.class_at(spot, self.scope, stem))
        return replace(self, stem=stem, within=True)._whole(spot)

    def value(self, spot: Spot, word: str) -> a.Assertion:
        if spot.steps[-2:-1] == ("properties",) and not self.within and not self.tests:
            deprecated = isinstance(spot.value, dict) and spot.value.get("deprecated") is True
            note = _text(spot.value, "description") or _text(spot.value, "title")
            if note := ("Deprecated. " * deprecated + note).strip():
                self.reader.notes.setdefault(self.owner, {}).setdefault(word, note)
        return self._nested(spot, self.stem + pascal(word))

    def option(self, spot: Spot, number: int) -> a.Assertion:
        if _has_fields(Spot(spot.file, spot.steps[:-2]).value):
            return self._whole(spot)
        title = _text(spot.value, "title")
        word = pascal(title) if 0 < len(title.split()) < 4 else f"Option{number}"
        return self._nested(spot, self.stem + word)

    def part(self, spot: Spot, *, tests: bool = False) -> a.Assertion:
        return replace(self, tests=self.tests or tests)._whole(spot)

    def reference(self, spot: Spot, keyword: str, target: str) -> a.Assertion:
        found = self.reader.registry.resolve(spot, target)
        anchor = target.partition("#")[2]
        if keyword != "$ref" and found.resource.dynamic.get(anchor) == found:
            found = dict(self.scope).get(anchor, found)
        return a.Instance(self.reader.class_at(found, self.scope))

    def pattern(self, spot: Spot, regex: str) -> a.Assertion:
        search = self.reader.assembly.pattern(regex, self.owner)
        if search is None:
            raise spot.error(f"{regex!r:.80} is not a regular expression")
        return search

    def decline(self, spot: Spot, reason: str, *, slip: str = "") -> None:
        text = f"{spot.file.path.name}{spot.pointer}: {text_of(spot.value)[:200]}"
        self.reader.assembly.decline(text, self.owner, reason)
        warnings, keyword = self.reader.warnings, spot.steps[-1]
        if slip and keyword not in warnings and len(warnings) < 20:
            [warning] = spot.error(
                f"this is ignored. {reason}", slip, "unknown-keyword"
            ).diagnostics
            warnings[keyword] = warning._replace(severity="warning")
