"""Where a source checks one thing both by an axiom and by a shape, the shape decides.

Its authors wrote the shape to say how data is checked, and may have made it milder on purpose.
"""

from ...runtime.values import iris
from ...schema import expressions as ex
from ...schema.shapes import Shape, core, nested, shape_terms
from ...schema.terms import Constraint, Schema, lowered

NOTE = "It is a warning, because a shape in the source checks the same thing."


def defer_to_shapes(schema: Schema) -> Schema:
    typed: set[str] = set()
    """The properties whose values a shape holds to a class or a datatype."""
    related: set[frozenset[str]] = set()
    """Each class that a shape aims at, paired with each class that the shape asks it about."""
    for constraint in schema.constraints:
        if not isinstance(shape := constraint.check, Shape):
            continue
        for part in nested(shape):
            tests = (each.name for inner in nested(part) for each in core(inner))
            if isinstance(part.path, str) and {"class", "datatype"}.intersection(tests):
                typed.add(part.path)
        if shape.path is None and any(each.name == "not" for each in core(shape)):
            targets = [on.iri for on in ex.disjuncts(constraint.on) if isinstance(on, ex.IsA)]
            related.update(
                frozenset((iri, other)) for iri in targets for other in shape_terms(shape)
            )

    def is_covered(constraint: Constraint) -> bool:
        match constraint.on, constraint.check:
            case (ex.AtLeast(path), ex.Only(same)):
                return path == same and iris.property_of(path) in typed
            case (ex.IsA(iri), ex.Not(ex.IsA(other))):
                return frozenset((iri, other)) in related
            case _:
                return False

    return lowered(
        schema, set(filter(is_covered, schema.constraints)) if typed or related else (), NOTE
    )
