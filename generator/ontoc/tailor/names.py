"""The one place that hands out names, and the lock that keeps them."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import chain, count
from json.encoder import encode_basestring as _quote
from typing import TypeVar
from urllib.parse import unquote

from ..linkml.builtins import TYPES
from ..linkml.nodes import Node
from ..linkml.read import read_prefixes
from ..runtime.errors import refusal
from ..runtime.files.trees import parse_json
from ..runtime.values import iris
from ..runtime.values.forms import DATATYPE, LANGUAGE, LIST, VALUE
from ..schema.prefixes import Curies
from ..schema.spelling import (
    MAX_NAME,
    default_names,
    is_identifier,
    is_portable,
    pascal,
    shortened,
    snake,
)
from ..schema.terms import Described, Names, Property, Schema

T = TypeVar("T", bound=Described)

LOCK = "names.lock"
FORMAT = 1
_SECTIONS = ("classes", "datatypes", "properties", "individuals")

_RESERVED_KEYS = frozenset(("id", "type", "xsd", VALUE, LANGUAGE, DATATYPE, LIST))
_RESERVED_ATTRIBUTES = frozenset(
    (
        *("id", "type", "ref", "class_iri", "checked_fields", "may_be", "frozenset", "self"),
        *("to_document", "from_document", "to_json", "to_jsonld", "from_jsonld", "to_graph"),
        *("from_graph", "copy", "dict", "json", "schema", "schema_json", "construct", "validate"),
        *("parse_obj", "parse_raw", "parse_file", "from_orm", "update_forward_refs", "mro"),
        *("model_config", "model_fields", "model_computed_fields", "model_extra", "model_copy"),
        *("model_fields_set", "model_construct", "model_dump", "model_dump_json", "model_rebuild"),
        *("model_json_schema", "model_parametrized_name", "model_post_init", "model_validate"),
        *("model_validate_json", "model_validate_strings", "register"),
    )
)
_DOCUMENT_ATTRIBUTES = _RESERVED_ATTRIBUTES - {"id", "type", "checked_fields", "may_be", "self"} | {
    *("class_check", "identifier_key", "designator_key", "designated")
}


@dataclass
class Lock:
    """The names that have been handed out, by IRI. Those of retired terms are never reused."""

    prefixes: dict[str, str] = field(default_factory=dict)
    sections: dict[str, dict[str, Names]] = field(
        default_factory=lambda: {s: {} for s in _SECTIONS}
    )

    @classmethod
    def parse(cls, text: str, place: object) -> "Lock":
        root = Node(parse_json(text, place), place).only(("format", "prefixes", *_SECTIONS))
        if root.count("format") != FORMAT:
            raise refusal("format", place, f"this is no lock of format {FORMAT}", "upgrade ontoc")
        lock = cls(read_prefixes(root))
        for section in _SECTIONS:
            entries = root.node(section)
            for iri in entries.values:
                if len(names := entries.texts(iri)) != 3:
                    raise entries.error(iri, "expected its JSON, Python and tool names")
                lock.sections[section][iri] = Names(*names)
        return lock

    def text(self) -> str:
        def block(name: str, entries: Mapping[str, str]) -> str:
            lines = (f"    {_quote(key)}: {entries[key]}" for key in sorted(entries))
            return (
                f'  "{name}": {{\n' + ",\n".join(lines) + "\n  }"
                if entries
                else f'  "{name}": {{}}'
            )

        blocks = [block("prefixes", {name: _quote(iri) for name, iri in self.prefixes.items()})]
        for section, terms in self.sections.items():
            lists = {iri: f"[{', '.join(map(_quote, names))}]" for iri, names in terms.items()}
            blocks.append(block(section, lists))
        return f'{{\n  "format": {FORMAT},\n' + ",\n".join(blocks) + "\n}\n"


def preferred_name(term: Described) -> str:
    """What a term is called in JSON if no other has that name: its local name, or its label."""
    if term.names.json:  # A reader of documents knows it.
        return term.names.json
    local = iris.split(term.iri.rstrip("/#") or term.iri)[1]
    local = unquote(local) if "%" in local else local
    opaque = bool(term.label) and iris.is_opaque(local)
    if not isinstance(term, Property):
        return pascal(term.label if opaque else local)
    return snake(term.label if opaque else local) if opaque or not _is_key(local) else local


def term_names(terms: Mapping[str, Described], locked: Mapping[str, Names]) -> dict[str, str]:
    """Each name that points to one term alone: the source's, and those that it has been given."""
    preferred = {iri: preferred_name(term) for iri, term in terms.items()}
    local = {iri: iris.split(iri)[1] for iri in terms}
    named: dict[str, str] = {}
    for spelt in (local, preferred):
        uses = Counter(spelt.values())
        named |= {name: iri for iri, name in spelt.items() if uses[name] == 1}
    for iri, term in terms.items():
        names = term.names if term.names.json else locked.get(iri)
        if names:
            named[names.json] = iri
            named.setdefault(names.snake, iri)
    return named


