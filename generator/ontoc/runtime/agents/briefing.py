"""What a model is told of the ontology: the classes that a text calls for, in words."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import Any

from ..rules.entries import rule_entries
from ..search.text import spaced, words
from ..server.classes import class_words, describe_class
from ..service.views import NAMING, View, subclasses
from ..tools.definitions import for_people, property_of
from ..values import iris
from ..values.forms import Document
from ..vocabulary import vocabulary
from .slots import identifier_of, plan_of

ALL_CLASSES = 30
"""An ontology with no more classes than this is described whole."""
MAX_CLASSES = 30
MAX_SIZE = 30_000

_PICKED = 15
_ALL_FIELDS, _FIELDS, _NAMED_FIELDS = 30, 12, 60
"""A class with more fields than the first has the second described, and the third named."""
_CONSTRAINTS = 12
_FILLERS = set(words("a an and are as at by for has in is it of on or s that the to with"))


def _stems(text: str) -> set[str]:
    return {word.removesuffix("s") for word in words(spaced(text)) if word not in _FILLERS}


@cache
def _index() -> dict[str, list[tuple[str, float]]]:
    """For each word, the classes that it speaks for, and how strongly."""
    terms, found = vocabulary(), dict[str, list[tuple[str, float]]]()
    for iri, entry in terms.classes.items():
        named = _stems(entry["name"])
        about = " ".join((class_words(iri), *map(terms.key, entry.get("fields", ()))))
        said = _stems(about)
        for word in named | said:
            weight = 4 / len(named) if word in named else 1 / math.sqrt(len(said) + 10)
            found.setdefault(word, []).append((iri, weight))
    return found


def ranked_classes(text: str) -> list[str]:
    """The classes whose names, meanings and fields have words of the text, the best first."""
    scores: dict[str, float] = {}
    for word in sorted(_stems(text)):
        holders = _index().get(word, ())
        for iri, weight in holders:
            rarity = math.log(1 + len(vocabulary().classes) / len(holders))
            scores[iri] = scores.get(iri, 0) + weight * rarity
    return sorted(scores, key=lambda iri: (-scores[iri], iri))


def relevant_classes(text: str, wanted: Sequence[str] = ()) -> list[str]:
    """The classes to describe for a text, and after them those that their fields lead to."""
    terms = vocabulary()
    if not wanted and len(terms.classes) <= ALL_CLASSES:
        return list(terms.classes)
    picked = [*wanted, *(each for iri in wanted for each in subclasses(iri))]
    chosen = dict.fromkeys(picked or ranked_classes(text)[:_PICKED])
    for _ in range(2):
        paths = (path for iri in chosen for path in terms.fields(iri))
        needed = Counter(t for path in paths for t in terms.properties[path].get("targets", ()))
        chosen |= dict.fromkeys(iri for iri, _ in needed.most_common() if iri in terms.classes)
    return list(chosen)[: max(MAX_CLASSES, len(wanted))]


def is_naming(path: str) -> bool:
    """Whether a property's values are what people call an entity."""
    return iris.split(path)[1].lower().removeprefix("has").strip("_") in NAMING


def takes_label(iri: str) -> bool:
    """Whether a class has no field for a name, so that `rdfs:label` holds one."""
    terms = vocabulary()
    is_free = not terms.has_documents and "label" not in terms.property_keyed
    return is_free and not any(map(is_naming, terms.fields(iri)))


class Briefing:
    """Descriptions of classes, each worked out once."""

    def __init__(self) -> None:
        self._described: dict[str, Any] = {}

    def _description(self, view: View, iri: str) -> Any:
        if iri not in self._described:
            arguments: Document = {"class_name": iri}
            page: Any = describe_class(view, arguments)
            whole = self._described[iri] = page
            while cursor := page.get("next_cursor"):
                page = describe_class(view, {**arguments, "cursor": cursor})
                whole["fields"] += page["fields"]
        return self._described[iri]

    def is_choice(self, view: View, iri: str, path: str) -> bool:
        """Whether a class's field takes one of a list of values."""
        fields = (f for f in self._description(view, iri)["fields"] if "one_of" in f)
        return any(property_of(field["name"]) == path for field in fields)

    def classes(self, view: View, chosen: Iterable[str], text: str) -> str:
        sections, size, stems = ["# The ontology"], 0, _stems(text)
        for iri in chosen:
            if size < MAX_SIZE:
                sections.append("\n".join(self._lines(view, iri, stems)))
                size += len(sections[-1])
        if len(sections) <= len(vocabulary().classes):
            sections.append("There are more classes. Use find_classes and describe_class.")
        return "\n\n".join(sections)

    def _lines(self, view: View, iri: str, stems: set[str]) -> Iterator[str]:
        terms, about = vocabulary(), self._description(view, iri)
        parents = f" (a kind of {', '.join(about['parents'])})" if about["parents"] else ""
        yield f"## {about['name']}{parents}"
        if meaning := about["description"]:
            yield meaning[:600]
        fields, others = about["fields"], list[str]()
        if len(fields) > _ALL_FIELDS:
            fields = sorted(fields, key=lambda field: _fitness(field, stems), reverse=True)
            shown = max(_FIELDS, sum("required" in field for field in fields))
            fields, others = fields[:shown], [field["name"] for field in fields[shown:]]
        yield from (_field_line(iri, field) for field in fields)
        if others:
            more = ", ..." * (len(others) > _NAMED_FIELDS)
            yield f"- also, see describe_class: {', '.join(others[:_NAMED_FIELDS])}{more}"
        for key in about["keys"]:
            yield f"Identified by: {' and '.join(key)}"
        if terms.has_documents and (key := identifier_of(iri)):
            yield f"If the document states its identifier, give that as the field {key}."
        if known := about["known_individuals"]:
            named = (f"{terms.compact(node)} {view.label(node) or ''}".strip() for node in known)
            yield f"These exist already: {'; '.join(named)}"
        yield from (f"Must hold: {axiom}" for axiom in about["constraints"][:_CONSTRAINTS])
        above = terms.ancestors((iri,))
        rules = (rule for rule in rule_entries() if rule["on"] in above)
        yield from (f"Must hold: {rule['text']}" for rule in rules if rule["kind"] == "require")


def _fitness(field: Any, stems: set[str]) -> tuple[bool, bool, float]:
    """What a text is likely to need of a class that has many fields comes first."""
    named, said = _stems(field["name"]), _stems(field.get("description", ""))
    shares = (len(each & stems) / (len(each) + 1) for each in (named, named, said))
    return "required" in field, is_naming(f"/{field['name']}"), sum(shares)


def _field_line(iri: str, field: Any) -> str:
    traits = ["required"] * bool(field.get("required")) + ["several"] * field["many"]
    takes = field.get("one_of") or field["takes"]
    if vocabulary().has_documents and "one_of" not in field:
        plan = plan_of(iri, field["name"])
        takes = plan.models or [iris.THING if plan.link else "text" if plan.text else "a value"]
    takes = " | ".join("any entity" if each == iris.THING else str(each) for each in takes)
    marks = f" ({', '.join(traits)})" if traits else ""
    about = for_people(field.get("description", ""))[:200]
    return f"- {field['name']}{marks}: {takes}. {about}".strip()
