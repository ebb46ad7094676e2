"""A draft's files. It is compiled before it is written, so that it is known to build."""

import json
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import yaml

from ..build import compile_package
from ..config import CONFIG, Options, configured
from ..emit.languages.data import toml_string
from ..runtime.errors import refusal
from ..runtime.values.forms import Json
from .design import Design, Term
from .ontology import turtle

ONTOLOGY, MAPPING = "ontology.ttl", "mapping.yaml"

_ABOUT = "# How the tables are read as entities. Take out what agents should not see.\n"
_TAKEN = ("owl", "rdf", "rdfs", "xsd", "sh", "urn", "http", "https", "linkml")


def files_of(design: Design, name: str, namespace: str) -> dict[str, bytes]:
    prefix = re.split(r"[-_.]", name.lower())[0]
    prefix = prefix if re.fullmatch("[a-z][a-z0-9]*", prefix) and prefix not in _TAKEN else "own"
    title = name.removesuffix("-ontology-tools")
    files = {
        CONFIG: f"name = {toml_string(name)}\nsources = [{toml_string(ONTOLOGY)}]\n".encode(),
        ONTOLOGY: turtle(design, namespace, prefix, title).encode(),
    }
    names = {iri.removeprefix(namespace): own for iri, own in _built_names(files).items()}
    mapping = yaml.safe_dump(_named(design.mapping, names), sort_keys=False, allow_unicode=True)
    return files | {MAPPING: (_ABOUT + mapping).encode()}


def _built_names(files: Mapping[str, bytes]) -> dict[str, str]:
    with TemporaryDirectory() as folder:
        _write(Path(folder), files)
        built = compile_package(configured([Path(folder)], Options()))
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


def refuse_to_replace(folder: Path, names: Sequence[str] = (CONFIG, ONTOLOGY, MAPPING)) -> None:
    """A draft is edited in review, and a second one must not undo that."""
    for name in names:
        if (folder / name).exists():
            raise refusal("exists", folder / name, "a draft replaces no file", "name a new folder")


def write_draft(folder: Path, files: Mapping[str, bytes]) -> None:
    refuse_to_replace(folder, list(files))
    _write(folder, files)


def _write(folder: Path, files: Mapping[str, bytes]) -> None:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
