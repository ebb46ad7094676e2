"""The MCP definitions of the tools, as the compiler wrote them to `tools.json`."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from fnmatch import fnmatchcase
from functools import cache
from typing import TypeAlias

from ..errors import refusal, suggestion
from ..values.forms import Json
from ..vocabulary import package_file, vocabulary

Schema: TypeAlias = dict[str, Json]

VALIDATE = "validate_instance"

_FOR_AGENTS = re.compile(
    r"(?:(?:Each|The) id|An \{.*?\}) is that of .*|It also takes the fields [^.]*\."
    r"|Omit it to remove all\."
)
"""What a description adds to the ontology's own words, for whoever calls the tool."""

_START = re.compile(rb'    \{"name":"(\w+)"').match


def as_object(value: Json) -> Schema:
    return value if isinstance(value, dict) else {}


def as_array(value: Json) -> list[Json]:
    return value if isinstance(value, list) else []


class _Lines(Mapping[str, Schema]):
    """Definitions that are parsed when asked for, so that a server starts without reading all."""

    def __init__(self, lines: dict[str, bytes]) -> None:
        self._lines = lines

    def __getitem__(self, name: str) -> Schema:
        return as_object(json.loads(self._lines[name].rstrip(b",\r")))

    def __iter__(self) -> Iterator[str]:
        return iter(self._lines)

    def __len__(self) -> int:
        return len(self._lines)


@cache
def shipped() -> Mapping[str, Schema]:
    """Each definition by name. In a large ontology, a wide one names its schemas in `$defs`."""
    text = package_file("tools.json")
    # A large ontology's file has one tool to a line, and a small one's is indented.
    if lines := {start[1].decode(): line for line in text.split(b"\n") if (start := _START(line))}:
        return _Lines(lines)
    return {tool["name"]: tool for tool in json.loads(text)["tools"]}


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


def arguments_of(name: str) -> Schema:
    """The schema of each of a tool's named arguments."""
    return as_object(as_object(definition(name)["inputSchema"])["properties"])


def grouped_arguments(schema: Schema) -> list[str]:
    """The properties with no domain, which a create tool takes under `patternProperties`."""
    patterns = as_object(schema.get("patternProperties"))
    return sorted(key for pattern in patterns for key in pattern.strip("^$()").split("|"))


def property_of(argument: str) -> str:
    """The IRI of the property that an argument or a key stands for, if it stands for one."""
    terms = vocabulary()
    return terms.property_keyed.get(terms.tables["argument_keys"].get(argument, argument), "")


def for_people(description: str) -> str:
    return _FOR_AGENTS.sub("", description).strip()


def matching(
    patterns: Sequence[str], names: Iterable[str], others: Iterable[str] = ()
) -> list[str]:
    """The names that match any pattern, such as `create_*`. Each pattern has to match one.

    `others` are the further words that a mistaken pattern may have been meant for.
    """
    names = list(names)
    for pattern in patterns:
        if not any(fnmatchcase(name, pattern) for name in names):
            fix = suggestion(pattern, (*names, *others))
            raise refusal("unknown-tool", pattern, "no tool has this name", fix)
    return [name for name in names if any(fnmatchcase(name, each) for each in patterns)]
