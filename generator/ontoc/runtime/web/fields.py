"""The fields of a class as people see them, from the tools that are written for agents."""

import re
from functools import cache

from ..server.classes import first_tool, tools_by_term
from ..service.views import fault, refuse
from ..tools.definitions import FOR_AGENTS, arguments_of, as_object, property_of
from ..values.forms import Json
from ..vocabulary import vocabulary


def update_tool(path: str, classes: frozenset[str]) -> str:
    """That of the narrowest class. If none fits, any, so that its refusal says why."""
    terms, tools = vocabulary(), tools_by_term().get(("update", path))
    if not tools:
        message = f"the ontology has no property {terms.key(path)} to write"
        refuse(fault("unknown-field", "", message, "leave it out", path=path))
    return tools[max(tools, key=lambda c: (not c or c in classes, len(terms.ancestors((c,)))))]


@cache
def argument_names() -> dict[str, str]:
    return {key: name for name, key in vocabulary().tables["argument_keys"].items()}


def rekeyed(value: Json, names: dict[str, str]) -> Json:
    if isinstance(value, dict):
        return {names.get(key, key): rekeyed(each, names) for key, each in value.items()}
    return [rekeyed(each, names) for each in value] if isinstance(value, list) else value


def targets_of(of_class: str, path: str) -> list[str]:
    """The classes that a property leads to from one, which may have narrowed its range."""
    terms = vocabulary()
    if "references" not in terms.properties[path]:
        return []
    found = FOR_AGENTS.search(_descriptions(of_class).get(path, ""))
    names = re.findall(r"\w+", found["targets"] or "") if found else []
    narrowed = [terms.class_named[name] for name in names if name in terms.class_named]
    ranges = narrowed or terms.properties[path].get("targets", ())
    return [each for each in dict.fromkeys(ranges) if each in terms.classes]


@cache
def _descriptions(of_class: str) -> dict[str, str]:
    fields = arguments_of(tool) if (tool := first_tool("create", of_class)) else {}
    return {property_of(k): str(as_object(v).get("description", "")) for k, v in fields.items()}