def _is_key(name: str) -> bool:
    """Whether a name can be a term of a JSON-LD context."""
    plain = name.isprintable() and not any(character in name for character in ":/@^ ")
    return plain and 0 < len(name) <= MAX_NAME


def allocate_names(schema: Schema, lock: Lock, renames: Mapping[str, str]) -> Schema:
    """Name every term, and record each name in the lock.

    The overlay's `renames` come first, then the names that terms have or had, then new ones.
    """
    lock.prefixes |= schema.prefixes
    allocator = _Allocator(schema, lock)
    allocator.keep("classes", schema.classes, renames)
    allocator.keep("datatypes", schema.datatypes, {})
    allocator.keep("properties", schema.properties, renames)
    allocator.keep("individuals", schema.individuals, {})
    return replace(
        schema,
        classes=allocator.name("classes", schema.classes),
        datatypes=allocator.name("datatypes", schema.datatypes),
        properties=allocator.name("properties", schema.properties),
        individuals=allocator.name("individuals", schema.individuals),
    )


class _Allocator:
    def __init__(self, schema: Schema, lock: Lock) -> None:
        self._lock = lock
        self._own = schema.namespaces
        self._curies = Curies(schema.prefixes)
        self._keys = frozenset[str]() if schema.documents else _RESERVED_KEYS
        self._attributes = _DOCUMENT_ATTRIBUTES if schema.documents else _RESERVED_ATTRIBUTES
        self._json = set(self._keys)
        """Classes and properties share the terms of one JSON-LD context."""
        self._snake: dict[str, set[str]] = {section: set() for section in _SECTIONS}
        self._portable: dict[str, set[str]] = {section: set() for section in _SECTIONS}
        self._snake["properties"] |= self._attributes
        self._portable["properties"] |= self._keys
        self._aliases: set[str] = set()
        """The Python and tool names of properties. No other property may have one as its key."""
        self._renames: dict[tuple[str, str], str] = {}
        self._numbers: defaultdict[tuple[str, str], Iterator[int]] = defaultdict(lambda: count(2))
        """For each kind of name and each wish, the numbers that have not been tried."""

    def keep(
        self, section: str, terms: Mapping[str, Described], renames: Mapping[str, str]
    ) -> None:
        """Reserve the names that are settled already."""
        locked = self._lock.sections[section]
        locked |= {iri: term.names for iri, term in terms.items() if term.names.snake}
        for iri in terms.keys() & renames.keys():
            if iri not in locked or locked[iri].json != renames[iri]:
                locked.pop(iri, None)
                self._renames[section, iri] = renames[iri]
        for iri, names in locked.items():
            if not self._is_fit(section, names) or not self._is_free(section, names):
                cause = f"<{iri}> cannot have the names {', '.join(filter(None, names))}"
                raise refusal("invalid-name", "", cause, "give it names that are legal and its own")
            self._take(section, names)

    def name(self, section: str, terms: Mapping[str, T]) -> dict[str, T]:
        locked = self._lock.sections[section]
        new = [term for iri, term in terms.items() if iri not in locked]
        wishes = {t.iri: self._renames.get((section, t.iri)) or preferred_name(t) for t in new}

        def claim(term: T) -> tuple[bool, bool, bool, bool, str]:
            namespace, local = iris.split(term.iri)
            chosen, exact = (section, term.iri) in self._renames, wishes[term.iri] == local
            return (
                not chosen,
                namespace not in self._own,
                bool(term.deprecated),
                not exact,
                term.iri,
            )

        new.sort(key=claim)
        keys = (
            {}
            if section == "individuals"
            else {t.iri: self._key(section, t, wishes[t.iri]) for t in new}
        )
        # A key that is a Python or a tool name as it stands has the first claim to being that name.
        for term in sorted(
            new, key=lambda t: t.iri in keys and default_names(keys[t.iri]).snake != keys[t.iri]
        ):
            names = self._others(section, term, keys.get(term.iri) or wishes[term.iri])
            locked[term.iri] = names
            self._take(section, names)
        return {
            iri: t if t.names == locked[iri] else replace(t, names=locked[iri])
            for iri, t in terms.items()
        }

    def _key(self, section: str, term: Described, wish: str) -> str:
        legal = _is_key if section == "properties" else _is_class_name
        stem = wish[: MAX_NAME - 8]
        if section == "properties":
            options = self._options("key", term, stem if _is_key(stem) else snake(stem), "_")
        else:
            options = map(pascal, self._options("class", term, stem, ""))
        key = _first(
            options,
            lambda name: name not in self._json and name not in self._aliases and legal(name),
        )
        if (section, term.iri) in self._renames and key != wish:
            cause = f"<{term.iri}> cannot be renamed {wish}: that is taken, or is no legal name"
            raise refusal("invalid-name", "the overlay", cause)
        self._json.add(key)
        return key

    def _others(self, section: str, term: Described, key: str) -> Names:
        usual = default_names(key)

        def is_free(name: str, taken: set[str]) -> bool:
            return name not in taken and (
                section != "properties" or name == key or name not in self._json
            )

        stem = usual.snake + "_" * (section == "properties" and usual.snake in self._attributes)
        python = _first(
            self._options(section, term, stem, "_"),
            lambda name: is_free(name, self._snake[section]),
        )
        if section == "individuals":
            return Names(snake=python)
        numbers = self._numbers[f"tools of {section}", usual.portable]
        numbered = (shortened(f"{usual.portable}_{number}", 64) for number in numbers)
        tool = _first(
            chain([usual.portable], numbered), lambda name: is_free(name, self._portable[section])
        )
        return Names(key, python, tool)

    def _options(self, kind: str, term: Described, wish: str, joint: str) -> Iterator[str]:
        """The wish, then with its prefix if that says something or is needed, then numbered."""
        yield wish
        foreign = bool(self._keys) and iris.split(term.iri)[0] not in self._own
        if (prefix := self._curies.prefix(term.iri)) and (foreign or wish in self._keys):
            yield f"{snake(prefix)}_{wish}"
        yield from (f"{wish.rstrip('_')}{joint}{number}" for number in self._numbers[kind, wish])

    def _is_fit(self, section: str, names: Names) -> bool:
        if section == "individuals":
            return is_identifier(names.snake)
        legal = _is_key if section == "properties" else _is_class_name
        return legal(names.json) and is_identifier(names.snake) and is_portable(names.portable)

    def _is_free(self, section: str, names: Names) -> bool:
        taken = names.json in self._json or names.portable in self._portable[section]
        return names.snake not in self._snake[section] and (section == "individuals" or not taken)

    def _take(self, section: str, names: Names) -> None:
        self._json.add(names.json)
        self._snake[section].add(names.snake)
        self._portable[section].add(names.portable)
        if section == "properties":
            self._aliases.update(names)


def _is_class_name(name: str) -> bool:
    return is_identifier(name) and name not in TYPES


def _first(options: Iterable[str], fits: Callable[[str], bool]) -> str:
    return next(filter(fits, options))
