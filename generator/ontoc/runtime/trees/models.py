"""The base of the models of documents.

A model gives the checkers' verdict. They run once on the whole of any document that its
shortcut does not take.
"""

import json
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from functools import cache, partial
from importlib import import_module
from itertools import repeat
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, Self, TypeVar, cast

from pydantic import BaseModel, ConfigDict, ValidationError
from pydantic_core import InitErrorDetails, PydanticCustomError, core_schema, from_json

from ..checking.violations import Refused
from ..models.exchange import InGraphs
from ..models.fields import has_long_number
from ..values.forms import Json
from ..vocabulary import PACKAGE
from .checking import check_named
from .fields import Plan, Ref
from .reports import Fault, Report, faults_of, steps, violations_of
from .values import designation, from_text, plain, text_of, with_key

if TYPE_CHECKING:
    from ..values.terms import Triple
    from .graphs import Tree

M = TypeVar("M", bound="DocumentModel")
_reference: Callable[[str], object] = Ref


class DocumentModel(BaseModel, InGraphs, frozen=True):
    """A document, or an object within one. Keys that are no field are kept in `model_extra`."""

    __slots__ = ("_order",)

    model_config = ConfigDict(
        extra="allow",
        defer_build=True,
        validate_by_name=True,
        serialize_by_alias=True,
        protected_namespaces=(),
    )

    class_iri: ClassVar[str] = ""
    class_check: ClassVar[str] = ""
    """The function of `rules._documents` that holds the class's constraints."""
    identifier_key: ClassVar[str] = ""
    designator_key: ClassVar[str] = ""
    designated: ClassVar[Mapping[str, str]] = {}
    """The class for each value of the designator, the most specific first."""

    @property
    def ref(self) -> "Ref[Self]":
        """A reference to this instance, by its identifier."""
        slot = slots_of(type(self)).get(self.identifier_key) if self.identifier_key else None
        if slot is None or vars(self)[slot.name] is None:
            raise ValueError(f"this {type(self).__name__} has no identifier")
        return Ref(vars(self)[slot.name])

    def to_json(self) -> Json:
        """The document, as it was given."""
        return _dumped(self, _Dump())

    def to_document(self) -> "Tree":
        """The document with its class, as a graph takes it."""
        from .graphs import Tree

        return Tree(type(self), self.to_json())

    def to_jsonld(self) -> dict[str, Json]:
        from .interop import to_jsonld

        return to_jsonld(self)

    @classmethod
    def _from_triples(cls, triples: "Iterable[Triple]", node: str | None) -> Self:
        from .interop import from_triples

        return from_triples(cls, triples, node)

    def __repr_args__(self) -> Iterator[tuple[str | None, object]]:
        given = self.__pydantic_fields_set__
        yield from ((name, value) for name, value in vars(self).items() if name in given)
        yield from (self.__pydantic_extra__ or {}).items()

    if not TYPE_CHECKING:

        def __init__(self, /, **fields):
            document, faults = from_fields(type(self), fields)
            _raise_for(type(self), faults)
            _fill(self, document, Report())

        def __getattr__(self, name):
            if name != "__pydantic_fields_set__":
                return super().__getattr__(name)
            # Few programs ask for these, and the order of the keys tells them.
            slots = slots_of(type(self))
            _set_given(self, given := {slots[key].name for key in _order_of(self) if key in slots})
            return given

        @classmethod
        def __get_pydantic_core_schema__(cls, source, handler):
            def dump(model, options):
                return _dumped(model, _Dump(options.by_alias is not False, options.exclude_none))

            writer = core_schema.plain_serializer_function_ser_schema(dump, info_arg=True)
            return core_schema.no_info_plain_validator_function(
                partial(_validated, cls), serialization=writer
            )

        @classmethod
        def __get_pydantic_json_schema__(cls, schema, handler):
            from .schemas import inlined_schema

            return inlined_schema(cls.__name__)

        @classmethod
        def model_json_schema(cls, *arguments, **options):
            from .schemas import whole_schema

            return whole_schema(cls.__name__)

        @classmethod
        def model_validate(cls, obj, **options):
            if type(obj) is dict and not options and (read := _shortcuts[cls]):
                try:
                    return read(obj)
                except (ValueError, RecursionError):
                    obj = _Unusual(obj)
            return super().model_validate(obj, **options)

        @classmethod
        def model_validate_json(cls, json_data, **options):
            if not has_long_number(json_data):
                try:
                    parsed = from_json(json_data, allow_inf_nan=False)
                except (ValueError, TypeError):
                    pass
                else:
                    return cls.model_validate(parsed, **options)
            try:
                document = from_text(json_data)
            except (json.JSONDecodeError, UnicodeError, RecursionError):
                return super().model_validate_json(json_data, **options)
            return cls.model_validate(document, **options)

        def model_dump(self, *, by_alias=None, exclude_none=False, include=None, exclude=None, **_):
            return _dumped(self, _Dump(by_alias is not False, exclude_none), include, exclude)

        def model_dump_json(self, *, indent=None, **options):
            return text_of(self.model_dump(**options), indent)


