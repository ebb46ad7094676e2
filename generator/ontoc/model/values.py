"""What a property's values can be, as far as a type can say it."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cache, reduce
from typing import TypeAlias, assert_never

from ..runtime.values import iris
from ..runtime.values.datatypes import base_of, space_of
from ..runtime.values.terms import Literal, has_datatype
from ..schema import expressions as ex
from ..schema.hierarchy import ClassHierarchy, includes

DataOption: TypeAlias = ex.Datatype | ex.OneOf


@dataclass(frozen=True, slots=True)
class Values:
    """Entities of any of the classes, and literals of any of the options."""

    classes: tuple[str, ...] = ()
    data: tuple[DataOption, ...] = ()
    exact: bool = True
    """Whether that is all that a value by itself can be held to."""

    def datatypes(self) -> tuple[str, ...]:
        """One datatype for each value space in use: the widest."""
        named = [
            iri
            for option in self.data
            for iri in ([option.iri] if isinstance(option, ex.Datatype) else _bases(option))
        ]
        by_space: dict[str, str] = {}
        for iri in named:
            earlier = by_space.setdefault(space_of(iri), iri)
            if not includes(earlier, iri):
                wider = (iri, base_of(iri), space_of(iri), iris.RATIONAL)
                by_space[space_of(iri)] = next(
                    w for w in wider if includes(w, earlier) and includes(w, iri)
                )
        return tuple(by_space.values())


def _bases(option: ex.OneOf) -> list[str]:
    return [base_of(term.datatype) for term in option.terms if isinstance(term, Literal)]


EVERYTHING = Values((iris.THING,), (ex.LITERAL,))


class ValueAlgebra:
    def __init__(self, hierarchy: ClassHierarchy, enumerated: Collection[str]) -> None:
        self._hierarchy = hierarchy
        self._enumerated = enumerated
        self.of = cache(self._of)

    def _of(self, expression: ex.Expression) -> Values:
        match expression:
            case ex.IsA(iri):
                return Values((self._hierarchy.leader(iri),), exact=iri not in self._enumerated)
            case ex.Datatype():
                return Values(data=(expression,))
            case ex.OneOf(terms):
                literals = tuple(term for term in terms if isinstance(term, Literal))
                data = (ex.OneOf(literals),) if literals else ()
                if len(literals) == len(terms):
                    return Values(data=data)
                return Values((iris.THING,), data, exact=False)
            case ex.AnyOf(parts):
                return self._union(map(self.of, parts))
            case ex.ExactlyOne(parts):
                union = self._union(map(self.of, parts))
                return Values(union.classes, union.data, exact=False)
            case ex.AllOf(parts):
                return reduce(self._intersection, map(self.of, parts), EVERYTHING)
            case ex.Not(part):
                seen = any(isinstance(each, ex.Datatype | ex.OneOf) for each in ex.walk(part))
                return Values(EVERYTHING.classes, EVERYTHING.data, exact=not seen)
            case ex.AtLeast() | ex.Loop():
                return Values((iris.THING,))
            case ex.AtMost() | ex.Only():
                return EVERYTHING
            case _:
                assert_never(expression)

    def _union(self, options: Iterable[Values]) -> Values:
        options = list(options)
        classes = [iri for option in options for iri in option.classes]
        data = dict.fromkeys(each for option in options for each in option.data)
        listed = [term for each in data if isinstance(each, ex.OneOf) for term in each.terms]
        kept: list[DataOption] = [
            each
            for each in data
            if isinstance(each, ex.Datatype)
            and (not each.facets or ex.Datatype(each.iri) not in data)
        ]
        kept += [ex.OneOf(tuple(dict.fromkeys(listed)))] if listed else []
        return Values(self._topmost(classes), tuple(kept), all(option.exact for option in options))

    def _topmost(self, classes: list[str]) -> tuple[str, ...]:
        if iris.THING in classes or len(classes) < 2:
            return (iris.THING,) if iris.THING in classes else tuple(classes)
        return tuple(sorted(self._hierarchy.topmost(classes)))

    def _intersection(self, first: Values, second: Values) -> Values:
        if first == EVERYTHING:
            return second
        above = self._hierarchy.ancestors
        # An entity of two unrelated classes is at least of the first.
        pairs = [(one, other) for one in first.classes for other in second.classes]
        related = [
            other if one in above(other) else one
            for one, other in pairs
            if one in above(other) or other in above(one)
        ]
        covered = all(any(a in above(b) for a in first.classes) for b in second.classes)
        classes = related if covered and pairs else [one for one, _ in pairs]
        meets = [meet for one in first.data for other in second.data if (meet := _meet(one, other))]
        exact = first.exact and second.exact and all(exact for _, exact in meets)
        data = tuple(dict.fromkeys(option for option, _ in meets))
        return Values(self._topmost(list(dict.fromkeys(classes))), data, exact)


def _meet(first: DataOption, second: DataOption) -> tuple[DataOption, bool] | None:
    """What holds the literals in both options, and whether it holds no others."""
    match first, second:
        case (ex.OneOf(terms), ex.OneOf(others)):
            shared = tuple(filter(frozenset(others).__contains__, terms))
            return (ex.OneOf(shared), True) if shared else None
        case (ex.OneOf(terms), ex.Datatype(iri, facets)) | (
            ex.Datatype(iri, facets),
            ex.OneOf(terms),
        ):
            shared = tuple(term for term in terms if has_datatype(term, iri))
            return (ex.OneOf(shared), not facets) if shared else None
        case (ex.Datatype(one, facets), ex.Datatype(other, more)):
            if space_of(one) != space_of(other) and iris.ANY_LITERAL not in (one, other):
                return None
            nested = includes(one, other) or includes(other, one)
            narrow = other if includes(one, other) else one
            return ex.Datatype(narrow, tuple(dict.fromkeys((*facets, *more)))), nested
        case _:
            return None
