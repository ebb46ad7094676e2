"""Reading an entity at a cost that does not grow with its links."""

from collections.abc import Iterable, Iterator

from ..hierarchy import reachable
from ..rules.investigation import Glimpse
from ..service.states import Aliases, Joined, Snapshot
from ..service.views import View, is_inlined
from ..store.interface import Description, Store
from ..values import iris

MANY = 200
"""How many values of one property and one entity a view reads."""


class _Noting(Glimpse):
    def __init__(self, store: Store) -> None:
        super().__init__(store, MANY)
        self.cut: dict[str, set[str]] = {}

    def outgoing(self, node: str) -> Description:
        found = super().outgoing(node)
        self.cut[node] = {path for path, values in found.items() if len(values) >= MANY}
        return found


class Glance(View):
    """A view that has at most `MANY` values of each property."""

    def __init__(self, store: Store, aliases: Aliases) -> None:
        self._store = _Noting(store)
        super().__init__(Joined(Snapshot(self._store), aliases))

    def cut_short(self, node: str) -> set[str]:
        """The properties of which an entity may have more values."""
        self.facts.outgoing(node)
        names = self.facts.aliases.names(node)
        return {path for name in names for path in self._store.cut.get(name, ())}

    def is_whole(self, nodes: Iterable[str]) -> bool:
        return not any(map(self.cut_short, nodes))


def _nested(view: View, node: str, path: str) -> Iterator[str]:
    values, inlined = view.facts.outgoing(node).get(path, ()), is_inlined(path)
    return (v for v in values if isinstance(v, str) and (inlined or iris.is_blank(v)))


def nested_in(view: View, node: str, paths: Iterable[str] | None = None) -> list[str]:
    """What nests in an entity at any depth, under some of its properties or under all."""

    def below(each: str, among: Iterable[str] | None = None) -> list[str]:
        among = view.facts.outgoing(each) if among is None else among
        return [value for path in among for value in _nested(view, each, path)]

    return [each for each in reachable(below(node, paths), below) if each != node]
