"""The JSON Schema of a field: its values, how many there are, and whether they are a list."""

from ...model.fields import Field
from ...schema import expressions as ex
from .logic import JsonSchema, Keywords, all_of, any_of, keywords, negation
from .values import ValueSchemas


def field_schema(
    field: Field, values: ValueSchemas, at_least: int, item: JsonSchema | None = None
) -> Keywords:
    """The schema of a field that is present. `item` replaces that of each value."""
    form = field.property.form
    item = values.of(field.range, form).schema if item is None else item
    if field.property.term.iri in values.units.fields:
        names = [*field.type.choices, *values.units.labels_of(field.type.choices)]
        if field.type.choices or form.only_references:
            named: JsonSchema = {"type": "string", **({"enum": names} if names else {})}
            item = named if names else any_of([named, item])
    parts: list[JsonSchema] = []
    for count in () if field.property.term.iri in values.units.fields else field.counted:
        if isinstance(count, ex.AtLeast) and count.count > at_least:
            continue
        wide = isinstance(count, ex.AtLeast)
        fits = values.of(count.of, form, wide=wide).schema
        if wide and fits == values.of(ex.ENTITY, form).schema or fits is wide:
            continue
        if field.plural:
            limits = (
                {"minContains": count.count}
                if wide
                else {"minContains": 0, "maxContains": count.count}
            )
            parts.append({"contains": fits, **({} if wide and count.count == 1 else limits)})
        elif wide or count.count == 0:
            parts.append(fits if wide else negation(fits))
    if not field.plural:
        possible = at_least <= 1 and field.at_most != 0
        return keywords(all_of([possible, item, *parts]))
    counts: Keywords = {"minItems": at_least} if at_least else {}
    counts |= {} if field.at_most is None else {"maxItems": field.at_most}
    return keywords(
        all_of([{"type": "array", "items": keywords(item), **counts, "uniqueItems": True}, *parts])
    )
