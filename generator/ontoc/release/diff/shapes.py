"""Proves that what conforms to earlier SHACL shapes conforms to a later one."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TypeAlias, cast, get_args

from ...model.logic import Logic
from ...runtime.hierarchy import reachable
from ...runtime.values.iris import SH
from ...runtime.values.paths import PropertyPath
from ...runtime.values.terms import Literal, spelling
from ...schema import expressions as ex
from ...schema.implied import named_shapes
from ...schema.shapes import Component, OfValue, Query, Shape, core, nested, number
from .implication import is_tighter
from .translation import Translation

_Demand: TypeAlias = tuple["PropertyPath | None", Component | Query]
_Named: TypeAlias = Mapping[str, Sequence[Shape]]

_ADVISORY = (SH + "Warning", SH + "Info")
_OF_EACH = (*get_args(OfValue), "property")
_PASSED_BY_NO_VALUE = (*_OF_EACH, "maxCount", "qualifiedMaxCount", "uniqueLang", "disjoint")


def references(shapes: Iterable[Shape]) -> Iterator[str]:
    """The names of the shapes that these refer to."""
    inner = (each for shape in shapes for part in nested(shape) for each in core(part))
    return (name for component in inner for name in component.shapes if isinstance(name, str))


class ShapeProver:
    """A reference to a named shape is taken to be as it was: that shape is judged by itself."""

    def __init__(self, old: Logic, new: Logic, translation: Translation) -> None:
        self._old, self._new, self._translation = old, new, translation
        self._binding = named_shapes(old.errors)
        before, after = (
            set(references(cast("Shape", each.check) for each in logic.shapes))
            for logic in (old, new)
        )
        self._referred = before & after

    def keeps(self, facts: Iterable[ex.Check], wanted: Shape) -> bool:
        """Whether a focus node with no error under the shapes among `facts` has none under this."""
        shapes = (fact for fact in facts if isinstance(fact, Shape))
        known = {each for shape in shapes for each in _demands(shape, self._binding, True)}
        return self._all(known, _demands(wanted, self._new.named_shapes, True))

    def keeps_referrers(self, wanted: Shape) -> bool:
        """Whether what matched a shape that others refer to matches this part of it too."""
        earlier = self._old.named_shapes
        if wanted.name not in self._referred:
            return True
        known = {
            each for part in earlier.get(wanted.name, ()) for each in _demands(part, earlier, False)
        }
        return self._all(known, _demands(wanted, self._new.named_shapes, False))

    def _all(self, known: set[_Demand], wanted: Iterable[_Demand]) -> bool:
        return all(
            self._is_idle(path, component)
            or self._follows([each for on, each in known if on == path], component)
            for path, component in wanted
        )

    def _is_idle(self, path: "PropertyPath | None", component: Component | Query) -> bool:
        """Whether the data has no value of a path, and the component asks for none."""
        if isinstance(component, Query):
            return False
        if component.name in ("minCount", "qualifiedMinCount"):
            return not number(component)
        unused = isinstance(path, str) and path not in self._old.schema.properties
        return unused and component.name in _PASSED_BY_NO_VALUE

    def _follows(self, known: list[Component | Query], wanted: Component | Query) -> bool:
        if isinstance(wanted, Query):
            return wanted in known and not self._translation.has_grown()
        parts = [each for each in known if isinstance(each, Component)]
        if wanted.name in ("not", "xone", "qualifiedMinCount", "qualifiedMaxCount"):
            return wanted in parts and self._is_fixed(wanted)
        if wanted.name in ("node", "and", "property"):
            return all(self._matches(parts, shape) for shape in wanted.shapes)
        if wanted.name == "or":
            options = ([_as_node(s) for s in part.shapes] for part in parts if part.name == "or")
            return any(
                all(any(self._matches(case, shape) for shape in wanted.shapes) for case in cases)
                for cases in ([parts], *([[each] for each in cases] for cases in options))
            )
        return any(part.name == wanted.name and self._is_within(part, wanted) for part in parts)

    def _matches(self, known: list[Component], shape: Shape | str) -> bool:
        """Whether a value that passes some components matches a shape."""
        inner = [
            s for part in known if part.name in ("node", "and", "property") for s in part.shapes
        ]
        if isinstance(shape, str):
            return shape in inner
        demands: set[_Demand] = {(None, part) for part in known if part.name in _OF_EACH}
        for each in inner:
            if isinstance(each, Shape):
                demands.update(_demands(each, self._old.named_shapes, False))
        return self._all(demands, _demands(shape, self._new.named_shapes, False))

    def _is_within(self, known: Component, wanted: Component) -> bool:
        match wanted.name, known.terms, wanted.terms:
            case ("minCount" | "minLength", _, _):
                return number(known) >= number(wanted)
            case ("maxCount" | "maxLength", _, _):
                return number(known) <= number(wanted)
            case ("in" | "languageIn" | "closed", allowed, terms):
                return set(map(spelling, allowed)) <= set(map(spelling, terms))
            case ("class", (str(iri),), (str(other),)):
                return other in self._new.classes.ancestors(iri)
            case (name, (Literal() as bound,), (Literal() as edge,)) if name in get_args(
                ex.BoundName
            ):
                side = cast("ex.BoundName", name)
                return is_tighter(ex.Bound(side, bound), ex.Bound(side, edge))
            case _:
                return known == wanted

    def _is_fixed(self, component: Component) -> bool:
        """Whether the very same nodes match its shapes. Under a negation, looser is tighter."""
        old, new = self._old.named_shapes, self._new.named_shapes
        whole = Shape("", None, (component,))
        names = reachable(references([whole]), lambda name: references(new.get(name, ())))
        parts = [whole, *(part for name in names for part in new.get(name, ()))]
        same = all(set(old.get(name, ())) == set(new.get(name, ())) for name in names)
        return same and all(map(self._translation.is_same, parts))


def _as_node(shape: Shape | str) -> Component:
    return Component("node", (), (shape,))


def _demands(shape: Shape, named: _Named, reported: bool) -> Iterator[_Demand]:
    """What a shape asks, by path. If its results are `reported`, mere warnings ask nothing."""
    for component in shape.components:
        if isinstance(component, Component) and component.name == "property" and not shape.path:
            [inner] = component.shapes
            for part in named.get(inner, ()) if isinstance(inner, str) else [inner]:
                yield from _demands(part, named, reported) if part.path else [(None, component)]
        elif not reported or shape.severity not in _ADVISORY:
            yield shape.path, component
