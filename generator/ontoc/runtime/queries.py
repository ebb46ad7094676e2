"""Typed questions to a graph, and its entities as models."""

from collections.abc import Iterator
from copy import copy
from decimal import Decimal
from functools import cache
from itertools import islice
from types import new_class
from typing import Any, Generic, Self, TypeVar, cast, get_args
from typing import Literal as Constant

from .bulk import batches
from .errors import refusal
from .models.entity import Entity
from .models.properties import Property
from .models.semantics import model_named, values_of
from .service.pipeline import Service
from .service.views import (
    Comparison,
    Filter,
    View,
    fault,
    is_inlined,
    refuse,
    scale,
    subclasses,
    term_for,
    why_incomparable,
)
from .values import iris
from .values.refs import Ref
from .values.terms import Literal, Term
from .vocabulary import vocabulary

E = TypeVar("E", bound=Entity)
V = TypeVar("V")
N = TypeVar("N", bound=int | float | Decimal)

_PAGE = 200


def entity_at(view: View, node: str, model: type[Entity] | None = None) -> Entity:
    """An entity as a model that has the fields of all its classes, or as a chosen one."""
    if vocabulary().has_documents:
        from .trees.graphs import document_at

        if (tree := document_at(view.facts.outgoing, node)) is not None:
            return cast("Entity", tree.model.model_validate(tree.value))
    if model is None:
        stated = view.facts.outgoing(node).get(iris.TYPE, ())
        model = _model_for(view.inferred.types(node), frozenset(stated))
    return model.model_validate(view.document(node, model.class_iri))


@cache
def _model_for(classes: frozenset[str], stated: frozenset[Term]) -> type[Entity]:
    terms = vocabulary()
    own = (iri for iri in classes if iri in terms.classes)
    ranked = sorted(own, key=lambda iri: (iri not in stated, -len(terms.ancestors((iri,))), iri))
    bases: list[type[Entity]] = []
    fields: set[str] = set()
    for iri in ranked:
        if not bases or not fields.issuperset(terms.fields(iri)):
            bases.append(model_named(terms.class_name(iri)))
            fields.update(terms.fields(iri))
    if len(bases) < 2:
        return bases[0] if bases else Entity
    # A reference to it may be typed as any of these, and promises that one's attributes.
    lowest = [
        base for base in bases if not any(o is not base and issubclass(o, base) for o in bases)
    ]
    name = "And".join(base.__name__ for base in lowest)
    try:
        return cast("type[Entity]", new_class(name, tuple(lowest), {"frozen": True}))
    except TypeError:  # Python finds no order for their ancestors.
        return bases[0]


def native(view: View, path: str, term: Term) -> Any:
    """The Python value that a field for the property would hold."""
    if isinstance(term, Literal):
        return values_of(path).typed(term)
    return entity_at(view, term) if is_inlined(path) else Ref[Entity](term)


