"""The files of a draft from tables."""

import json
from collections.abc import Mapping

import yaml

from ..runtime.values.forms import Json
from .design import Design, Term
from .folder import MAPPING, Heading, compiled
from .ontology import subjects

_ABOUT = "# How the tables are read as entities. Take out what agents should not see.\n"


def files_of(design: Design, heading: Heading) -> dict[str, bytes]:
    files = heading.files(subjects(design, heading.term))
    names = {iri.removeprefix(heading.namespace): own for iri, own in _built_names(files).items()}
    mapping = yaml.safe_dump(_named(design.mapping, names), sort_keys=False, allow_unicode=True)
    return files | {MAPPING: (_ABOUT + mapping).encode()}


def _built_names(files: Mapping[str, bytes]) -> dict[str, str]:
    built = compiled(files)
    tables = json.loads(built.files[f"src/{built.model.package}/vocabulary.json"])
    classes = {iri: entry["name"] for iri, entry in tables["classes"].items()}
    return classes | {iri: entry["key"] for iri, entry in tables["properties"].items()}


def _named(value: Json, names: Mapping[str, str]) -> Json:
    if isinstance(value, dict):
        return {str(_named(key, names)): _named(item, names) for key, item in value.items()}
    if isinstance(value, list):
        return [_named(item, names) for item in value]
    if isinstance(value, str):
        return names[value] if isinstance(value, Term) else str.__str__(value)[:]
    return value
