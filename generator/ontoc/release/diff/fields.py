"""What callers and readers see: the fields of models, the forms of values, and the tools."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache

from ...emit.phrases import clipped
from ...model.fields import Field
from ...model.resolve import Model
from ...model.tools import Create, Tool, Update, tools_of
from ...model.types import ValueType
from ...runtime.values import iris
from ...runtime.values.datatypes import BUILTINS
from ...runtime.values.forms import Form, is_document
from ...runtime.values.terms import Literal
from ...schema import expressions as ex
from .changes import Change, Kind, Party

_Finding = tuple[Kind, str, tuple[Party, ...]]
"""A change without its subject."""

_CALLERS = (Party.PYTHON, Party.TOOLS)
_SAMPLES = (
    *(Literal(builtin.example, iri) for iri, builtin in BUILTINS.items()),
    Literal("text", language="en"),
)


class FieldComparison:
    def __init__(self, old: Model, new: Model) -> None:
        self._old, self._new = old, new
        self._compared = cache(lambda before, after: frozenset(self._differences(before, after)))
        self._both_shapes = cache(self._has_both_shapes)

    def changes(self) -> Iterator[Change]:
        """Each once: on the property if it holds there, or else on the topmost class."""
        old, new = self._old, self._new
        everywhere: dict[str, frozenset[_Finding]] = {}
        for iri in old.properties.keys() & new.properties.keys():
            before, after = old.anywhere[iri], new.anywhere[iri]
            everywhere[iri] = self._compared(before, after)
            for kind, detail, only in (*everywhere[iri], *_of_form(before, after)):
                yield Change(kind, new.name(iri), detail, iri, only)
        found: dict[str, set[tuple[str, _Finding]]] = {}
        for iri, of in new.classes.items():
            if iri in old.classes:
                found[iri] = set(self._of_class(iri))
                parents = (*of.term.parents, *old.classes[iri].term.parents)
                inherited = (found[parent] for parent in parents if parent in found)
                for path, finding in found[iri].difference(*inherited):
                    if finding not in everywhere.get(path, ()):
                        kind, detail, only = finding
                        yield Change(kind, f"{new.name(iri)}.{new.name(path)}", detail, iri, only)
        yield from self._of_tools()

    def _of_class(self, iri: str) -> Iterator[tuple[str, _Finding]]:
        old, new = self._old.classes[iri], self._new.classes[iri]
        for path, after in new.fields.items():
            if before := old.fields.get(path):
                yield from ((path, each) for each in self._compared(before, after))
                continue
            if after.asked:
                yield path, (Kind.FIELD_REQUIRED, "", _CALLERS)
            if path in self._old.properties:
                if not _inherits(self._new, iri, path):
                    yield path, (Kind.FIELD_ADDED, "", ())
                if self._was_free(iri, path):
                    shape = "a list" if after.plural else "no list"
                    yield path, (Kind.FORM_CHANGED, f"took either shape, and now takes {shape}", ())
        for path in old.fields.keys() - new.fields.keys():
            if path in self._new.properties and not _inherits(self._old, iri, path):
                only = tuple(Party) if self._both_shapes(path) else ()
                yield path, (Kind.FIELD_REMOVED, "", only)

    def _was_free(self, iri: str, path: str) -> bool:
        """Whether an instance of a class could have a property, though with no field for it."""
        logic, of = self._old.logic, self._old.properties[path]
        return (
            of.hosts is None
            or logic.classes.implies(ex.IsA(iri), of.domain)
            or not logic.gaining.keys().isdisjoint(ex.mentions(of.domain))
        )

    def _has_both_shapes(self, path: str) -> bool:
        """If so, an entity of two classes may owe the shape of its JSON to either one."""
        fields = (each.fields.get(path) for each in self._old.classes.values())
        return len({field.plural for field in fields if field}) > 1

    def _differences(self, old: Field, new: Field) -> Iterator[_Finding]:
        if old.plural != new.plural:
            yield Kind.FIELD_PLURAL if new.plural else Kind.FIELD_SINGLE, "", ()
        if new.at_least > old.at_least or new.asked > old.asked:
            yield Kind.FIELD_REQUIRED, "", _CALLERS
        elif old.at_least and not new.at_least:
            yield Kind.FIELD_OPTIONAL, "", ()
        classes = self._new.logic.classes
        # A further choice is a further value of the same type, as a looser bound is.
        before, after = (replace(each.type, choices=()) for each in (old, new))
        gained = ValueType(
            tuple(iri for iri in after.classes if not ValueType((iri,)).within(before, classes)),
            tuple(
                name for name in after.names if not ValueType((), (name,)).within(before, classes)
            ),
        )
        if gained.classes or gained.names:
            yield Kind.TYPE_WIDENED, f"may now be {self._spelt(gained)}", ()
        elif old.type.choices and not new.type.choices:
            yield Kind.TYPE_WIDENED, f"may now be any {self._spelt(after)}", ()
        if not _is_accepted(before, after, self._new):
            yield Kind.RANGE_NARROWED, "", (Party.PYTHON,)

    def _spelt(self, typed: ValueType) -> str:
        references = (f"Ref[{self._new.name(iri)}]" for iri in typed.classes)
        return clipped(" or ".join((*typed.names, *references)), 200)

    def _of_tools(self) -> Iterator[Change]:
        """The tools that went, though the classes and fields that they are named for stay."""
        later = {tool.name: _terms(tool) for tool in tools_of(self._new)}
        old, new = self._old.schema, self._new.schema
        before, after = {**old.classes, **old.properties}, {**new.classes, **new.properties}
        for tool in tools_of(self._old):
            terms = _terms(tool)
            stay = all(iri in after and after[iri].names == before[iri].names for iri in terms)
            if stay and len(terms) == 2:
                stay = terms[1] in self._new.classes[terms[0]].fields
            if stay and later.get(tool.name) != terms:
                spelt = tool.name.endswith(before[terms[-1]].names.portable)
                detail = "" if spelt else "for " + ".".join(map(self._old.name, terms))
                yield Change(Kind.TOOL_REMOVED, tool.name, detail, terms[0])


def _inherits(model: Model, iri: str, path: str) -> bool:
    """If so, the change is that of a parent, or of the class's parents."""
    return any(path in model.classes[parent].fields for parent in model.classes[iri].term.parents)


