"""The name and the version of a distribution."""

import keyword
import re
import sys
from dataclasses import replace
from pathlib import Path

from packaging.version import Version

from .runtime.errors import refusal
from .schema.prefixes import word_for
from .schema.spelling import portable
from .schema.terms import UNNAMED_ONTOLOGY, Schema

FIRST_VERSION = "0.1.0"
_NEEDED = ("click", "lxml", "pydantic", "pydantic_core", "pyoxigraph", "rdflib", "yaml", "pyyaml")


def identified(schema: Schema, name: str, version: str, source: Path, tag: str = "") -> Schema:
    """The schema with the given name and version, or else with those that it or a tag suggests."""
    if not (name := name or schema.name):
        named = schema.iri != UNNAMED_ONTOLOGY and not schema.iri.startswith("file:")
        name = f"{word_for(schema.iri) if named else portable(source.stem)}-ontology-tools"
    distribution = re.sub(r"[-_.]+", "-", name).lower()
    package = distribution.replace("-", "_")
    if not re.fullmatch("[a-z][a-z0-9]*(?:-[a-z0-9]+)*", distribution) or len(name) > 100:
        fix = "begin with a letter, and use letters, digits and hyphens"
        raise refusal("invalid-name", "--name", f"{name!r:.120} cannot name a distribution", fix)
    if keyword.iskeyword(package) or package in (*sys.stdlib_module_names, *_NEEDED):
        cause = f"`import {package}` means something else already"
        raise refusal("invalid-name", "--name", cause, f"try {distribution}-ontology-tools")
    stated = version or _normal(schema.version) or _within(schema.version)
    return replace(
        schema, name=distribution, version=normal_version(stated or tag or FIRST_VERSION)
    )


def normal_version(text: str, place: str = "--version") -> str:
    """A version or a tag as an index spells it."""
    if (version := _normal(text)) is None:
        raise refusal(
            "invalid-version", place, f"{text!r:.60} is no version", "write it like 1.2.0"
        )
    return version


def _normal(text: str) -> str | None:
    try:
        return str(Version(re.sub(r"^(\d{4})-(\d\d)-(\d\d)$", r"\1.\2.\3", text)))
    except ValueError:
        return None


def _within(text: str) -> str:
    """The version in prose such as "Version 2.0", which `owl:versionInfo` often is."""
    found = re.search(r"\d{1,9}(?:\.\d{1,9})+", text)
    return str(Version(found[0])) if found else ""
