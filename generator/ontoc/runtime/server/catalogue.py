"""Which tools a server has, which of them it lists, and how the others are found."""

from collections.abc import Sequence
from functools import cached_property

from ..service.tables import graph_tables
from ..tools.definitions import (
    VALIDATE,
    Schema,
    as_object,
    definition,
    matching,
    shipped,
)
from ..vocabulary import vocabulary
from .builtins import BUILTINS, control_schemas
from .pages import size_of
from .writing import is_write

MAX_LISTED = 60
MAX_LIST_SIZE = 45_000
"""The characters of JSON in the default list, which is then under 15,000 tokens."""

_KINDS = ("create", "link", "update")


class Catalogue:
    """`toolsets` chooses the generated tools that are listed. The rest can still be called."""

    def __init__(self, toolsets: Sequence[str] = (), *, read_only: bool = False) -> None:
        self._read_only = read_only
        self._generated = {} if read_only else graph_tables()["tools"]
        own = [name for name in BUILTINS if not (read_only and is_write(name))]
        self.always = [*own, VALIDATE]
        self._chosen = self._choose(toolsets) if toolsets and not read_only else None

    def __contains__(self, name: str) -> bool:
        return name in self._generated or name in self.always

    def names(self) -> list[str]:
        return [*self.always, *self._generated]

    def definition(self, name: str, *, short: bool = False) -> Schema:
        """A tool as it is served. If `short`, a wide one keeps its `$defs`."""
        tool = BUILTINS.get(name) or (shipped()[name] if short else definition(name))
        if name == "call_tool" and self._read_only:
            return {**tool, "annotations": BUILTINS["get"]["annotations"]}
        if not is_write(name):
            return tool
        schema = as_object(tool["inputSchema"])
        arguments = as_object(schema["properties"]) | control_schemas()
        return {**tool, "inputSchema": {**schema, "properties": arguments}}

    @cached_property
    def listed(self) -> list[str]:
        if self._chosen is not None:
            return [*self.always, *self._chosen]
        if len(self.names()) <= MAX_LISTED:
            return self.names()
        names = list(self.always)
        for kind in _KINDS:
            more = [*names, *self._of_kind(kind)]
            if len(more) > MAX_LISTED or self._size(more) > MAX_LIST_SIZE:
                break
            names = more
        return names

    def _size(self, names: list[str]) -> int:
        return sum(size_of(self.definition(name)) for name in names)

    def _of_kind(self, kind: str) -> list[str]:
        return [name for name, action in self._generated.items() if action[0] == kind]

    def _choose(self, toolsets: Sequence[str]) -> list[str]:
        terms, chosen = vocabulary(), list[str]()
        for toolset in toolsets:
            if toolset in _KINDS:
                chosen += self._of_kind(toolset)
            elif iri := terms.class_named.get(toolset):
                fields, above = terms.fields(iri), terms.ancestors((iri,))
                chosen += [
                    name
                    for name, (_, term, *of_class) in self._generated.items()
                    if term == iri or (term in fields and above.issuperset(of_class))
                ]
            elif toolset == "all":
                chosen += self._generated
            elif toolset != "none":
                others = (*_KINDS, "all", "none", *terms.class_named)
                chosen += matching([toolset], self._generated, others)
        return list(dict.fromkeys(chosen))