def _is_accepted(old: ValueType, new: ValueType, model: Model) -> bool:
    """Whether code that passed one type passes the other. A class that went is reported as that."""
    kept = tuple(iri for iri in old.classes if iri in model.classes or iri == iris.THING)
    names = set(old.names) - ({"Integer"} if "Decimal" in new.names else set())
    return ValueType(kept, tuple(names)).within(new, model.logic.classes)


def _terms(tool: Tool) -> tuple[str, ...]:
    if isinstance(tool, Create):
        return (tool.of.term.iri,)
    owner = (tool.of.term.iri,) if isinstance(tool, Update) and tool.of else ()
    return (*owner, tool.field.property.term.iri)


def _of_form(old: Field, new: Field) -> Iterator[_Finding]:
    """Whether JSON that was written under one form is read as the same values under the other."""
    before, after = old.property.form, new.property.form
    if old.property.term.inlined != new.property.term.inlined:
        nests = "now nests its entities" if new.property.term.inlined else "no longer nests"
        yield Kind.FORM_CHANGED, nests, tuple(Party)
    if before.only_references and after.references and not after.only_references:
        yield Kind.FORM_CHANGED, "a bare id is now read as text", ()
    if before.datatypes != after.datatypes or before.references != after.references:
        common = (each for each in _SAMPLES if before.allows(each) and after.allows(each))
        if misread := next((each for each in common if not _survives(each, before, after)), None):
            datatype = iris.split(misread.datatype)[1]
            yield Kind.FORM_CHANGED, f"a value of {datatype} is now written in another way", ()


def _survives(literal: Literal, old: Form, new: Form) -> bool:
    written = old.write(literal)
    must_be_bare = new.coerced and is_document(written) and new.bare(literal) is not None
    return new.read(written) == literal and not must_be_bare
