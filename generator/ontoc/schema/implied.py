"""What a SHACL shape implies in the terms that fields and JSON Schemas are made from.

These constraints are weaker than the shape, and never give a verdict: the shape does.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import suppress

from ..runtime.checking.violations import Severity
from ..runtime.hierarchy import PathHierarchy
from ..runtime.values import iris
from ..runtime.values.datatypes import space_of
from ..runtime.values.iris import SH
from ..runtime.values.terms import Literal
from . import expressions as ex
from .facets import ORDERED, Unreadable, bound, pattern
from .shapes import VIOLATION, Component, Shape, core, number
from .terms import Constraint

_MAX_DEPTH = 4


def named_shapes(constraints: Iterable[Constraint]) -> dict[str, list[Shape]]:
    """The parts of each shape that has a name."""
    parts: defaultdict[str, list[Shape]] = defaultdict(list)
    for constraint in constraints:
        if isinstance(shape := constraint.check, Shape) and shape.name:
            parts[shape.name].append(shape)
    return dict(parts)


def implied_constraints(
    constraints: Collection[Constraint], terms: Collection[str], paths: PathHierarchy
) -> Iterator[Constraint]:
    """For each shape on a class, what it asks of each of the class's own properties."""
    implications = _Implications(named_shapes(constraints), terms, paths)
    for constraint in constraints:
        if isinstance(shape := constraint.check, Shape):
            classes = [
                on
                for on in ex.disjuncts(constraint.on)
                if isinstance(on, ex.IsA) and on.iri in terms
            ]
            checks = list(dict.fromkeys(implications.of_node(shape, True, 0))) if classes else []
            yield from (
                Constraint(on, check, constraint.axiom, severity)
                for on in classes
                for check, severity in checks
            )


class _Implications:
    def __init__(
        self, named: Mapping[str, list[Shape]], terms: Collection[str], paths: PathHierarchy
    ) -> None:
        self._named = named
        self._terms = terms
        self._paths = paths

    def _parts(self, references: Iterable[Shape | str]) -> list[Shape]:
        return [
            part
            for each in references
            for part in ([each] if isinstance(each, Shape) else self._named.get(each, ()))
        ]

    def of_node(
        self, shape: Shape, reported: bool, depth: int
    ) -> Iterator[tuple[ex.Expression, Severity]]:
        """If the shape's own results are `reported`, its severity decides whether they refuse."""
        binding = not reported or shape.severity == VIOLATION
        if isinstance(shape.path, str) and shape.path in self._terms:
            yield ex.AtLeast(shape.path, 0), "error"
            for check in self._of_property(shape, shape.path):
                if binding:
                    yield check, "error"
                elif isinstance(check, ex.Only):  # It still says what a bare JSON value is.
                    yield check, "warning"
        for component in core(shape) if shape.path is None and depth < _MAX_DEPTH else ():
            if component.name == "property" or (component.name in ("node", "and") and binding):
                for part in self._parts(component.shapes):
                    yield from self.of_node(
                        part, reported and component.name == "property", depth + 1
                    )

    def _of_property(self, shape: Shape, path: str) -> Iterator[ex.Expression]:
        # OWL would count the values of a sub-property too, where SHACL does not.
        alone = all(sub == path or iris.is_inverse(sub) for sub in self._paths.subs(path))
        for component in core(shape):
            if component.name == "minCount":
                yield ex.AtLeast(path, number(component))
            elif component.name == "hasValue":
                yield ex.AtLeast(path, 1, ex.OneOf(component.terms))
            elif component.name == "maxCount" and alone:
                yield ex.AtMost(path, number(component))
        if alone and (values := self._of_value(shape, 0)) != ex.ANYTHING:
            yield ex.Only(path, values)

    def _of_value(self, shape: Shape, depth: int) -> ex.Expression:
        parts: list[ex.Expression] = []
        for component in core(shape):
            term = component.terms[0] if component.terms else ""
            match component.name:
                case "datatype":
                    parts.append(_datatype(str(term), shape))
                case "class":
                    parts.append(ex.IsA(str(term)) if term in self._terms else ex.ENTITY)
                case "nodeKind" if term == SH + "Literal" or "Literal" not in str(term):
                    parts.append(ex.LITERAL if term == SH + "Literal" else ex.ENTITY)
                case "in":
                    parts.append(ex.OneOf(component.terms) if component.terms else ex.NOTHING)
                case "languageIn":
                    tags = (
                        ex.Language(t.lexical) for t in component.terms if isinstance(t, Literal)
                    )
                    parts.append(ex.any_of(ex.Datatype(iris.LANG_STRING, (tag,)) for tag in tags))
                case "or" | "xone" | "and" | "node" if depth < _MAX_DEPTH:
                    each = [
                        self._of_members(reference, depth + 1) for reference in component.shapes
                    ]
                    parts.append(
                        ex.any_of(each) if component.name in ("or", "xone") else ex.all_of(each)
                    )
                case _:
                    pass
        specific = [part for part in parts if part not in (ex.ENTITY, ex.LITERAL, ex.ANYTHING)]
        return ex.all_of(specific or parts)

    def _of_members(self, reference: Shape | str, depth: int) -> ex.Expression:
        return ex.all_of(
            self._of_value(part, depth) for part in self._parts([reference]) if part.path is None
        )


def _datatype(iri: str, shape: Shape) -> ex.Datatype:
    facets: list[ex.Facet] = []
    for component in core(shape):
        with suppress(Unreadable):
            facets += _facet(component, iri)
    return ex.Datatype(iri, tuple(facets))


def _facet(component: Component, datatype: str) -> list[ex.Facet]:
    space, name = space_of(datatype), component.name
    textual = space in (iris.STRING, iris.XSD + "anyURI")
    match component.terms:
        case (Literal() as limit,) if (
            name == "minInclusive"
            or name == "minExclusive"
            or name == "maxInclusive"
            or name == "maxExclusive"
        ):
            return (
                [bound(name, limit, datatype)] if space in ORDERED and limit.space == space else []
            )
        case (Literal(),) if textual and (name == "minLength" or name == "maxLength"):
            return [ex.Size(name, number(component))]
        case (Literal() as regex,) if textual and name == "pattern":
            return [pattern(regex.lexical)]
        case _:
            return []
