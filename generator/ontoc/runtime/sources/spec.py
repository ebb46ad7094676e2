"""The mapping file as it is written. See docs/tables.md in ontoc."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Self
from typing import Literal as Constant

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationError,
    model_validator,
)

from ..errors import Diagnostic, InputError
from ..files.text import read_text
from ..files.trees import Located, parse_yaml
from ..service.access import Role
from ..settings import Mistake, mistakes
from ..values.forms import Json, listed

FORMAT = 1

Names = Annotated[Sequence[str], BeforeValidator(listed)]
"""One name may stand for a list."""


class _Part(BaseModel):
    model_config = ConfigDict(extra="forbid", defer_build=True)


class ColumnSpec(_Part):
    property: str
    values: dict[str, str] = {}
    """The value that each code stands for."""
    missing: Names = ()
    language: str | None = None
    role: Role = "reader"
    array: bool = False
    split: str | None = Field(default=None, min_length=1)
    digits: int = Field(default=0, ge=0, le=100)
    unit: str = ""

    @model_validator(mode="before")
    @classmethod
    def _from_name(cls, given: object) -> object:
        return {"property": given} if isinstance(given, str) else given


class LinkSpec(_Part):
    columns: Names = Field(min_length=1)
    to: str
    """A table of the same source, or else a class."""
    references: Names = ()
    split: str | None = Field(default=None, min_length=1)


class TableSpec(_Part):
    class_name: str | None = Field(default=None, alias="class")
    subject: LinkSpec | None = None
    """In a join table, the entity that a row adds to."""
    key: Names = ()
    prefix: str | None = None
    columns: dict[str, ColumnSpec] = {}
    links: dict[str, LinkSpec] = {}

    @model_validator(mode="after")
    def _is_of_one_kind(self) -> Self:
        if bool(self.class_name) == bool(self.subject) or (self.subject and self.key):
            raise ValueError("give either `class` and `key`, or `subject`")
        return self


class StoredTableSpec(TableSpec):
    table: str | None = None
    """Its name in the database, if that is not the entry's."""
    schema_name: str | None = Field(default=None, alias="schema")
    label: Names = ()
    role: Role = "reader"


class LedgerSpec(TableSpec):
    sheet: Names = ()
    ignore: Names = ()
    encoding: str | None = None
    decimal: Constant[".", ","] | None = None
    dates: str | None = Field(
        default=None, pattern="^(dmy|mdy|.*%.*)$", description="dmy, mdy or a pattern like %d/%m/%y"
    )


class DatabaseSpec(_Part):
    env: str | None = Field(default=None, pattern="^[A-Za-z_][A-Za-z0-9_]*$")
    file: str | None = Field(default=None, pattern="^[^:]*(:[^/].*)?$|^[A-Za-z]:.*")
    tables: dict[str, StoredTableSpec]

    @model_validator(mode="after")
    def _has_one_place(self) -> Self:
        if bool(self.env) == bool(self.file):
            raise ValueError("give `env`, the variable that holds its URL, or a SQLite `file`")
        return self


class MappingSpec(_Part):
    format: int = Field(ge=FORMAT, le=FORMAT)
    databases: dict[str, DatabaseSpec] = {}
    ledgers: dict[str, LedgerSpec] = {}


_PARTS = (MappingSpec, DatabaseSpec, LedgerSpec, StoredTableSpec, LinkSpec, ColumnSpec)


class MappingFile:
    """A mapping, and the line of each of its parts."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._tree = next(iter(parse_yaml(read_text(path), path, resolve=False)), None)
        try:
            self.spec = MappingSpec.model_validate(_plain(self._tree))
        except ValidationError as error:
            found = map(_reworded, mistakes(error, _PARTS))
            raise InputError(*(self.problem(*each) for each in found)) from None
        for database in self.spec.databases.values():
            database.file = database.file and str((path.parent / database.file).resolve())

    def problem(self, keys: Sequence[str], cause: str, fix: str = "") -> Diagnostic:
        node, line = self._tree, 1
        for key in keys:
            if isinstance(node, Located) and key in node:
                line, node = node.lines.get(key, line), node[key]
        cause = f"{'.'.join(keys)}: {cause}" if keys else cause
        return Diagnostic("mapping", f"{self._path}:{line}", cause, fix)


def _reworded(mistake: Mistake) -> Mistake:
    keys = mistake.keys
    if len(keys) == 3 and keys[2] in ("url", "password", "env", "file"):
        fix = "name the variable that holds it: `env: NAME`"
        return Mistake(keys, "a URL has no place in a mapping", fix)
    if keys == ("format",):
        return Mistake(keys, f"this package reads format {FORMAT}", f"write `format: {FORMAT}`")
    if keys[-2:-1] == ("links",) and not mistake.fix:
        return mistake._replace(fix="write it as {columns: COLUMN, to: TABLE}")
    return mistake


def _plain(tree: Json) -> Json:
    if isinstance(tree, dict):
        return {str(key): _plain(value) for key, value in tree.items()}
    if isinstance(tree, list):
        return [_plain(item) for item in tree]
    return str(tree) if isinstance(tree, str) else tree
