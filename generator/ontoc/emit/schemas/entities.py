"""What an expression asks of an entity's document, as JSON Schema."""

from functools import cache
from typing import assert_never

from ...model.resolve import Model
from ...runtime.values import iris
from ...schema import expressions as ex
from ...schema.shapes import Shape
from .logic import JsonSchema, all_of, any_of, negation
from .values import Translation, ValueSchemas, reference


class EntitySchemas:
    """It notes in `tested` each class for which its schemas need a `_is_` definition."""

    def __init__(self, model: Model, values: ValueSchemas) -> None:
        self._model = model
        self._logic = model.logic
        self._values = values
        self.tested: set[str] = set()
        self.of = cache(self._of)

    def of_type(self, iri: str, *, wide: bool) -> JsonSchema:
        """The values of `type` that make an entity an instance of a class."""
        self.tested.add(iri)
        named = reference(f"_is_{self._model.name(iri)}")
        return any_of([named, reference("_is_an_iri")]) if wide else named

    def _of(self, check: ex.Check, known: frozenset[str], *, wide: bool = True) -> Translation:
        """The schema for a check on an entity that is `known` to be of these classes."""
        match check:
            case ex.IsA(iri):
                gained = iri in self._logic.gaining
                if iri in known or iri == iris.THING or (wide and gained):
                    return Translation(True, iri in known or iri == iris.THING)
                return Translation(_key("type", self.of_type(iri, wide=wide)), not gained)
            case ex.OneOf(terms):
                short = self._model.curies.compact
                names = [
                    name for term in terms if isinstance(term, str) for name in (term, short(term))
                ]
                return Translation(_key("id", {"enum": list(dict.fromkeys(names))}), True)
            case ex.Datatype():
                return Translation(False, True)
            case ex.AllOf(parts) | ex.AnyOf(parts):
                each = [self.of(part, known, wide=wide) for part in parts]
                combine = all_of if isinstance(check, ex.AllOf) else any_of
                return Translation(
                    combine(one.schema for one in each), all(one.exact for one in each)
                )
            case ex.ExactlyOne(parts):
                some = self.of(ex.AnyOf(parts), known, wide=wide)
                sure = [self.of(part, known, wide=not wide).schema for part in parts]
                at_most_one = any_of([{"oneOf": sure}, negation(any_of(sure))])
                return Translation(all_of([some.schema, at_most_one]), some.exact)
            case ex.Not(part):
                return _negated(self.of(part, known, wide=not wide))
            case ex.AtLeast(path, count, of):
                return self._at_least(path, count, of, wide)
            case ex.AtMost(path, count, of):
                return _negated(self._at_least(path, count + 1, of, not wide))
            case ex.Only(path, of):
                return _negated(self._at_least(path, 1, ex.negation(of), not wide))
            case ex.Loop(path):  # A schema cannot compare one value with another.
                return Translation(
                    wide and self._at_least(path, 1, ex.ANYTHING, wide).schema, False
                )
            case ex.Key() | ex.Apart() | ex.Distinct() | Shape() | ex.Holds():
                return Translation(wide, False)
            case _:
                assert_never(check)

    def _at_least(self, path: str, count: int, of: ex.Expression, wide: bool) -> Translation:
        logic = self._logic
        supplied, composite = logic.is_supplied(path), logic.paths.is_composite(path)
        if not count or (wide and supplied):
            return Translation(True, not count)
        if wide and composite:
            present = (
                self._has(start, 1, ex.ANYTHING, wide).schema for start in logic.paths.starts(path)
            )
            return Translation(any_of(present), False)
        keys = logic.forward_subs(path)
        spread = len(keys) > 1 and count > 1
        each = [self._has(key, 1 if spread and wide else count, of, wide) for key in keys]
        exact = all(one.exact for one in each) and not (supplied or composite or spread)
        return Translation(any_of(one.schema for one in each), exact)

    def _has(self, iri: str, count: int, of: ex.Expression, wide: bool) -> Translation:
        """That a key has this many fitting values, whether it holds a list or one bare value."""
        model = self._model.properties[iri]
        fits, exact = self._values.of(of, model.form, wide=wide)
        if fits is False:
            return Translation(False, exact)
        listed: JsonSchema = (
            {"type": "array", "minItems": count}
            if fits is True
            else {
                "type": "array",
                "contains": fits,
                **({"minContains": count} if count > 1 else {}),
            }
        )
        bare = count == 1 and all_of([{"not": {"type": ["array", "null"]}}, fits])
        return Translation(_key(model.term.names.json, any_of([listed, bare])), exact)


def _key(key: str, schema: JsonSchema) -> JsonSchema:
    return {"required": [key], "properties": {key: schema}}


def _negated(translation: Translation) -> Translation:
    return Translation(negation(translation.schema), translation.exact)
