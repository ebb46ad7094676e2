"""What to call a class, a property or an entity, in English or in Chinese."""

import json
import re
from collections.abc import Sequence
from functools import cache
from typing import TypedDict, cast
from urllib.parse import unquote

from ..service.identity import path_step
from ..service.pipeline import Result
from ..service.views import NAMING, View
from ..trees.terms import LAYOUT
from ..values import iris
from ..values.terms import Literal, Term
from ..vocabulary import package_file, vocabulary

LANGUAGES = ("en", "zh")

_HAN = re.compile(r"[\u3400-\u9fff]")
_RANDOM = re.compile(r"[0-9a-f]{24}$|[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$")
_SHORT = 60
_LENGTH = 200
_CHARACTERS = 5_000
_TRUTHS = {"en": ("no", "yes"), "zh": ("否", "是")}


class _Labels(TypedDict):
    title: str
    labels: dict[str, list[str]]
    """A term's label, which may be empty, and then its aliases."""


@cache
def _labels() -> _Labels:
    return cast("_Labels", json.loads(package_file("labels.json")))


def ontology_title() -> str:
    return _labels()["title"]


def spellings(iri: str) -> Sequence[str]:
    return _labels()["labels"].get(iri, ())


def _is_in(text: str, language: str) -> bool:
    """Aliases and plain strings have no language tag, so their script stands in for one."""
    return bool(_HAN.search(text)) == (language == "zh")


def _term_label(iri: str, name: str, language: str) -> str:
    label, *aliases = spellings(iri) or [""]
    # A name that was made of the label, such as its pinyin, is no translation of it.
    texts = [label or name, *aliases, *[name] * (name == iris.split(iri)[1])]
    return next((text for text in texts if _is_in(text, language)), texts[0])


def _name(iri: str, known: str) -> str:
    """A term from outside the ontology goes by its CURIE, or else by the end of its IRI."""
    name = vocabulary().compact(iri) if known == iri else known
    return iris.split(iri)[1] or iri if name == iri else name


def class_label(iri: str, language: str) -> str:
    name = _name(iri, vocabulary().class_name(iri))
    label = _term_label(iri, name, language)
    return label if label == name else label[:1].upper() + label[1:]


def property_label(iri: str, language: str) -> str:
    key = _name(iri, vocabulary().key(iri))
    label = _term_label(iri, key, language)
    if label != key or ":" in key:
        return label
    return re.sub(r"(?<=[a-z0-9])[A-Z](?=[a-z])|_", lambda m: " " + m[0].lower().strip("_"), key)


def class_brief(iri: str, language: str) -> Result:
    return {"name": vocabulary().class_name(iri), "label": class_label(iri, language)}


def stated_classes(view: View, node: str) -> list[str]:
    return sorted(str(iri) for iri in view.facts.outgoing(node).get(iris.TYPE, ()))


def entity_label(view: View, node: str, language: str) -> str:
    """A name in the language, or else any name, a nested entity's values, or the id."""
    names: list[tuple[bool, bool, bool, str]] = []
    values: list[Literal] = []
    for path, found in sorted(view.facts.outgoing(node).items()):
        literals = [e for e in found[:20] if isinstance(e, Literal) and path != LAYOUT]
        values += literals
        key = iris.split(vocabulary().key(path))[1].lower() or vocabulary().key(path).lower()
        for each in literals:
            tag = (each.language or "").partition("-")[0]
            fits = tag == language if tag else _is_in(each.lexical, language)
            # `chineseName` names an entity, and `familyName` is only the next best thing.
            if key in NAMING or key.endswith(("name", "名称")):
                names.append((not fits, key not in NAMING, not each.lexical, each.lexical))
    if names:
        return min(names)[-1][:_LENGTH]
    if iris.is_blank(node):
        return " ".join(sorted(each.lexical for each in values)[:4])[:_LENGTH] or "…"
    classes = stated_classes(view, node)
    if classes and _RANDOM.search(node):
        # Such an id says nothing, and a text of the entity's may.
        texts = [each.lexical for each in values if each.datatype == iris.STRING or each.language]
        short = (each for each in texts if 0 < len(each) <= _SHORT)
        return next(short, f"{class_label(classes[0], language)} …{node[-6:]}")
    return _of_id(classes, node, language)[:_LENGTH]


def _of_id(classes: list[str], node: str, language: str) -> str:
    """The end of an id. If that is a key or a number, the class goes before it."""
    end = iris.split(node)[1]
    for iri in sorted(vocabulary().ancestors(tuple(classes))):
        if key := node.partition(f"{path_step(vocabulary().class_name(iri))}/")[2]:
            return f"{class_label(classes[0], language)} {unquote(key)}"
    if classes and end[:1].isdigit():
        return f"{class_label(classes[0], language)} {unquote(end)}"
    return unquote(end) or node


def fact_label(path: str, language: str) -> str:
    if path == iris.TYPE:
        return "类" if language == "zh" else "class"
    return property_label(path, language)


def value_brief(view: View, path: str, term: Term, language: str) -> Result:
    """A value's `text`, with its `id` if it is an entity."""
    if isinstance(term, Literal):
        if isinstance(term.value, bool):
            return {"text": _TRUTHS[language][term.value]}
        cut = "…" * (len(term.lexical) > _CHARACTERS)
        return {"text": term.lexical[:_CHARACTERS] + cut, "language": term.language}
    if path == iris.TYPE:
        return {"text": class_label(term, language)}
    if not view.facts.outgoing(term):
        return {"text": term}
    return {"text": entity_label(view, term, language), "id": term}


def entity_brief(view: View, node: str, language: str) -> Result:
    return {
        "id": node,
        "label": entity_label(view, node, language),
        "classes": [class_brief(iri, language) for iri in stated_classes(view, node)],
    }
