"""What holds of each property on any entity."""

from collections import defaultdict
from dataclasses import dataclass

from ..runtime.values import iris
from ..runtime.values.forms import Form
from ..schema import expressions as ex
from ..schema.hierarchy import Hosts
from ..schema.terms import Constraint, Property
from .logic import Logic
from .values import EVERYTHING, Values


@dataclass(frozen=True, slots=True)
class PropertyModel:
    term: Property
    form: Form
    values: Values
    domain: ex.Expression
    hosts: Hosts
    constraints: tuple[Constraint, ...]
    """Those on whatever has a value of it, or of a property above it."""


def resolve_properties(logic: Logic) -> dict[str, PropertyModel]:
    local: defaultdict[str, list[ex.Expression]] = defaultdict(list)
    for constraint in logic.constraints:
        beside_range = isinstance(constraint.on, ex.IsA) or constraint.severity == "warning"
        for part in ex.walk(constraint.check) if beside_range else ():
            if isinstance(part, ex.AtLeast | ex.AtMost | ex.Only) and part.of != ex.ANYTHING:
                local[part.path].append(part.of)
    models: dict[str, PropertyModel] = {}
    for iri, term in logic.schema.properties.items():
        supers = logic.paths.supers(iri)
        values = logic.values.of(logic.signatures.range(iri))
        datatypes = values.datatypes()
        asked = Values()
        if iris.ANY_LITERAL in datatypes:
            # With no range, the datatypes that classes or warnings ask for say how it is written.
            asked = logic.values.of(
                ex.AnyOf(tuple(of for path in supers for of in local.get(path, ())))
            )
            known = Values(data=tuple(e for e in (*values.data, *asked.data) if e != ex.LITERAL))
            datatypes = (*known.datatypes(), iris.ANY_LITERAL)
        references = bool(values.classes) or not datatypes
        if (
            values == EVERYTHING
            and (asked.classes or asked.data)
            and not (asked.classes and asked.data)
        ):
            # No class asks for the other kind, so it need not have the plainest form.
            datatypes, references = ((), True) if asked.classes else (datatypes, False)
        domain = logic.signatures.domain(iri)
        models[iri] = PropertyModel(
            term,
            Form(datatypes, references),
            values,
            domain,
            logic.classes.hosts(domain),
            tuple(each for path in supers for each in logic.of_path(path)),
        )
    return models
