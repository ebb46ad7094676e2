"""The tools that write, as changes to one edit."""

import traceback
from collections.abc import Callable, Iterator
from typing import NamedTuple, TypeAlias, cast

from ..checking.violations import Refused
from ..documents.reading import named
from ..errors import suggestion
from ..models.entity import Entity
from ..queries import entity_at
from ..service import removals, searching
from ..service.access import Actor
from ..service.edits import Edit, Written
from ..service.pipeline import Result, Service
from ..service.tables import graph_tables
from ..service.views import View, class_named, fault, property_named, refuse
from ..tools.arguments import (
    bad_argument,
    change_arguments,
    free_form,
    to_instance,
    to_value,
)
from ..tools.calls import HANDLERS, Change, change
from ..tools.definitions import as_object
from ..values.forms import Document, Json, listed
from ..values.refs import Ref
from ..vocabulary import vocabulary
from .builtins import BUILTINS, controls, misfits

WRITES = ("unlink", "retype", "delete", "merge", "revert", "apply_batch")
"""The tools that write, beside the generated ones."""

Guard: TypeAlias = Callable[[Edit, str, Document], None]
"""It is told of each call that has changed something, and may refuse it."""


def is_write(name: str) -> bool:
    return name in WRITES or name in graph_tables()["tools"]


class Done(NamedTuple):
    name: str
    arguments: Document
    written: Written


class Writer:
    """Applies the calls of one transaction."""

    def __init__(
        self, service: Service, edit: Edit, actor: Actor, guard: Guard | None = None
    ) -> None:
        self._service = service
        self._guard = guard
        self._edit = edit
        self._actor = actor
        self._done: list[Done] = []

    def run(self, name: str, arguments: Document) -> Result:
        if name in BUILTINS and (
            faults := misfits(arguments, as_object(BUILTINS[name]["inputSchema"]))
        ):
            raise Refused(faults)
        if name == "apply_batch":
            return self._batch(cast("list[Document]", arguments["operations"]))
        written = (
            self._builtin(name, arguments) if name in BUILTINS else self._generated(name, arguments)
        )
        if self._guard and written.changed:
            self._guard(self._edit, name, arguments)
        self._done.append(Done(name, arguments, written))
        is_create = name.startswith("create_")
        result: Result = {"id": written.id or None, "created": is_create and written.changed}
        if result["created"] and (hits := self._duplicates(written.id)):
            result["likely_duplicates"] = [hit.brief() for hit in hits]
        return result if is_create else result | {"changed": written.changed}

    def _duplicates(self, node: str) -> list[searching.Hit]:
        return searching.duplicates(self._service, View(self._edit.facts()), node)

    def _generated(self, name: str, arguments: Document) -> Written:
        edit, (kind, iri, *of_class) = self._edit, graph_tables()["tools"][name]
        if kind == "create":
            return edit.create(to_instance(arguments, vocabulary().class_name(iri)))
        subject, value = change_arguments(arguments, link=kind == "link")
        if kind == "link":
            return edit.link(subject, iri, value)
        return edit.update(subject, iri, to_value(iri, value), *of_class)

    def _builtin(self, name: str, arguments: Document) -> Written:
        edit = self._edit

        def text(key: str) -> str:
            return str(arguments[key])

        def classes(key: str) -> list[str]:
            return [class_named(str(each)) for each in listed(arguments.get(key))]

        match name:
            case "unlink":
                return edit.unlink(
                    text("subject"), property_named(text("property")), arguments["object"]
                )
            case "retype":
                return edit.retype(text("id"), classes("add"), classes("remove"))
            case "delete":
                return removals.delete(edit, text("id"), detach=bool(arguments.get("detach")))
            case "merge":
                return removals.merge(edit, text("keep"), text("duplicate"))
            case _:
                return removals.revert(edit, int(text("transaction")), self._actor)

    def _batch(self, operations: list[Document]) -> Result:
        results: list[Json] = [None] * len(operations)
        for index in _in_order([str(each["name"]) for each in operations]):
            name = str(operations[index]["name"])
            try:
                arguments = dict(free_form("arguments", operations[index]["arguments"]))
                self._refuse_misplaced(name, arguments)
                labelled = name.startswith("create_") and not vocabulary().has_documents
                if labelled and arguments.get("id") is None:
                    arguments["id"] = f"_:operations-{index}"
                results[index] = self.run(name, arguments)
            except Refused as refused:
                place = f"operations[{index}]: "
                self._edit.faults += [
                    f._replace(message=place + f.message) for f in refused.violations
                ]
        labels = self._edit.labels
        ids: Result = {
            label: node for label, node in labels.items() if not label.startswith("_:operations-")
        }
        return {"results": results, "ids": ids}

    def _refuse_misplaced(self, name: str, arguments: Document) -> None:
        if not is_write(name) or name in ("apply_batch", "revert"):
            hint = suggestion(name, [*WRITES[:4], *graph_tables()["tools"]]) or "see find_tools"
            refuse(bad_argument("unknown-tool", "name", f"a batch cannot run {name}", hint))
        for key in controls().values():
            if arguments.get(key) is not None:
                message = f"{key} applies to the whole batch"
                refuse(bad_argument("unknown-field", key, message, "give it beside `operations`"))

    @property
    def has_handlers(self) -> bool:
        return any(each.name in HANDLERS and each.written.changed for each in self._done)

    def hand_over(self) -> None:
        """Run the user's handlers on what has passed the checks, and take what they return."""
        edit = self._edit
        for name, arguments, (node, changed) in self._done:
            if name not in HANDLERS or not changed or not edit.stated(edit.resolve(node)):
                continue
            kind, iri, *_ = graph_tables()["tools"][name]
            if kind == "create":
                given: object = entity_at(View(edit.facts()), edit.resolve(node))
            else:
                value = change_arguments(arguments, link=kind == "link")[1]
                value = (
                    Ref[Entity](edit.resolve(str(value)))
                    if kind == "link"
                    else to_value(iri, value)
                )
                given = change(node, iri, value, replaces=kind != "link")
            try:
                self._take(node, given, HANDLERS[name](given))
            except Refused:
                raise
            except Exception as error:  # noqa: BLE001 (the user's code may raise anything)
                traceback.print_exc()
                message = f"the handler of {name} raised {type(error).__name__}"
                refuse(fault("handler", node, message, "see the server's log"))

    def _take(self, node: str, given: object, returned: object) -> None:
        if returned is None or returned == given:
            return
        edit = self._edit
        if isinstance(given, Change) and isinstance(returned, Change):
            for value in () if given.replaces else given.values:
                edit.unlink(node, given.property, value)
            write = edit.update if returned.replaces else edit.link
            write(returned.subject, returned.property, returned.values)
        else:
            edit.replace(named(cast("Entity", returned).to_document(), node, vocabulary()))


def _in_order(names: list[str]) -> Iterator[int]:
    """Creates go first, so that any call may name a later one. None passes a delete or a merge."""
    start = 0
    for end in (*(i for i, name in enumerate(names) if name in ("delete", "merge")), len(names)):
        yield from sorted(range(start, end), key=lambda i: not names[i].startswith("create_"))
        yield from range(end, min(end + 1, len(names)))
        start = end + 1
