"""What pydantic finds in a file of settings, in the words of whoever wrote the file."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pydantic import BaseModel, ValidationError

from .errors import suggestion

_CAUSES = {
    "extra_forbidden": "this key is not known",
    "missing": "this is missing",
    "model_type": "expected a mapping",
    "dict_type": "expected a mapping",
    "string_type": "expected text",
    "string_too_short": "this is empty",
    "too_short": "this is empty",
}


class Mistake(NamedTuple):
    keys: tuple[str, ...]
    cause: str
    fix: str


def mistakes(error: ValidationError, parts: Sequence[type[BaseModel]]) -> Iterator[Mistake]:
    """No value is repeated, since it may be a password. A pattern's field has a description."""
    fields = {f.alias or name: f for part in parts for name, f in part.model_fields.items()}
    for each in error.errors():
        keys, kind = tuple(map(str, each["loc"])), each["type"]
        said = each["msg"].removeprefix("Value error, ").replace("Input should be", "expected")
        if kind == "string_pattern_mismatch":
            said = f"expected {fields[keys[-1]].description}"
        fix = suggestion(keys[-1], fields) if kind == "extra_forbidden" else ""
        yield Mistake(keys, _CAUSES.get(kind, said), fix)
