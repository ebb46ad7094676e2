"""The tools of a package of documents, and their arguments as documents."""

from collections.abc import Callable
from functools import cached_property
from inspect import Signature, signature
from typing import ParamSpec, TypeVar, cast

from ..checking.violations import Refused, Violation
from ..errors import suggestion
from ..tools.arguments import bad_argument, call_arguments, free_form, misnamed
from ..tools.calls import Tool
from ..values.forms import Document, Json
from ..vocabulary import vocabulary
from .checking import check, check_named
from .fields import Plan
from .graphs import Tree
from .models import (
    DocumentModel,
    ValueModel,
    accepted,
    designated,
    from_fields,
    model_named,
    slots_of,
)
from .reports import faults_of
from .values import plain

P = ParamSpec("P")
M = TypeVar("M", bound=DocumentModel)


class DocumentTool(Tool[P, M]):
    """Takes the fields of a model, and gives the document."""

    def __init__(self, name: str, model: Callable[[], Callable[P, M]]) -> None:
        super().__init__(name)
        self._model = model

    @cached_property
    def model(self) -> type[M]:
        return cast("type[M]", self._model())

    @property
    def __signature__(self) -> Signature:
        return signature(self.model)

    def invoke(self, arguments: Document | str) -> M:
        arguments = call_arguments(arguments)
        return self._finish(self._accepted(from_arguments(self.model, arguments).value))

    def _validate(self, arguments: Document) -> M:
        if issubclass(self.model, ValueModel):
            return self._accepted(_root(arguments))
        return accepted(self.model, *from_fields(self.model, arguments))

    def _accepted(self, document: Json) -> M:
        return accepted(
            self.model, document, faults_of(check_named(self.model.class_check), document)
        )


def from_arguments(model: type[DocumentModel], arguments: Document) -> Tree:
    """The document for an agent's arguments. A null stands for an absent optional field."""
    if issubclass(model, ValueModel):
        return Tree(model, _value(slots_of(model)["root"].plan, _root(arguments)))
    return Tree(model, _object([model], cast("dict[str, Json]", plain(arguments))))


def check_arguments(name: str, arguments: Document) -> list[Violation]:
    """The violations of what would be given to the create tool of a class."""
    names = vocabulary().class_named
    if name not in names:
        hint = suggestion(name, names) or "use the name of a class"
        return [
            bad_argument("unknown-class", "class_name", f"the schema has no class {name}", hint)
        ]
    tree = from_arguments(model_named(name), arguments)
    return check(tree.value, tree.model.class_check, tree.model.identifier_key)


def _root(arguments: Document) -> Json:
    if faults := misnamed(
        {**arguments, "root": True} if "root" in arguments else arguments, ["root"], []
    ):
        raise Refused(faults)
    return plain(arguments["root"])


def _object(models: list[type[DocumentModel]], given: dict[str, Json]) -> Json:
    slots = {k: slot for model in models for k, slot in slots_of(designated(model, given)).items()}
    keys, document = vocabulary().tables["argument_keys"], dict[str, Json]()
    for name, value in given.items():
        key = (
            keys[name] if name in keys and keys[name] in slots and keys[name] not in given else name
        )
        if key not in slots:
            document[key] = value
        elif value is not None or slots[key].required:
            document[key] = _value(slots[key].plan, value)
    return document


def _value(plan: Plan, value: Json) -> Json:
    # A strict provider sends an object that has no fixed keys as JSON in a string.
    nests = plan.models or plan.values
    if isinstance(value, str) and nests and not plan.text and value.lstrip()[:1] == "{":
        value = plain(free_form("the object", value))
    if isinstance(value, list) and plan.items:
        return [_value(plan.items, item) for item in value]
    if isinstance(value, dict) and plan.models:
        return _object([*map(model_named, plan.models)], value)
    if isinstance(value, dict) and plan.values:
        return {key: _value(plan.values, item) for key, item in value.items()}
    return value
