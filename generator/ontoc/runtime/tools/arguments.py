"""The arguments of an agent's call: their limits, their names, and their JSON form."""

import re
from collections.abc import Sequence
from typing import Any

from ..checking.violations import Refused, Violation
from ..errors import InputError, nearest
from ..files.trees import parse_json
from ..values import iris
from ..values.forms import Document, is_document, is_list, listed
from ..values.refs import Ref
from ..vocabulary import vocabulary

MAX_DEPTH = 64
MAX_VALUES = 100_000
MAX_CHARACTERS = 4_000_000

MORE = "_more"
"""Holds further arguments as JSON text, for providers that take no `patternProperties`."""

_SURROGATE = re.compile("[\ud800-\udfff]").search


def bad_argument(code: str, key: str | None, message: str, hint: str) -> Violation:
    return Violation(code, "error", "", key, None, message, hint, "the tool's schema")


def refuse_oversized(arguments: object) -> None:
    """Refuse arguments that are past the limits, or are not Unicode."""
    level, values, characters = [arguments], 0, 0
    for _ in range(MAX_DEPTH + 1):
        inner: list[object] = []
        for value in level:
            if isinstance(value, str):
                characters += len(value)
                if not value.isascii() and _SURROGATE(value):
                    message = "a string holds half of a surrogate pair"
                    raise Refused([bad_argument("shape", None, message, "send valid Unicode")])
            elif is_document(value):
                inner += [*value, *value.values()]
            elif is_list(value):
                inner += value
        values, level = values + len(inner), inner
        if values > MAX_VALUES or characters > MAX_CHARACTERS:
            message = (
                f"a call holds at most {MAX_VALUES:,} values and {MAX_CHARACTERS:,} characters"
            )
            raise Refused([bad_argument("too-large", None, message, "split it, or use `load`")])
        if not level:
            return
    message = f"the arguments nest more than {MAX_DEPTH} levels deep"
    raise Refused([bad_argument("too-deep", None, message, "refer to entities by their ids")])


def misnamed(
    arguments: Document, required: Sequence[str], optional: Sequence[str]
) -> list[Violation]:
    """The faults of missing and of unknown arguments."""
    faults = [
        bad_argument("min-count", key, f"{key} is missing", f"give {key}")
        for key in required
        if arguments.get(key) is None
    ]
    for key in arguments:
        if key not in required and key not in optional:
            match = nearest(key, [*required, *optional])
            hint = f"did you mean {match}?" if match else "remove it"
            faults.append(bad_argument("unknown-field", key, f"there is no field {key}", hint))
    return faults


def free_form(key: str, value: object) -> Document:
    """An object with no fixed keys. A strict provider can only send one as JSON text."""
    try:
        given = parse_json(value, key) if isinstance(value, str) else value
    except InputError:
        given = None
    if not is_document(given):
        raise Refused([bad_argument("shape", key, f"{key} is not an object", "give a JSON object")])
    if given is not value:
        refuse_oversized(given)
    return given


def call_arguments(given: Document | str) -> Document:
    """Those of a whole call, which some providers hand over as JSON text."""
    if not isinstance(given, str):
        refuse_oversized(given)
    return free_form("arguments", given or {})


def texts(given: Sequence[str]) -> Sequence[str]:
    """A type checker takes one text for a sequence of texts, so one has to do."""
    return [given] if isinstance(given, str) else given


def to_document(arguments: Document) -> Document:
    """Arguments under the ontology's own keys. A null stands for an absent one."""
    terms = vocabulary()
    keys, given = terms.tables["argument_keys"], dict(arguments)
    if MORE not in terms.property_keyed and MORE not in keys and (more := given.pop(MORE, None)):
        given = {**free_form(MORE, more), **{k: v for k, v in given.items() if v is not None}}
    pairs = ((keys.get(key, key), value) for key, value in given.items() if value is not None)
    return {key: to_value(terms.property_keyed.get(key, ""), value) for key, value in pairs}


def to_value(iri: str, value: object) -> object:
    """The same for the values of one property."""
    if is_list(value):
        return [to_value(iri, item) for item in value]
    entry = vocabulary().properties.get(iri)
    if isinstance(value, str) and value.lstrip()[:1] == "{" and entry and "inlined" in entry:
        value = free_form(entry["key"], value)
    return to_document(value) if is_document(value) else value


def typed(document: Document, name: str) -> Document:
    """A document as one of a class, beside any others that it names."""
    return {**document, "type": [name, *(n for n in listed(document.get("type")) if n != name)]}


def to_instance(arguments: Document, name: str) -> Document:
    """What the create tool of a class is given, as a document of that class."""
    if not vocabulary().has_documents:
        return typed(to_document(arguments), name)
    from ..trees.models import model_named
    from ..trees.tools import from_arguments

    return from_arguments(model_named(name), arguments)


def change_arguments(arguments: Document, *, link: bool) -> tuple[str, object]:
    """The entity and the values that a link or an update is given."""
    subject, key = ("subject", "object") if link else ("id", "value")
    faults = misnamed(arguments, [subject, key] if link else [subject], [key])
    name, value = arguments.get(subject), arguments.get(key)
    for each in (subject, key) if link else (subject,):
        given = arguments.get(each)
        if given is not None and not (isinstance(given, str) and iris.is_node(given)):
            faults.append(
                bad_argument("id", each, f"{each} is not an id", "give an IRI or a CURIE")
            )
    if faults:
        raise Refused(faults)
    as_id = link and type(value) is str
    return str.__str__(str(name)), Ref[Any](str(value)) if as_id else value
