"""A package's rules, as the compiler listed them in `rules.json`."""

import json
from functools import cache
from typing import TypedDict, cast

from ..vocabulary import package_file


class RuleEntry(TypedDict):
    rule: str
    on: str
    kind: str
    text: str
    source: str | None
    object: str
    """Where it is, as `module:name` within the package's `rules`."""


@cache
def rule_entries() -> list[RuleEntry]:
    return cast("list[RuleEntry]", json.loads(package_file("rules.json"))["rules"])
