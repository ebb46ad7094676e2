"""`describe_class`: what an agent needs to know of a class before it writes one."""

import json
from functools import cache
from itertools import islice
from typing import Any

from ..service.pipeline import Result
from ..service.tables import graph_tables
from ..service.views import View, class_named
from ..tools.definitions import (
    Schema,
    arguments_of,
    as_array,
    as_object,
    definition,
    for_people,
    grouped_arguments,
    property_of,
    shipped,
)
from ..values import iris
from ..values.forms import Document, Json
from ..vocabulary import package_file, vocabulary
from .pages import page

_SHOWN = 60


@cache
def tools_by_term() -> dict[tuple[str, str], dict[str, str]]:
    """For a kind of tool and a term, the tool for each class, or for any under an empty one."""
    found: dict[tuple[str, str], dict[str, str]] = {}
    for name, (kind, term, *of_class) in graph_tables()["tools"].items():
        found.setdefault((kind, term), {})["".join(of_class)] = name
    return found


def first_tool(kind: str, iri: str) -> str:
    return next(iter(tools_by_term().get((kind, iri), {}).values()), "")


@cache
def _axioms() -> dict[str, list[str]]:
    about: dict[str, list[str]] = {}
    entries: list[Any] = json.loads(package_file("ledger.json"))["axioms"]
    for entry in entries:
        if entry["status"] in ("enforced", "warning", "advisory"):
            text = entry["axiom"][:300] + " (a warning only)" * (entry["status"] == "warning")
            for iri in entry["about"]:
                about.setdefault(iri, []).append(text)
    return about


def class_words(iri: str) -> str:
    """Its label and its meaning, as its create tool has them."""
    return str(shipped()[first_tool("create", iri)]["description"])


def class_meaning(iri: str) -> str:
    return for_people(class_words(iri).partition(". ")[2])


def describe_class(view: View, arguments: Document) -> Result:
    terms = vocabulary()
    if not arguments.get("class_name"):
        tops = (iri for iri, entry in terms.classes.items() if "parents" not in entry)

        def show(iri: str) -> Json:
            return {"name": terms.class_name(iri), "description": class_meaning(iri)}

        return page("classes", tops, show, arguments)
    iri = class_named(str(arguments["class_name"]))
    tool = first_tool("create", iri)
    schema = as_object(definition(tool)["inputSchema"])
    required = as_array(schema.get("required"))
    keys = [key for key in as_object(schema["properties"]) if key != "id"]
    keys.sort(key=lambda key: key not in required)
    keys += grouped_arguments(schema)
    fields = page("fields", keys, lambda key: _field(key, iri, schema), arguments, 100)
    if arguments.get("cursor"):
        return fields
    above = sorted(terms.ancestors((iri,)), key=lambda each: (-len(terms.ancestors((each,))), each))
    axioms = dict.fromkeys(text for each in above for text in _axioms().get(each, ()))
    keyed = [key for each in above for key in graph_tables()["keys"].get(each, ())]
    known = (node for node in terms.known if view.inferred.is_a(node, iri))
    lists: dict[str, list[Any]] = {
        "parents": [terms.class_name(each) for each in terms.classes[iri].get("parents", ())],
        "subclasses": [terms.class_name(each) for each in vocabulary().children.get(iri, ())],
        "keys": [[terms.key(path) for path in key] for key in keyed],
        "constraints": sorted(axioms, key=lambda text: "Disjoint" in text),
        "known_individuals": list(islice(known, _SHOWN + 1)),
    }
    return {
        "name": terms.class_name(iri),
        "iri": iri,
        "description": class_meaning(iri),
        "create_tool": tool,
        **{key: found[:_SHOWN] + ["..."] * (len(found) > _SHOWN) for key, found in lists.items()},
        **fields,
    }


def _field(key: str, of_class: str, schema: Schema) -> Json:
    terms = vocabulary()
    if not (iri := property_of(key)):
        # A document that is no object has no fields, and its tool takes it whole.
        return {"name": key, "takes": ["the whole document"], "many": False, "required": True}
    entry, argument = terms.properties[iri], as_object(as_object(schema["properties"]).get(key))
    shape = terms.fields(of_class).get(iri, "one" if "single" in entry else "many")
    takes = [*map(terms.compact, entry.get("datatypes", ()))]
    if "references" in entry:
        takes += map(terms.class_name, entry.get("targets", [iris.THING]))
    field: Result = {"name": key, "takes": list[Json](takes), "many": shape == "many"}
    if key in as_array(schema.get("required")):
        field["required"] = True
    if "description" not in argument and (update := first_tool("update", iri)):
        argument = as_object(arguments_of(update)["value"])
    if words := str(argument.get("description", "")).removesuffix("Omit it to remove all."):
        field["description"] = words.strip()
    choices = as_array(as_object(argument.get("items", argument)).get("enum"))
    if choices:
        field["one_of"] = choices[:_SHOWN]
    return field