class Query(Generic[E]):
    """The entities of a class. Each refinement gives a new query, and iterating runs it.

    Filters and aggregates see inferred values too: those of inverses and of sub-properties.
    """

    def __init__(self, service: Service, model: type[E], *, known: bool) -> None:
        self._service = service
        self._class = None if model.class_iri == iris.THING else model.class_iri
        self._known = known
        self._filters: tuple[Filter, ...] = ()
        self._order: tuple[str, bool] | None = None
        self._window: tuple[int, int | None] = 0, None

    def where(self, property: Property[V], comparison: Comparison, value: V) -> Self:
        """Those with some value that compares so. For `!=`, those with no equal value."""
        if comparison not in get_args(Comparison):
            known = " ".join(get_args(Comparison))
            raise refusal("usage", comparison, f"the comparisons are {known}")
        path, term = property.iri, term_for(property.iri, value)
        if comparison not in ("contains", "exists") and (why := why_incomparable(term, path)):
            refuse(fault("datatype", "", *why, path=path))
        return self._with(Filter(path, comparison, term))

    def having(self, property: Property[V], present: bool = True) -> Self:
        """Those that have a value of the property, or those that have none."""
        return self._with(
            Filter(property.iri, "exists", Literal(str(present).lower(), iris.BOOLEAN))
        )

    def _with(self, wanted: Filter) -> Self:
        query = copy(self)
        query._filters += (wanted,)
        return query

    def order_by(self, property: Property[V], *, descending: bool = False) -> Self:
        """By their first value in that order, and not by id. Those with none come last."""
        query = copy(self)
        query._order = property.iri, descending
        return query

    def limit(self, count: int, *, offset: int = 0) -> Self:
        query = copy(self)
        query._window = offset, offset + count
        return query

    def _nodes(self, view: View) -> Iterator[str]:
        known = () if self._known else vocabulary().known
        nodes = (node for node in view.instances(self._class, self._filters) if node not in known)
        if self._order:
            path, descending = self._order
            first = max if descending else min
            values = {node: view.inferred.values(node, path) for node in nodes}
            keys = {node: first(map(_rank, found)) for node, found in values.items() if found}
            ordered = sorted(keys, key=keys.__getitem__, reverse=descending)
            return islice([*ordered, *(n for n in values if n not in keys)], *self._window)
        return islice(nodes, *self._window)

    def refs(self) -> list[Ref[E]]:
        with self._service.reading() as view:
            return [cast("Ref[E]", Ref(node)) for node in self._nodes(view)]

    def __iter__(self) -> Iterator[E]:
        """Each is read when its turn nears, so the graph may change meanwhile."""
        for page in batches(self.refs(), _PAGE):
            with self._service.reading() as view:
                self._service.store.expect(list(map(str, page)))
                found = [entity_at(view, str(ref)) for ref in page if view.facts.outgoing(ref)]
            yield from cast("list[E]", found)

    def first(self) -> E | None:
        with self._service.reading() as view:
            node = next(self._nodes(view), None)
            return None if node is None else cast("E", entity_at(view, node))

    def count(self) -> int:
        service, terms, iri = self._service, vocabulary(), self._class
        with service.reading() as view:
            whole = not self._filters and self._window == (0, None) and not service.is_editing
            if (
                iri
                and whole
                and "gained" not in terms.classes[iri]
                and not view.facts.aliases.chosen
            ):
                below = subclasses(iri)
                if not any(c in below for f in terms.known.values() for c in f.get(iris.TYPE, ())):
                    return service.store.count(below)
            return sum(1 for _ in self._nodes(view))

    def values(self, property: Property[V]) -> list[V]:
        """The values of all these entities, each as often as it occurs."""
        with self._service.reading() as view:
            return [native(view, property.iri, term) for term in self._terms(view, property.iri)]

    def _terms(self, view: View, path: str) -> Iterator[Term]:
        return (term for node in self._nodes(view) for term in view.inferred.values(node, path))

    def sum(self, property: Property[N]) -> N | Constant[0]:
        return cast("N", sum(cast("list[Any]", self.values(property))))

    def mean(self, property: Property[N]) -> float | Decimal | None:
        values = cast("list[Any]", self.values(property))
        return sum(values) / len(values) if values else None

    def min(self, property: Property[V]) -> V | None:
        return self._extreme(property, last=False)

    def max(self, property: Property[V]) -> V | None:
        return self._extreme(property, last=True)

    def _extreme(self, property: Property[V], *, last: bool) -> V | None:
        with self._service.reading() as view:
            term = (max if last else min)(self._terms(view, property.iri), key=_rank, default=None)
            return None if term is None else cast("V", native(view, property.iri, term))

    def group_by(self, property: Property[V]) -> dict[V, Self]:
        """For each value, the query for those that have it."""
        groups = dict.fromkeys(self.values(property))
        path = property.iri
        return {value: self._with(Filter(path, "=", term_for(path, value))) for value in groups}


def _rank(term: Term) -> tuple[str, Any]:
    return ("", term) if isinstance(term, str) else (scale(term), term.value)
