"""The fields of a class as people see them, from the tools that are written for agents."""

from functools import cache

from ..server.classes import tools_by_term
from ..service.views import fault, refuse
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
    entries = {
        iri: terms.classes[iri] for iri in terms.ancestors((of_class,)) & terms.classes.keys()
    }
    narrowed = {
        iri: to[path] for iri, of in entries.items() if path in (to := of.get("targets", {}))
    }
    nearest = max(sorted(narrowed), key=lambda iri: len(terms.ancestors((iri,))), default=None)
    ranges = narrowed[nearest] if nearest else terms.properties[path].get("targets", ())
    return [each for each in ranges if each in terms.classes]
