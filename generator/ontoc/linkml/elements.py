"""What the LinkML of a graph and that of documents have in common."""

from ..runtime.values.forms import Json
from ..schema.terms import Axiom, Description, Schema
from . import builtins
from .annotations import as_uri
from .nodes import Node
from .ranges import Element


def header_of(schema: Schema, default_prefix: str) -> Element:
    own: dict[str, Json] = {"linkml": builtins.NAMESPACE, "ontoc": builtins.OWN_NAMESPACE}
    return {
        "id": as_uri(schema.iri),
        "name": schema.name,
        "version": schema.version,
        "title": schema.title,
        "description": schema.description,
        "license": schema.license,
        "prefixes": {**own, **schema.prefixes},
        "default_prefix": default_prefix or "ontoc",
        "imports": ["linkml:types"],
    }


def axioms_by_text(schema: Schema) -> list[tuple[str, Axiom]]:
    return sorted(schema.axioms.items(), key=lambda item: (item[1].text, item[0]))


def read_description(iri: str, node: Node) -> Description:
    return Description(
        iri=iri,
        label=node.text("title"),
        aliases=tuple(node.texts("aliases")),
        description=node.text("description"),
        deprecated=node.text("deprecated"),
    )
