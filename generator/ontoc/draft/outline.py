"""What a draft knows of its tables, whether they lie in a database or in a file."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from ..runtime.values import iris
from ..runtime.values.forms import Json


@dataclass(frozen=True, kw_only=True)
class Column:
    name: str
    datatype: str = iris.STRING
    required: bool = False
    choices: tuple[str, ...] = ()
    max_length: int | None = None
    comment: str = ""
    options: Mapping[str, Json] = field(default_factory=dict)
    """What its entry in the mapping says beside the property."""


@dataclass(frozen=True)
class ForeignKey:
    columns: tuple[str, ...]
    table: str
    references: tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class Table:
    name: str
    columns: tuple[Column, ...]
    key: tuple[str, ...] = ()
    unique: tuple[tuple[str, ...], ...] = ()
    foreign_keys: tuple[ForeignKey, ...] = ()
    comment: str = ""
    options: Mapping[str, Json] = field(default_factory=dict)

    @property
    def is_join(self) -> bool:
        """Whether it holds two foreign keys and nothing else, short of a number for each row."""
        linking = {name for each in self.foreign_keys for name in each.columns}
        rest = tuple(column.name for column in self.columns if column.name not in linking)
        pairs_once = linking in map(set, self.unique)
        return len(self.foreign_keys) == 2 and (
            (not rest and set(self.key) in (linking, set()))
            or (rest == self.key and len(rest) == 1 and pairs_once)
        )


@dataclass(frozen=True)
class Source:
    """A database, or all the ledgers."""

    name: str
    tables: tuple[Table, ...]
    place: Mapping[str, Json] | None = None
    """How the mapping finds a database."""


@dataclass(frozen=True)
class Meaning:
    """A better name for a table or a column, and what it holds."""

    name: str
    meaning: str


Glossary = Mapping[tuple[str, str], Meaning]
"""By table and column. A table's own has an empty column."""
