"""The kinds of change, each with its id, and one change of such a kind."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import Enum, IntEnum, StrEnum


class Bump(IntEnum):
    NONE = 0
    PATCH = 1
    MINOR = 2
    MAJOR = 3

    def __str__(self) -> str:
        return self.name.lower()


class Party(StrEnum):
    """Whom a change can break."""

    DATA = "data"
    """Stored data that conformed, as RDF or as JSON."""
    PYTHON = "python"
    """Code that imports the package, and makes entities or calls its functions."""
    TOOLS = "tools"
    """Agents and programs that call its tools."""
    READERS = "readers"
    """Code that reads entities, and relies on what a field holds."""


_WRITERS = (Party.DATA, Party.PYTHON, Party.TOOLS)
_EVERYONE = tuple(Party)


class Kind(Enum):
    """A heading, the least bump, and whom it breaks unless the change itself knows better."""

    PACKAGE_RENAMED = "Package renamed", Bump.MAJOR, (Party.PYTHON,)
    CLASS_REMOVED = "Classes removed", Bump.MAJOR, _EVERYONE
    PROPERTY_REMOVED = "Properties removed", Bump.MAJOR, _EVERYONE
    DATATYPE_REMOVED = "Datatypes removed", Bump.MAJOR, (Party.PYTHON,)
    INDIVIDUAL_REMOVED = "Individuals removed", Bump.MAJOR, _WRITERS
    TERM_RENAMED = "Terms renamed", Bump.MAJOR, _EVERYONE
    TERM_CHANGED = "Terms changed", Bump.MAJOR, _EVERYONE
    PREFIX_CHANGED = "Prefixes changed", Bump.MAJOR, _WRITERS
    PARENT_REMOVED = "Superclasses removed", Bump.MAJOR, _EVERYONE
    INFERENCE_REMOVED = "Inferences removed", Bump.MAJOR, _EVERYONE
    INDIVIDUAL_CHANGED = "Facts that data may clash with", Bump.MAJOR, _WRITERS
    FIELD_REMOVED = "Fields removed", Bump.MAJOR, (Party.PYTHON, Party.TOOLS, Party.READERS)
    FIELD_REQUIRED = "Values now required", Bump.MAJOR, _WRITERS
    FIELD_OPTIONAL = "Fields that may now be absent", Bump.MAJOR, (Party.READERS,)
    FIELD_PLURAL = "Fields now plural", Bump.MAJOR, _EVERYONE
    FIELD_SINGLE = "Fields now single", Bump.MAJOR, _EVERYONE
    FORM_CHANGED = "JSON forms changed", Bump.MAJOR, (Party.DATA, Party.TOOLS)
    TYPE_WIDENED = "Types widened", Bump.MAJOR, (Party.READERS,)
    RANGE_NARROWED = "Ranges narrowed", Bump.MAJOR, _WRITERS
    DOMAIN_NARROWED = "Domains narrowed", Bump.MAJOR, _WRITERS
    MAXIMUM_LOWERED = "Fewer values allowed", Bump.MAJOR, _WRITERS
    KEY_ADDED = "Keys added", Bump.MAJOR, _WRITERS
    CONSTRAINT_ADDED = "Constraints added", Bump.MAJOR, _WRITERS
    RULE_TIGHTENED = "Requirements added or changed", Bump.MAJOR, _WRITERS
    RULE_REMOVED = "Rules removed", Bump.MAJOR, (Party.PYTHON,)
    TOOL_REMOVED = "Tools removed", Bump.MAJOR, (Party.PYTHON, Party.TOOLS)
    EXPORT_REMOVED = "Exports removed", Bump.MAJOR, (Party.PYTHON,)

    CLASS_ADDED = "Classes added", Bump.MINOR, ()
    PROPERTY_ADDED = "Properties added", Bump.MINOR, ()
    DATATYPE_ADDED = "Datatypes added", Bump.MINOR, ()
    INDIVIDUAL_ADDED = "Individuals added", Bump.MINOR, ()
    FACT_ADDED = "Facts added", Bump.MINOR, ()
    FIELD_ADDED = "Fields added", Bump.MINOR, ()
    PARENT_ADDED = "Superclasses added", Bump.MINOR, ()
    INFERENCE_ADDED = "Inferences added", Bump.MINOR, ()
    CONSTRAINT_LOOSENED = "Constraints loosened", Bump.MINOR, ()
    WARNING_ADDED = "Warnings added", Bump.MINOR, ()
    RULE_ADDED = "Rules added", Bump.MINOR, ()
    RULE_CHANGED = "Rules changed", Bump.MINOR, ()
    TERM_DEPRECATED = "Terms deprecated", Bump.MINOR, ()
    EXPORT_ADDED = "Exports added", Bump.MINOR, ()

    RUNTIME_CHANGED = "Runtime changed", Bump.PATCH, ()
    UNENFORCED_ADDED = "New axioms that are not enforced", Bump.PATCH, ()
    WORDING_CHANGED = "Wording changed", Bump.PATCH, ()
    CONTENT_CHANGED = "Other content changed", Bump.PATCH, ()

    def __init__(self, heading: str, bump: Bump, breaks: tuple[Party, ...]) -> None:
        self.heading = heading
        self.bump = bump
        self.breaks = breaks

    @property
    def id(self) -> str:
        return self.name.lower().replace("_", "-")


@dataclass(frozen=True, slots=True)
class Change:
    kind: Kind
    subject: str
    """What changed, by name, such as `Product.price`."""
    detail: str = ""
    term: str = ""
    """The IRI of the term that the subject begins with."""
    only: tuple[Party, ...] = ()
    """Whom it breaks, where that is not as its kind has it."""
    least: Bump = Bump.NONE
    """The bump that it needs, where that is more than its kind does."""

    @property
    def breaks(self) -> tuple[Party, ...]:
        return self.only or self.kind.breaks

    @property
    def bump(self) -> Bump:
        return max(self.kind.bump, self.least)

    def __str__(self) -> str:
        # A prefix ends in a colon of its own.
        return f"{self.subject.removesuffix(':')}: {self.detail}" if self.detail else self.subject


def least_bump(changes: Iterable[Change]) -> Bump:
    return max((change.bump for change in changes), default=Bump.NONE)


def merged(changes: Iterable[Change]) -> list[Change]:
    """One change for each kind and subject, gravest first. Of two accounts, both are kept."""
    groups: dict[tuple[Kind, str, str], list[Change]] = {}
    for change in changes:
        groups.setdefault((change.kind, change.subject, change.term), []).append(change)
    order = {kind: place for place, kind in enumerate(Kind)}
    joined = (
        replace(
            group[0],
            detail="; ".join(sorted({each.detail for each in group} - {""})),
            only=tuple(party for party in Party if any(party in each.breaks for each in group)),
        )
        for group in groups.values()
    )
    return sorted(joined, key=lambda each: (-each.bump, order[each.kind], each.subject, each.term))
