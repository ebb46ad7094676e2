"""What a schema of documents has beside its terms. Its constraints are all of the kind `Holds`."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal as Constant
from typing import TypeAlias

LayoutKind: TypeAlias = Constant["object", "value", "datatype"]


@dataclass(frozen=True, slots=True, kw_only=True)
class Layout:
    """How the instances of a class are written."""

    kind: LayoutKind = "object"
    """An object with fields, any other value with a model, or a scalar that has none."""
    abstract: bool = False
    identifier: str = ""
    """The key whose value names an instance."""
    designator: str = ""
    """The key whose value says which subclass an instance is of."""
    designations: tuple[str, ...] = ()
    """The values of that key that stand for this class."""
    overrides: tuple[str, ...] = ()
    """The properties on which it inherits no constraint."""
    descriptions: Mapping[str, str] = field(default_factory=dict[str, str])
    """What its fields mean, by key, where their properties do not say."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Documents:
    language: Constant["JSON Schema", "LinkML"]
    """In LinkML a class inherits constraints, and a list in a file is several documents."""
    root: str = ""
    """The class of a document that names none."""
    keys: Mapping[str, str]
    """The key of each property."""
    layouts: Mapping[str, Layout]
    prefixes: Mapping[str, str] = field(default_factory=dict[str, str])
    """Those that identifiers may use, spelt as the source spells them."""