class ValueModel(DocumentModel, frozen=True):
    """A document that is no object with fields. It is in `root`."""

    if not TYPE_CHECKING:

        def __init__(self, /, root):
            _fill(self, plain(_validated(type(self), root)), Report())


class Slot(NamedTuple):
    name: str
    plan: Plan
    required: bool


@cache
def slots_of(model: type[DocumentModel]) -> dict[str, Slot]:
    """The fields of a model, by key."""
    return {
        name if field.serialization_alias is None else field.serialization_alias: Slot(
            name, Plan().take(field.rebuild_annotation()), field.is_required()
        )
        for name, field in model.model_fields.items()
    }


@cache
def model_named(name: str) -> type[DocumentModel]:
    return cast("type[DocumentModel]", getattr(import_module(f"{PACKAGE}.models"), name))


def designated(model: type[M], value: Json) -> type[M]:
    """The subclass that a document says it is of, or else the class itself."""
    name = designation(value, model.designator_key, model.designated) if model.designated else None
    return cast("type[M]", model_named(name)) if name else model


def model_for(
    plan: Plan, value: dict[str, Json], name: str = "", report: Report | None = None
) -> type[DocumentModel] | None:
    """The class of a nested object, which may be listed under a `name`.

    A report that has checked the object remembers which classes it passed.
    """
    if len(plan.models) == 1 and not plan.values:
        model = model_named(plan.models[0])
        return designated(model, value) if model.designated else model
    for model in map(model_named, plan.models):
        key = model.identifier_key
        whole = with_key(value, key, name) if name and key else value
        if (report or Report()).passes(check_named(model.class_check), whole):
            return designated(model, value)
    return None


def from_fields(
    model: type[DocumentModel], fields: Mapping[str, object]
) -> tuple[Json, list[Fault]]:
    """The document for Python arguments. `None` is absence, unless the field takes a null."""
    keys = {slot.name: key for key, slot in slots_of(model).items()}
    document = {keys.get(name, name): plain(value) for name, value in fields.items()}
    check = check_named(model.class_check)
    faults = faults_of(check, document)
    if faults and None in document.values():
        faulted = {steps(fault.at)[0] for fault in faults if fault.at}
        document = {k: v for k, v in document.items() if v is not None or k not in faulted}
        faults = faults_of(check, document)
    return document, faults


def accepted(model: type[M], document: Json, faults: list[Fault]) -> M:
    """The model of a document that has been checked. It raises `Refused` for an error."""
    if refusing := [fault for fault in faults if fault.severity == "error"]:
        raise Refused(violations_of(refusing))
    return _fill(_new(designated(model, document)), document, Report())


class _Shortcuts(dict[type[DocumentModel], Callable[[object], Any] | None]):
    def __missing__(self, model: type[DocumentModel]) -> Callable[[object], Any] | None:
        from .shortcuts import shortcut

        return self.setdefault(model, shortcut(model))


_shortcuts = _Shortcuts()
_CONTAINERS = frozenset[type]([dict, list])


class _Unusual(dict[str, object]):
    """A document that the shortcut has not taken, and need not see again."""


def _validated(model: type[M], value: object) -> M:
    if type(value) in _CONTAINERS and (read := _shortcuts[model]):
        try:
            instance: M = read(value)
        except (ValueError, RecursionError):
            pass
        else:
            return instance
    if model in type(value).__mro__:  # `isinstance` goes through pydantic's metaclass, slowly.
        return cast("M", value)
    document = plain(value)
    if faults := faults_of(check_named(model.class_check), document, report := Report()):
        _raise_for(model, faults)
    return _fill(_new(designated(model, document)), document, report)


def _raise_for(model: type[DocumentModel], faults: list[Fault]) -> None:
    details = [
        InitErrorDetails(
            type=PydanticCustomError(
                "missing" if fault.code == "missing" else "constraint",
                "{message}; {hint}",
                {"code": each.code, "hint": each.hint, "message": each.message},
            ),
            loc=tuple(steps(fault.at)),
            input=fault.value,
        )
        for fault in faults
        if fault.severity == "error"
        for each in violations_of([fault])
    ]
    if details:
        raise ValidationError.from_exception_data(model.__name__, details)


class _Layout(NamedTuple):
    """What filling a model needs of its class."""

    attributes: dict[str, str]
    """By key, as are the plans."""
    plans: dict[str, Plan]
    """Of the fields whose values have to be built."""
    absent: dict[str, object]
    is_value: bool


