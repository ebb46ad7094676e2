"""What a stored graph needs to know of its ontology, as the compiler wrote it to `graph.json`."""

import json
from functools import cache
from typing import TypedDict, cast

from ..vocabulary import package_file

DIRECTLY = "="
"""Marks a transitive path that is followed for one step only."""
PART = "~"
"""Marks a part of a SHACL shape, which is read like a path. Its own reads' routes start with it."""
ANY_PROPERTY = "*"
"""What a closed shape reads."""


class Reads(TypedDict):
    """Each thing that is read, with the routes that lead from a focus node to where it is read."""

    paths: dict[str, list[list[str]]]
    classes: dict[str, list[list[str]]]


class GraphTables(TypedDict):
    ontology: str
    fingerprint: str
    """It changes when the verdict on some graph may."""
    checks: Reads
    definitions: Reads
    opaque: list[str]
    """The classes with a constraint that could read anything."""
    whole: list[str]
    """The paths whose values must all be seen. Of the others, those that changed are enough."""
    largest_count: int
    keys: dict[str, list[list[str]]]
    """The keys that each class declares."""
    tools: dict[str, list[str]]
    """`["create", class]`, `["link", property]`, or `["update", property]` and perhaps a class."""


@cache
def graph_tables() -> GraphTables:
    return cast("GraphTables", json.loads(package_file("graph.json")))
