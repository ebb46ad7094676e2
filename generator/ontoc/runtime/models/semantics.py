"""The part of a model's validation that needs the whole vocabulary."""

import json
from collections.abc import Sequence
from importlib import import_module
from typing import cast

from ..checking.checker import LoneChecker
from ..checking.entities import check_alone
from ..checking.facts import MemoryFacts
from ..checking.violations import Refused, errors
from ..documents.reading import DocumentReader
from ..values.forms import Document, Json, listed
from ..values.natives import exact_number
from ..vocabulary import PACKAGE, vocabulary
from .entity import Entity
from .references import Values


def model_named(name: str) -> type[Entity]:
    return cast("type[Entity]", getattr(import_module(f"{PACKAGE}.models"), name))


def model_for(document: Document, default: str | None = None) -> type[Entity]:
    """The model of a document's most specific class."""
    terms = vocabulary()
    if document.get("type") is None:
        return model_named(default) if default else Entity
    given = (terms.class_iri(name) for name in listed(document["type"]) if isinstance(name, str))
    own = [iri for iri in given if iri and iri in terms.classes]
    deepest = max(own, key=lambda iri: len(terms.ancestors((iri,))), default=None)
    return model_named(terms.class_name(deepest)) if deepest else Entity


def values_of(iri: str) -> Values:
    """What reads and writes the values of a property, on any entity."""
    terms = vocabulary()
    targets = terms.properties[iri].get("targets", ()) if iri in terms.properties else ()
    return Values(terms.form(iri), " | ".join(map(terms.class_name, targets)))


def settle(entity: Entity) -> None:
    """Run the checkers on an entity, and give its types and extra keys their one spelling."""
    terms, model = vocabulary(), type(entity)
    if vars(entity)["type"] is None:
        object.__setattr__(entity, "type", model.model_fields["type"].default)
    if violations := errors(check_alone(terms, entity.to_document())):
        raise Refused(violations)
    classes = [terms.class_iri(str(name)) or "" for name in listed(entity.type)]
    names = tuple(sorted({terms.class_name(iri) for iri in classes}))
    object.__setattr__(entity, "type", names[0] if len(names) == 1 else names)
    if model is not Entity and not may_be(entity, [terms.class_name(model.class_iri)]):
        raise ValueError(f"an entity of type {entity.type!r} is not a {model.__name__}")
    extra = entity.__pydantic_extra__ or {}
    for key in list(extra):
        iri, given = terms.property_iri(key) or key, listed(extra.pop(key))
        codec = values_of(iri)
        values = sorted((codec.write(codec.read(each, checked=False)) for each in given), key=repr)
        shapes = (fields[iri] for fields in map(terms.fields, sorted(classes)) if iri in fields)
        single = iri in terms.properties and terms.properties[iri].get("single")
        bare = next(shapes, "one" if single else "many") == "one" and len(values) == 1
        if values:
            earlier = listed(extra.get(terms.key(iri)))
            extra[terms.key(iri)] = values[0] if bare else [*earlier, *values]


def may_be(entity: Entity, names: Sequence[str]) -> bool:
    terms = vocabulary()
    reader = DocumentReader(terms)
    node = reader.read({"id": entity.id, "type": entity.type})
    checker = LoneChecker(terms, MemoryFacts(reader.triples))
    classes = [terms.class_named[name] for name in names if name in terms.class_named]
    if not reader.triples:
        return any("gained" in terms.classes[iri] for iri in classes)
    return any(checker.may_be(node, iri) for iri in classes)


def with_exact_numbers(text: str | bytes) -> Json:
    """A JSON text's value with no digit lost, or `None` if it is not JSON."""
    try:
        return cast("Json", json.loads(text, parse_float=exact_number))
    except (ValueError, ArithmeticError, RecursionError):
        return None
