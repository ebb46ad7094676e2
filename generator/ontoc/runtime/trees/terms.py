"""The terms that a document's graph uses beside those of its schema."""

from urllib.parse import quote

from ..values import iris

KEYS = "urn:ontoc:key:"
"""The namespace of the keys that the schema gives no IRI."""
LAYOUT = "urn:ontoc:layout"
POSITION = "urn:ontoc:position"
"""It marks a nested object that has no name, and gives its place in its array."""
JSON = iris.RDF + "JSON"
VALUE = iris.RDF + "value"
"""It holds a document that is no object."""


def key_iri(key: str) -> str:
    return KEYS + quote(key, "", errors="surrogatepass")
