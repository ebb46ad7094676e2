"""The MCP definitions of the tools, as the compiler wrote them to `tools.json`."""

import json
from collections.abc import Iterable, Sequence
from fnmatch import fnmatchcase
from functools import cache
from typing import TypeAlias

from ..errors import refusal, suggestion
from ..values.forms import Json
from ..vocabulary import package_file

Schema: TypeAlias = dict[str, Json]

VALIDATE = "validate_instance"


def as_object(value: Json) -> Schema:
    return value if isinstance(value, dict) else {}


def as_array(value: Json) -> list[Json]:
    return value if isinstance(value, list) else []


@cache
def shipped() -> dict[str, Schema]:
    """Each definition by name. In a large ontology, a wide one names its schemas in `$defs`."""
    return {tool["name"]: tool for tool in json.loads(package_file("tools.json"))["tools"]}


def definition(name: str) -> Schema:
    """A tool's definition with no `$ref` in it, since some clients break on one."""
    tool = shipped()[name]
    schema = dict(as_object(tool["inputSchema"]))
    named = as_object(schema.pop("$defs", None))

    def spelt_out(argument: Json) -> Json:
        target = as_object(argument).get("$ref")
        return named[str(target).rpartition("/")[2]] if target else argument

    arguments = as_object(schema["properties"]).items()
    schema["properties"] = {key: spelt_out(argument) for key, argument in arguments}
    return {**tool, "inputSchema": schema}


def matching(patterns: Sequence[str], names: Iterable[str]) -> list[str]:
    """The names that match any pattern, such as `create_*`. Each pattern has to match one."""
    names = list(names)
    for pattern in patterns:
        if not any(fnmatchcase(name, pattern) for name in names):
            fix = suggestion(pattern, names)
            raise refusal("unknown-tool", pattern, "no tool has this name", fix)
    return [name for name in names if any(fnmatchcase(name, each) for each in patterns)]
