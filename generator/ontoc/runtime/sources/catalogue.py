"""The tables of a store's mapped databases, by what the graph asks of them."""

import json

from .mapping import Field, Reference, databases_of, stored_problem
from .reading import LiveTable
from .spec import MappingSpec
from .statements import Source


class Catalogue:
    """The mapping that a store was last synced with."""

    def __init__(self, settings: dict[str, str]) -> None:
        self.spec = spec = MappingSpec.model_validate_json(settings["mapping"])
        resolved = databases_of(spec, settings["base"], stored_problem)
        self.sources = [Source(name, spec.databases[name], resolved[name]) for name in resolved]
        self.unindexed: set[str] = set(json.loads(settings.get("unindexed", "[]")))
        """The links that their database cannot follow backwards without reading a large table."""
        every = [(source, table) for source in self.sources for table in source.tables.values()]
        kept = [(s, t) for s, t in every if s.spec_of(t).role != "reader"]
        shown = (LiveTable(s, t) for s, t in every if t.identity.parts and (s, t) not in kept)
        self.tables = sorted(shown, key=lambda live: live.table.is_join)
        self._kept = tuple(table.identity.prefix for _, table in kept if not table.is_join)
        self.hidden = {f.path for _, t in every for f in t.fields if f.spec.role != "reader"}
        """The properties that some role keeps from the graph."""
        self.hidden.update(p for _, t in kept for p in (*t.links, *(f.path for f in t.fields)))
        self.columns: dict[str, list[tuple[LiveTable, Field]]] = {}
        self.links: dict[str, list[tuple[LiveTable, Reference]]] = {}
        for live in self.tables:
            for field in live.fields:
                self.columns.setdefault(field.path, []).append((live, field))
            for path, link in live.table.links.items():
                self.links.setdefault(path, []).append((live, link))
        coded = (path for path, held in self.columns.items() if held[0][1].is_reference)
        self.referring = list(dict.fromkeys((*self.links, *coded)))

    def hides(self, node: str) -> bool:
        return node.startswith(self._kept)