@cache
def _layout(model: type[DocumentModel]) -> _Layout:
    slots = slots_of(model).items()
    return _Layout(
        {key: slot.name for key, slot in slots},
        {key: slot.plan for key, slot in slots if not slot.plan.is_inert},
        {**dict.fromkeys(model.model_fields)},
        issubclass(model, ValueModel),
    )


def _fill(instance: M, document: Json, report: Report, name: str = "") -> M:
    """Give a new model the values of a document that `report` has found no error in."""
    model = type(instance)
    attributes, plans, absent, is_value = _layout(model)
    values = absent.copy()
    extra: dict[str, object] = {}
    private: dict[str, object] | None = None
    if is_value:
        document = {"root": document}
    if isinstance(document, dict):
        if name and model.identifier_key and model.identifier_key in attributes:
            values[attributes[model.identifier_key]] = name
        for key, value in document.items():
            if key in attributes:
                plan = plans.get(key)
                values[attributes[key]] = built(plan, value, report) if plan else value
            else:
                extra[key] = value
    else:  # A schema with properties and no `type` takes every value that is no object.
        private = {"bare": document}
    _set_values(instance, values)
    _set_order(instance, tuple(document) if isinstance(document, dict) else ())
    _set_extra(instance, extra)
    _set_private(instance, private)
    return instance


def built(plan: Plan, value: Json, report: Report, name: str = "") -> object:
    """What a field holds for a value that `report` has found no error in."""
    if isinstance(value, dict):
        if model := model_for(plan, value, name, report):
            return _fill(_new(model), value, report, name)
        if plan.values:
            return {key: built(plan.values, item, report, key) for key, item in value.items()}
    elif isinstance(value, list):
        if plan.items:
            return list(map(built, repeat(plan.items), value, repeat(report)))
    elif plan.link and isinstance(value, str):
        return _reference(value)
    return value


_new = object.__new__
_set_order = vars(DocumentModel)["_order"].__set__
_set_values, _set_given, _set_extra, _set_private = (
    vars(BaseModel)[slot].__set__
    for slot in (
        "__dict__",
        "__pydantic_fields_set__",
        "__pydantic_extra__",
        "__pydantic_private__",
    )
)


class _Dump(NamedTuple):
    by_key: bool = True
    without_nulls: bool = False


def _dumped(value: object, style: _Dump, include: object = None, exclude: object = None) -> Json:
    """`include` and `exclude` are as in pydantic: sets of names, or mappings that nest."""
    if isinstance(value, str):
        return str.__str__(value)
    if isinstance(value, ValueModel):
        return _dumped(vars(value)["root"], style, include, exclude)
    entries: Iterator[tuple[str | int, str, object]]
    if isinstance(value, DocumentModel):
        if value.__pydantic_private__:
            return plain(value.__pydantic_private__["bare"])
        entries = (e for e in _entries(value, style) if e[2] is not None or not style.without_nulls)
    elif isinstance(value, dict):
        entries = ((key, key, item) for key, item in cast("dict[str, object]", value).items())
    elif isinstance(value, list):
        entries = ((n, "", item) for n, item in enumerate(cast("list[object]", value)))
    else:
        return plain(value)
    pairs = [
        (key, _dumped(item, style, _below(include, name), _below(exclude, name)))
        for name, key, item in entries
        if (include is None or _choice(include, name) is not None)
        and (exclude is None or _choice(exclude, name) is not True)
    ]
    return [item for _, item in pairs] if isinstance(value, list) else dict(pairs)


def _entries(model: DocumentModel, style: _Dump) -> Iterator[tuple[str, str, object]]:
    slots, values, extra = slots_of(type(model)), vars(model), model.__pydantic_extra__ or {}
    try:
        keys = cast("tuple[str, ...]", _order_of(model))
    except AttributeError:  # It is a copy.
        given = model.__pydantic_fields_set__
        keys = (*(key for key, slot in slots.items() if slot.name in given), *extra)
    for key in keys:
        if key in extra:
            yield key, key, extra[key]
        else:
            name = slots[key].name
            yield name, key if style.by_key else name, values[name]


_order_of: Callable[[object], object] = vars(DocumentModel)["_order"].__get__


def _choice(selection: object, name: str | int) -> object:
    if isinstance(selection, Mapping):
        named = cast("Mapping[object, object]", selection)
        found = named.get(name, named.get("__all__"))
        return True if found is ... else found
    return name in cast("Collection[object]", selection) or None


def _below(selection: object, name: str | int) -> object:
    choice = None if selection is None else _choice(selection, name)
    return None if choice is True else choice
