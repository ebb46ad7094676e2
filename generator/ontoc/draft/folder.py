"""A draft's folder. It is compiled before it is written, so that it is known to build."""

import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from ..build import Build, compile_package
from ..config import CONFIG, RULES, Options, configured
from ..emit.languages.data import toml_string
from ..emit.languages.turtle import full, string
from ..runtime.errors import refusal
from ..runtime.values import iris

ONTOLOGY, MAPPING = "ontology.ttl", "mapping.yaml"

_TAKEN = ("owl", "rdf", "rdfs", "xsd", "sh", "urn", "http", "https", "linkml")


class Heading(NamedTuple):
    """What a draft is called, and where its terms lie."""

    name: str
    namespace: str

    @property
    def prefix(self) -> str:
        word = re.split(r"[-_.]", self.name.lower())[0]
        return word if re.fullmatch("[a-z][a-z0-9]*", word) and word not in _TAKEN else "own"

    def term(self, name: str) -> str:
        return f"{self.prefix}:{name}" if name.isascii() else full(self.namespace + name)

    def files(self, subjects: Iterable[tuple[str, list[str]]]) -> dict[str, bytes]:
        """The configuration, and the ontology that says these things of each subject."""
        name, namespace = self
        prefixes = {self.prefix: namespace, "owl": iris.OWL, "rdfs": iris.RDFS, "xsd": iris.XSD}
        head = "".join(f"@prefix {prefix}: {full(iri)} .\n" for prefix, iri in prefixes.items())
        title = string(name.removesuffix("-ontology-tools"))
        about = ["a owl:Ontology", f"rdfs:label {title}", 'owl:versionInfo "0.1.0"']
        everything = ((full(namespace.rstrip("/#")), about), *subjects)
        blocks = (f"{subject} " + " ;\n    ".join(said) + " .\n" for subject, said in everything)
        return {
            CONFIG: f"name = {toml_string(name)}\nsources = [{toml_string(ONTOLOGY)}]\n".encode(),
            ONTOLOGY: "\n".join((head, *blocks)).encode(),
        }


def compiled(files: Mapping[str, bytes]) -> Build:
    with TemporaryDirectory() as folder:
        _write(Path(folder), files)
        return compile_package(configured([Path(folder)], Options()))


def refuse_to_replace(
    folder: Path, names: Sequence[str] = (CONFIG, ONTOLOGY, MAPPING, RULES)
) -> None:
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
