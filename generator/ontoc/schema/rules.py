"""A business rule as it is written. Its expressions are text until `ontoc.rules` checks them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal as Constant
from typing import NamedTuple, TypeAlias

from ..runtime.checking.violations import Severity

RuleKind: TypeAlias = Constant["require", "advise", "select", "prose"]

OF_A_SOURCE = "It is a rule, and what it concludes is inferred before checking."
"""The ledger's note on a SWRL rule or a SHACL triple rule."""


class Where(NamedTuple):
    test: str
    reason: str = ""


@dataclass(frozen=True, slots=True, kw_only=True)
class Rule:
    on: str
    """The IRI of its class."""
    name: str
    text: str
    source: str = ""
    when: str = ""
    require: str = ""
    hint: str = ""
    severity: Severity = "error"
    advise: str = ""
    select: str = ""
    where: tuple[Where, ...] = ()
    order_by: tuple[str, ...] = ()
    descending: bool = False
    keep: int | None = None
    """How many a selection keeps, if not all that pass."""
    places: Mapping[str, str] = field(default_factory=dict, compare=False, repr=False)
    """The file and line of each key."""

    @property
    def kind(self) -> RuleKind:
        if self.require:
            return "require"
        return "select" if self.select else "advise" if self.advise else "prose"

    @property
    def refuses(self) -> bool:
        return bool(self.require) and self.severity == "error"

    def clauses(self) -> list[tuple[str, str]]:
        """What it does, each part after its key."""
        parts = [
            ("when", self.when),
            ("require", self.require),
            ("select", self.select),
            *(("where", each.test) for each in self.where),
            ("order_by", ", ".join(self.order_by) + " (descending)" * self.descending),
            ("keep", str(self.keep or "all") if self.select else ""),
            ("advise", self.advise),
        ]
        return [(key, " ".join(text.split())) for key, text in parts if text]
