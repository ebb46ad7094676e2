"""A domain project's overlay and rules, changed with their comments and layout kept."""

import difflib
import io
import json
import os
import tomllib
from collections.abc import Callable
from decimal import Decimal
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from ruamel.yaml import YAML
from ruamel.yaml.error import YAMLError

from ..errors import refusal
from ..files.text import read_text
from ..files.trees import parse_yaml
from ..service.identity import digest
from ..values.forms import Document, Json, is_document

CONFIG = "ontoc.toml"
LOCK = "names.lock"
MAPPING = "mapping.yaml"
PARTS = ("overlay", "rules")


class Edit(NamedTuple):
    path: Path
    before: str
    after: str

    def diff(self, folder: Path) -> str:
        name = Path(os.path.relpath(self.path, folder)).as_posix()
        lines = self.before.splitlines(), self.after.splitlines()
        return "\n".join(difflib.unified_diff(*lines, f"a/{name}", f"b/{name}", lineterm=""))


def _text(path: Path) -> str:
    return read_text(path) if path.is_file() else ""


class Project:
    """The files as they are when it is made."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        if not (folder / CONFIG).is_file():
            raise refusal("no-project", folder, f"this folder has no {CONFIG}", "name the project")
        self._config_text = read_text(folder / CONFIG)
        try:
            self._config = tomllib.loads(self._config_text)
        except tomllib.TOMLDecodeError as error:
            raise refusal("syntax", folder / CONFIG, str(error)) from None
        self.paths = {part: folder / str(self._config.get(part, f"{part}.yaml")) for part in PARTS}
        self.texts = {part: _text(path) for part, path in self.paths.items()}
        if "overlay" not in self._config and self.texts["overlay"]:
            # A file that the project does not use is someone else's, and must not come alive.
            self.paths["overlay"] = folder / "overlay.ui.yaml"
            self.texts["overlay"] = _text(self.paths["overlay"])
        self.paths["mapping"] = folder / MAPPING
        self.texts["mapping"] = _text(folder / MAPPING)

    @property
    def version(self) -> str:
        return digest(json.dumps([self._config_text, self.texts]))

    def content(self, part: str) -> Json:
        documents = parse_yaml(self.texts[part], self.paths[part]) if self.texts[part] else []
        return (documents[0] if documents else None) or {}

    def edits(self, patches: dict[str, Document]) -> dict[str, Edit]:
        """What JSON merge patches make of each part, and of the configuration."""
        edits = {
            part: self.edit(part, partial(_merged, patch=patch))
            for part, patch in patches.items()
            if patch
        }
        edits = {part: edit for part, edit in edits.items() if edit.before != edit.after}
        if "overlay" in edits and "overlay" not in self._config:
            text = self._config_text
            # Only at the top is a key sure to belong to no table.
            line = f'overlay = "{self.paths["overlay"].name}"{_newline(text)}'
            edits["config"] = Edit(self.folder / CONFIG, text, line + text)
        return edits

    def edit(self, part: str, change: Callable[[Any], object]) -> Edit:
        """`change` is given a file's content, and returns the new one."""
        text = self.texts[part].replace("\r\n", "\n")
        try:
            # Lists may be indented under their key or not, and the file has its own way.
            styles = (_yaml(offset) for offset in (2, 0))
            yaml = min(styles, key=lambda each: _differing(text, _dumped(each, each.load(text))))
            tree = yaml.load(text)
        except YAMLError as error:
            raise refusal("syntax", self.paths[part], " ".join(str(error).split())) from None
        if tree is None:
            comments = "".join(f"{line}\n" for line in text.splitlines() if line.strip()[:1] == "#")
            after = comments + _dumped(yaml, change({}))
        else:
            after = _dumped(yaml, change(tree))
        before = self.texts[part]
        return Edit(self.paths[part], before, after.replace("\n", _newline(before)))


def _newline(text: str) -> str:
    return "\r\n" if "\r\n" in text else "\n"


def _yaml(offset: int) -> Any:
    def number(representer: Any, value: Decimal) -> object:
        text = f"{value:f}"
        return representer.represent_scalar(f"tag:yaml.org,2002:{_tag(text)}", text)

    yaml: Any = YAML()
    yaml.preserve_quotes, yaml.width = True, 2**20
    yaml.indent(mapping=2, sequence=2 + offset, offset=offset)
    yaml.representer.add_representer(Decimal, number)
    return yaml


def _tag(number: str) -> str:
    return "float" if "." in number else "int"


def _dumped(yaml: Any, tree: object) -> str:
    stream = io.StringIO()
    yaml.dump(tree, stream)
    return stream.getvalue()


def _differing(one: str, other: str) -> int:
    return len(set(one.splitlines()) ^ set(other.splitlines()))


def _merged(target: Any, patch: object) -> object:
    """RFC 7386, in place. What the patch leaves as it is keeps its spelling and its comments."""
    if not is_document(patch):
        return (
            target
            if target == patch and isinstance(target, bool) == isinstance(patch, bool)
            else patch
        )
    tree: Any = target if is_document(target) else {}
    for key, value in patch.items():
        merged = None if value is None else _merged(tree.get(key), value)
        if merged is None or merged == {}:
            tree.pop(key, None)
        elif merged is not tree.get(key):
            tree[key] = merged
    return tree
