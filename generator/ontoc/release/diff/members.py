"""What callers and readers see of a package of documents: the fields of its models."""

from collections.abc import Iterator

from ...model.documents import DocumentClass, DocumentSchema
from ...model.json_types import ANY, JsonType
from ...model.resolve import Model
from .changes import Change, Kind, Party


def member_changes(old: Model, new: Model) -> Iterator[Change]:
    """Each once, on the topmost class that it touches."""
    if not old.schema.documents or not new.schema.documents:
        return
    earlier = DocumentSchema(old, old.schema.documents).classes
    found: dict[str, set[tuple[Kind, str]]] = {}
    for iri, of in DocumentSchema(new, new.schema.documents).classes.items():
        if iri in earlier:
            found[iri] = set(_differences(earlier[iri], of, old, new))
            for kind, path in found[iri].difference(*(found.get(p, ()) for p in of.term.parents)):
                # The class may be closed, and then refuses a key that it has no field for.
                only = tuple(Party) if kind == Kind.FIELD_REMOVED else ()
                yield Change(kind, f"{new.name(iri)}.{new.name(path)}", term=iri, only=only)


def _differences(
    before: DocumentClass, after: DocumentClass, old: Model, new: Model
) -> Iterator[tuple[Kind, str]]:
    for key in before.fields.keys() - after.fields.keys():
        if (path := before.fields[key].term.iri) in new.properties:
            yield Kind.FIELD_REMOVED, path
    for key, later in after.fields.items():
        path, earlier = later.term.iri, before.fields.get(key)
        if earlier is None:
            yield from [(Kind.FIELD_ADDED, path)] * (path in old.properties)
            continue
        if earlier.required and not later.required:
            yield Kind.FIELD_OPTIONAL, path
        if not _is_within(later.type, earlier.type, new):
            yield Kind.TYPE_WIDENED, path


def _is_within(inner: JsonType, outer: JsonType, model: Model) -> bool:
    """Whether code that reads one type can read the other. A further choice is no other type."""
    if outer == ANY:
        return True
    if not inner.kinds <= outer.kinds or (outer.choices and not inner.choices):
        return False
    ancestors = model.logic.classes.ancestors
    named = ((inner.models, outer.models, "object"), (inner.links, outer.links, "string"))
    for own, allowed, kind in named:
        lost = kind in inner.kinds and not own
        if allowed and (lost or any(ancestors(iri).isdisjoint(allowed) for iri in own)):
            return False
    held = ((inner.items, outer.items, "array"), (inner.values, outer.values, "object"))
    return all(
        _is_within(own or ANY, allowed, model)
        for own, allowed, kind in held
        if allowed and kind in inner.kinds
    )
