"""Tools as typed callables. Each validates its arguments before a handler sees them."""

import json
from collections.abc import Callable
from functools import cache, cached_property
from inspect import Signature, signature
from typing import Generic, NamedTuple, ParamSpec, TypeAlias, TypeVar, cast

from pydantic import ValidationError

from ..checking.entities import check_alone
from ..checking.violations import Refused, Violation, errors
from ..documents.reading import MAX_NESTING
from ..errors import nearest
from ..models.deprecation import deprecated, warn_caller
from ..models.entity import Entity
from ..models.semantics import values_of, with_exact_numbers
from ..values import iris
from ..values.forms import Document, Json, is_document, is_list, listed
from ..values.refs import Ref
from ..vocabulary import package_file, vocabulary

P = ParamSpec("P")
R = TypeVar("R")
E = TypeVar("E", bound=Entity)
Definition: TypeAlias = dict[str, Json]


@cache
def definitions() -> dict[str, Definition]:
    """The MCP definition of each tool, by name."""
    return {tool["name"]: tool for tool in json.loads(package_file("tools.json"))["tools"]}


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
        self._handler: Callable[[R], R | None] | None = None

    @property
    def definition(self) -> Definition:
        """The MCP definition. `export_tools` gives those for model providers."""
        return definitions()[self.name]

    def handler(self, function: Callable[[R], R | None]) -> Callable[[R], R | None]:
        """Decorate the function that acts on each valid call. What it returns, the call does."""
        self._handler = function
        return function

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> R:
        if args:
            raise TypeError(f"{self.name} takes keyword arguments only")
        return self._finish(self._validate(self._from_python(kwargs)))

    def invoke(self, arguments: Document) -> R:
        """Call the tool with JSON arguments. A null stands for an absent one."""
        return self._finish(self._validate(_from_json(arguments)))

    def _finish(self, result: R) -> R:
        handled = self._handler(result) if self._handler else None
        return result if handled is None else handled

    def _from_python(self, arguments: Document) -> Document:
        return arguments

    def _validate(self, arguments: Document) -> R:
        raise NotImplementedError

    def _expect(self, arguments: Document, *, required: list[str], optional: list[str]) -> None:
        faults = [
            self._fault("min-count", key, f"{key} is missing", f"give {key}")
            for key in required
            if arguments.get(key) is None
        ]
        for key in arguments:
            if key not in required and key not in optional:
                match = nearest(key, required + optional)
                hint = f"did you mean {match}?" if match else "remove it"
                faults.append(self._fault("unknown-field", key, f"there is no field {key}", hint))
        if faults:
            raise Refused(faults)

    def _fault(self, code: str, key: str, message: str, hint: str) -> Violation:
        return Violation(code, "error", "", key, None, message, hint, self.name)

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

    def _validate(self, arguments: Document) -> E:
        terms = vocabulary()
        name = terms.class_name(self.model.class_iri)
        document = {"type": name, **arguments}
        if violations := errors(check_alone(terms, document, fresh=True, closed=True)):
            raise Refused(violations)
        try:
            return self.model.model_validate(document)
        except ValidationError as error:
            faults = ((".".join(map(str, each["loc"])), each["msg"]) for each in error.errors())
            hint = "see the tool's schema"
            raise Refused(self._fault("shape", *fault, hint) for fault in faults) from None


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

    def _validate(self, arguments: Document) -> Change:
        if message := getattr(self.__wrapped__, "__deprecated__", ""):
            warn_caller(message)
        terms = vocabulary()
        subject_key, value_key = ("subject", "object") if self._link else ("id", "value")
        required = [subject_key, value_key] if self._link else [subject_key]
        self._expect(arguments, required=required, optional=[value_key])
        given = arguments.get(value_key)
        if self._link and isinstance(given, str) and not isinstance(given, Ref):
            given = Ref[Entity](given)
        document: dict[str, object] = {"id": arguments[subject_key], terms.key(self._iri): given}
        if self._class:
            document["type"] = terms.class_name(self._class)
        # The call shows one property of the entity, so only that one can be judged.
        paths = {None, *terms.paths.supers(self._iri)}
        violations = [
            each
            for each in errors(check_alone(terms, document, closed=True))
            if (each.path in paths and each.code not in self._undecided(each.path))
            or each.code in ("unknown-field", "unknown-class")
        ]
        if violations:
            raise Refused(violations)
        values = tuple(values_of(self._iri).typed(value) for value in listed(given))
        subject = Ref[Entity](terms.expand(str(arguments[subject_key])))
        return Change(subject, self._iri, values, replaces=not self._link)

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
        self._expect(arguments, required=["class_name", "data"], optional=[])
        data = arguments["data"]
        if isinstance(data, str):  # Strict providers cannot pass a free-form object.
            data = with_exact_numbers(data)
        if not is_document(data):
            raise Refused([self._fault("shape", "data", "data is not an object", "give one")])
        types = [arguments["class_name"], *listed(data.get("type"))]
        return check_alone(vocabulary(), {**data, "type": types}, closed=True)


def link(iri: str) -> Callable[[Callable[P, object]], Tool[P, Change]]:
    """Make a stub the tool that adds a value to a property."""
    return lambda stub: ChangeTool(stub, iri, None, link=True)


def update(
    iri: str, of_class: str | None = None
) -> Callable[[Callable[P, object]], Tool[P, Change]]:
    """Make a stub the tool that replaces the values of a property."""
    return lambda stub: ChangeTool(stub, iri, of_class, link=False)


def _from_json(arguments: Document, depth: int = 0) -> Document:
    """Arguments under the ontology's own keys, some of which are not portable."""
    terms = vocabulary()
    keys = terms.tables["argument_keys"]

    def convert(value: object) -> object:
        if is_document(value) and depth <= MAX_NESTING:
            return _from_json(value, depth + 1)
        return [convert(item) for item in value] if is_list(value) else value

    def nested(key: str, value: object) -> object:
        # A strict provider sends an entity that has no fixed schema as JSON in a string.
        entry = terms.properties.get(terms.property_keyed.get(key, ""))
        if entry and entry.get("inlined") and is_list(value):
            return [nested(key, item) for item in value]
        if entry and entry.get("inlined") and isinstance(value, str):
            return with_exact_numbers(value) or value
        return value

    given = ((keys.get(key, key), value) for key, value in arguments.items() if value is not None)
    return {key: convert(nested(key, value)) for key, value in given}
