"""Tools as typed callables. Each validates its arguments before a handler sees them."""

from collections.abc import Callable
from functools import cached_property
from inspect import Signature, signature
from typing import Any, Generic, NamedTuple, ParamSpec, TypeVar, cast

from pydantic import ValidationError

from ..checking.entities import check_alone
from ..checking.violations import Refused, Violation, errors
from ..models.deprecation import deprecated, warn_caller
from ..models.entity import Entity
from ..models.semantics import values_of
from ..values import iris
from ..values.forms import Document, listed
from ..values.refs import Ref
from ..vocabulary import vocabulary
from .arguments import (
    bad_argument,
    call_arguments,
    change_arguments,
    free_form,
    misnamed,
    to_document,
    to_value,
    typed,
)
from .definitions import Schema, definition

P = ParamSpec("P")
R = TypeVar("R")
E = TypeVar("E", bound=Entity)

HANDLERS: dict[str, Callable[[Any], Any]] = {}
"""The user's own function behind a tool, by the tool's name."""


class Change(NamedTuple):
    """A validated change to one property of an entity."""

    subject: Ref[Entity]
    property: str
    """The property's IRI."""
    values: tuple[object, ...]
    replaces: bool
    """Whether the values take the place of the earlier ones, or join them."""


class Tool(Generic[P, R]):
    """A tool. Call it with Python arguments, or `invoke` it with those of an agent.

    Either raises `Refused` if the arguments break the ontology. Otherwise the result goes to
    the handler, if there is one, and is returned.
    """

    def __init__(self, name: str) -> None:
        self.name = self.__name__ = name

    @property
    def definition(self) -> Schema:
        """The MCP definition. `export_tools` gives those for model providers."""
        return definition(self.name)

    def handler(self, function: Callable[[R], R | None]) -> Callable[[R], R | None]:
        """Decorate the function that acts on each valid call. What it returns, the call does."""
        HANDLERS[self.name] = function
        return function

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> R:
        if args:
            raise TypeError(f"{self.name} takes keyword arguments only")
        return self._finish(self._validate(self._from_python(kwargs)))

    def invoke(self, arguments: Document | str) -> R:
        """Call the tool with JSON arguments, or their text. A null stands for an absent one."""
        return self._finish(self._validate(self._from_json(call_arguments(arguments))))

    def _finish(self, result: R) -> R:
        handled = HANDLERS[self.name](result) if self.name in HANDLERS else None
        return result if handled is None else handled

    def _from_python(self, arguments: Document) -> Document:
        return arguments

    def _from_json(self, arguments: Document) -> Document:
        return arguments

    def _validate(self, arguments: Document) -> R:
        raise NotImplementedError

    def __repr__(self) -> str:
        return f"<tool {self.name}>"


class CreateTool(Tool[P, E]):
    """Takes the fields of a model, and gives the entity."""

    def __init__(self, name: str, model: Callable[[], Callable[P, E]]) -> None:
        super().__init__(name)
        self._model = model

    @cached_property
    def model(self) -> type[E]:
        return cast("type[E]", self._model())

    @property
    def __signature__(self) -> Signature:
        return signature(self.model)

    def _from_python(self, arguments: Document) -> Document:
        fields = self.model.model_fields
        keys = {name: field.serialization_alias or name for name, field in fields.items()}
        return {keys.get(name, name): value for name, value in arguments.items()}

    def _from_json(self, arguments: Document) -> Document:
        return to_document(arguments)

    def _validate(self, arguments: Document) -> E:
        terms = vocabulary()
        document = typed(arguments, terms.class_name(self.model.class_iri))
        if violations := errors(check_alone(terms, document, fresh=True, closed=True)):
            raise Refused(violations)
        try:
            return self.model.model_validate(document)
        except ValidationError as error:
            faults = ((".".join(map(str, each["loc"])), each["msg"]) for each in error.errors())
            hint = "see the tool's schema"
            raise Refused(bad_argument("shape", *fault, hint) for fault in faults) from None


class DeprecatedCreateTool(CreateTool[P, E]):
    """Marked for type checkers. At run time it is the model that warns."""

    @deprecated("The ontology deprecates this tool's class.")
    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> E:
        return super().__call__(*args, **kwargs)


class ChangeTool(Tool[P, Change]):
    """Takes an entity and values for one of its properties, and gives the change."""

    def __init__(self, stub: Callable[P, object], iri: str, of_class: str | None, link: bool):
        super().__init__(stub.__name__)
        self.__doc__, self.__wrapped__ = stub.__doc__, stub
        self._iri = iri
        self._class = of_class
        self._link = link

    def _from_json(self, arguments: Document) -> Document:
        return {key: to_value(self._iri, value) for key, value in arguments.items()}

    def _validate(self, arguments: Document) -> Change:
        if message := getattr(self.__wrapped__, "__deprecated__", ""):
            warn_caller(message)
        terms = vocabulary()
        name, given = change_arguments(arguments, link=self._link)
        subject = Ref[Entity](terms.expand(name))
        document: dict[str, object] = {"id": name, terms.key(self._iri): given}
        if self._class:
            document["type"] = terms.class_name(self._class)
        # The call shows one property of the entity, so only that one can be judged.
        paths = terms.paths.supers(self._iri)
        violations = [
            each
            for each in errors(check_alone(terms, document, closed=True))
            if each.entity != subject
            or (
                each.path in paths
                and each.code not in self._undecided(each.path)
                and not (each.code in ("class", "range") and each.value == subject)
            )
        ]
        if violations:
            raise Refused(violations)
        return change(subject, self._iri, given, replaces=not self._link)

    def _undecided(self, path: str | None) -> tuple[str, ...]:
        """The faults that the entity's other facts could mend."""
        alone = not self._link and vocabulary().paths.starts(path or iris.THING) == [self._iri]
        return ("domain", "logic") + (() if alone else ("min-count", "has-value", "self"))


class ValidateTool(Tool[P, list[Violation]]):
    """Takes an entity's document, and gives its violations."""

    def __init__(self, stub: Callable[P, object]) -> None:
        super().__init__(stub.__name__)
        self.__doc__, self.__wrapped__ = stub.__doc__, stub

    def _validate(self, arguments: Document) -> list[Violation]:
        return check_instance(arguments)


def check_instance(arguments: Document) -> list[Violation]:
    """What `validate_instance` answers."""
    if faults := misnamed(arguments, ["class_name", "data"], []):
        raise Refused(faults)
    if vocabulary().has_documents:
        from ..trees.tools import check_arguments

        return check_arguments(str(arguments["class_name"]), free_form("data", arguments["data"]))
    document = to_document(free_form("data", arguments["data"]))
    return check_alone(vocabulary(), typed(document, str(arguments["class_name"])), closed=True)


def change(subject: str, iri: str, given: object, *, replaces: bool) -> Change:
    """The change for valid values, in JSON or Python form."""
    values = tuple(values_of(iri).typed(value) for value in listed(given))
    return Change(Ref[Entity](subject), iri, values, replaces)


def link(iri: str) -> Callable[[Callable[P, object]], Tool[P, Change]]:
    """Make a stub the tool that adds a value to a property."""
    return lambda stub: ChangeTool(stub, iri, None, link=True)


def update(
    iri: str, of_class: str | None = None
) -> Callable[[Callable[P, object]], Tool[P, Change]]:
    """Make a stub the tool that replaces the values of a property."""
    return lambda stub: ChangeTool(stub, iri, of_class, link=False)
