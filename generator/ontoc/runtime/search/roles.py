"""What a property's values are to a search: an entity's names, its keys, or only its text."""

from functools import cache
from typing import Literal as Constant
from typing import TypeAlias

from ..hierarchy import reachable
from ..service.tables import graph_tables
from ..values import iris
from ..vocabulary import vocabulary
from .text import spaced

Role: TypeAlias = Constant["label", "name", "given", "middle", "family", "key", "text"]


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


_LABELS = _set("label name title nom nombre nome naam bezeichnung titel titre 名称 名字 姓名 标题")
_ALIASES = _set("alias aliases synonym nick nickname acronym abbreviation symbol aka 别名 简称")
_CODES = _set("id identifier code notation sku isbn issn doi orcid gtin 编号 代码")
_NOUNS = _LABELS | _ALIASES | _CODES | {"number"}
_PARTS: dict[str, Role] = {
    **dict.fromkeys(("first name", "given name", "forename"), "given"),
    **dict.fromkeys(("middle name", "additional name"), "middle"),
    **dict.fromkeys(("last name", "family name", "surname"), "family"),
}
_CHIEF = _set("has pref preferred full display")
_KINDS_OF_NAME = _CHIEF | _set(
    "alt alternate alternative common exact formal former hidden iupac legal local long native "
    "official original other previous related scientific short systematic trade user "
    "arabic chinese dutch english french german italian japanese korean latin portuguese russian "
    "spanish ar cn de en es fr it ja ko nl pt ru zh"
)


@cache
def role_of(path: str, classes: tuple[str, ...]) -> Role:
    """Told by the keys, and by what the property or one above it is called.

    A `companyName` names a company. On a person it is only text, as a `jobTitle` is.
    """
    terms = vocabulary()
    entries, above = terms.properties, terms.ancestors(classes)
    own = frozenset(word for iri in above for word in _words(terms.class_name(iri)))
    paths = reachable([path], lambda p: entries[p].get("parents", ()) if p in entries else ())
    for each in paths:
        for name in (iris.split(each)[1], terms.key(each)):
            if (role := _called(_words(name), own)) != "text":
                return "name" if role == "label" and each != path else role
    keys = graph_tables()["keys"]
    return "key" if any([path] in keys.get(iri, ()) for iri in above) else "text"


@cache
def key_paths() -> list[str]:
    """The properties that are a key of some class by themselves."""
    return [key[0] for keys in graph_tables()["keys"].values() for key in keys if len(key) == 1]


def _words(identifier: str) -> list[str]:
    return spaced(identifier.replace("-", " ")).lower().split()


def _called(words: list[str], of_class: frozenset[str]) -> Role:
    if part := _PARTS.get(" ".join(words).removeprefix("has ")):
        return part
    nouns = [word for word in words if {word, word.removesuffix("s")} & _NOUNS]
    noun = nouns[-1] if nouns else ""
    others = {word for word in words if word != noun} - of_class
    if not noun or not others <= _KINDS_OF_NAME:
        return "text"
    if {noun, noun.removesuffix("s")} & _LABELS:
        return "label" if others <= _CHIEF else "name"
    if {noun, noun.removesuffix("s")} & _ALIASES:
        return "name"
    return "key" if noun != "number" or of_class.intersection(words) else "text"
