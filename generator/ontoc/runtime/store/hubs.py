"""A node with very many values, which a write beside it mostly has no need to read."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache

from ..values.terms import Term

MANY = 256
"""A node with so many values of one property is a hub."""


class Hub(Mapping[str, Sequence[Term]]):
    """A description that reads each property when it is first asked for, within its transaction."""

    def __init__(self, paths: Iterable[str], read: Callable[[str], Sequence[Term]]) -> None:
        self._paths, self._read = dict.fromkeys(paths), cache(read)

    def __getitem__(self, path: str) -> Sequence[Term]:
        if path not in self._paths:
            raise KeyError(path)
        return self._read(path)

    def __contains__(self, path: object) -> bool:
        return path in self._paths

    def __iter__(self) -> Iterator[str]:
        return iter(self._paths)

    def __len__(self) -> int:
        return len(self._paths)
