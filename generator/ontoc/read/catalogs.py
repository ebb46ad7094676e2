"""The XML catalogs in which Protégé and ROBOT map the IRIs of imports to files."""

import os.path
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import unquote, urljoin, urlsplit

from ..runtime.errors import refusal
from ..runtime.files.rdfxml import Element, parse_xml
from ..runtime.files.text import read_bytes

CATALOG = "catalog-v001.xml"
_BASE = "{http://www.w3.org/XML/1998/namespace}base"


@dataclass
class Catalog:
    """The entries of a catalog, and of those that it names as next."""

    _exact: dict[str, str] = field(default_factory=dict)
    _starts: dict[str, str] = field(default_factory=dict)
    _ends: dict[str, str] = field(default_factory=dict)
    _next: list[str] = field(default_factory=list)

    @classmethod
    def of(cls, folder: Path) -> "Catalog":
        """The catalog of a folder, which is empty if it has none."""
        catalog, seen = cls(), set[Path]()
        waiting = [folder / CATALOG]
        while waiting:
            path = waiting.pop(0)
            if os.path.isfile(path) and path.resolve() not in seen:
                seen.add(path.resolve())
                catalog._add(parse_xml(read_bytes(path), path), path.absolute().as_uri(), path)
                waiting += filter(None, map(_local, catalog._next))
                catalog._next.clear()
        return catalog

    def file(self, iri: str) -> Path | None:
        """Where the catalog says that an IRI's file is. It may be absent."""
        if target := self._exact.get(iri.rstrip("#/")):
            return _local(target)
        if start := max(filter(iri.startswith, self._starts), key=len, default=None):
            rest = iri.removeprefix(start).partition("#")[0]
            # The catalog chooses the folder, and an ontology's text must not lead out of it.
            return None if ".." in unquote(rest) else _local(self._starts[start] + rest)
        end = max(filter(iri.endswith, self._ends), key=len, default=None)
        return _local(self._ends[end]) if end else None

    def _add(self, element: Element, base: str, path: Path) -> None:
        def target(key: str) -> str:
            try:
                return urljoin(base, (element.get(key) or "").replace("\\", "/"))
            except ValueError:
                place = f"{path}:{element.sourceline}"
                raise refusal("syntax", place, f"`{element.get(key)}` is no URL") from None

        base = target(_BASE)
        if name := element.get("name") or element.get("systemId"):
            self._exact.setdefault(name.rstrip("#/"), target("uri"))
        elif start := element.get("uriStartString") or element.get("systemIdStartString"):
            self._starts.setdefault(start, target("rewritePrefix"))
        elif end := element.get("uriSuffix") or element.get("systemIdSuffix"):
            self._ends.setdefault(end, target("uri"))
        elif element.tag.endswith("nextCatalog"):
            self._next.append(target("catalog"))
        for child in element:
            self._add(child, base, path)


def _local(url: str) -> Path | None:
    if not url.startswith("file:"):
        return None
    from urllib.request import url2pathname  # Slow to import, and most builds have no catalog.

    path = Path(url2pathname(urlsplit(url).path))
    return path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path
