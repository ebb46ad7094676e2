"""Prefixes, which follow from the namespaces alone so that a file's syntax cannot change them."""

import re
from collections.abc import Iterable, Mapping
from functools import cache

from ..runtime.values import iris

STANDARD = {"owl": iris.OWL, "rdf": iris.RDF, "rdfs": iris.RDFS, "xsd": iris.XSD}

_WELL_KNOWN = {
    "http://purl.org/dc/elements/1.1/": "dc",
    "http://purl.org/dc/terms/": "dcterms",
    "http://www.w3.org/2003/01/geo/wgs84_pos#": "wgs84",
    "http://www.w3.org/2004/02/skos/core#": "skos",
    "http://www.wikidata.org/entity/": "wd",
    "http://www.ontology-of-units-of-measure.org/resource/om-2/": "om",
    "https://www.commoncoreontologies.org/": "cco",
}
_SCHEMES = ("http", "https", "urn", "mailto", "file", "tel", "did", "tag", "doi", "geo", "data")
_RESERVED = frozenset((*_SCHEMES, *STANDARD, "id", "type", "linkml", "ontoc", "shape", "sh"))
_STOCK = ("www", "ns", "ontology", "ontologies", "vocab", "core", "terms", "def", "com", "net")
_PLAIN_LOCAL = re.compile(r"[A-Za-z_][A-Za-z0-9_-]*").fullmatch


def is_usable_prefix(prefix: str) -> bool:
    """Whether a prefix is legal in every output, and cannot be taken for an IRI's scheme."""
    return prefix not in _RESERVED and re.fullmatch("[A-Za-z][A-Za-z0-9_-]*", prefix) is not None


def allocate_prefixes(namespaces: Iterable[str], chosen: Mapping[str, str]) -> dict[str, str]:
    """A prefix for each namespace, in the order of their claims. Those in `chosen` stay."""
    prefixes = dict(STANDARD)
    for prefix, namespace in chosen.items():
        if namespace not in prefixes.values() and is_usable_prefix(prefix):
            prefixes.setdefault(prefix, namespace)
    named = set(prefixes.values())
    for namespace in namespaces:
        if namespace not in named and _is_prefixable(namespace):
            stem = prefix = _WELL_KNOWN.get(namespace) or word_for(namespace)
            number = 1
            while prefix in prefixes:
                number += 1
                prefix = f"{stem}{number}"
            prefixes[prefix] = namespace
            named.add(namespace)
    return dict(sorted(prefixes.items()))


def _is_prefixable(namespace: str) -> bool:
    return namespace.isascii() and namespace.endswith(("/", "#", ":")) and len(namespace) > 8


def word_for(namespace: str) -> str:
    """The last part of a namespace that is no version, file ending or stock word."""
    scheme, _, rest = namespace.lower().partition(":")
    host, *path = re.split("[/#:]+", rest.strip("/#:"))
    parts = [*reversed(path), *host.split(".")]
    for part in parts:
        word = re.sub(r"\.(?:owl|rdf|ttl|xml|n3|jsonld)$|[^a-z0-9]", "", part)
        if (
            is_usable_prefix(word)
            and word not in (*_STOCK, scheme)
            and not re.match("v[0-9]", word)
        ):
            return word[:24]
    return "ex"


class Curies:
    """IRIs to and from their short form."""

    def __init__(self, prefixes: Mapping[str, str]) -> None:
        self._namespaces = prefixes
        self._prefixes = {namespace: prefix for prefix, namespace in prefixes.items()}
        self.compact = cache(self._compact)
        self.expand = cache(self._expand)

    def prefix(self, iri: str) -> str:
        return self._prefixes.get(iris.split(iri)[0], "")

    def _compact(self, iri: str) -> str:
        """A CURIE that Turtle and LinkML both take, or else the IRI."""
        namespace, local = iris.split(iri)
        prefix = self._prefixes.get(namespace)
        return f"{prefix}:{local}" if prefix and _PLAIN_LOCAL(local) else iri

    def _expand(self, name: str) -> str:
        prefix, colon, local = name.partition(":")
        namespace = self._namespaces.get(prefix)
        return namespace + local if colon and namespace and local[:2] != "//" else name
