"""What a constraint asks for, in the words of a violation's message."""

import re
from functools import cache

from ..model.resolve import Model
from ..runtime.commands import counted
from ..runtime.values import iris
from ..schema import expressions as ex
from ..schema.manchester import Manchester
from ..schema.shapes import Component, number
from ..schema.terms import Described

_BOUNDS = {
    "minInclusive": "at least",
    "minExclusive": "more than",
    "maxInclusive": "at most",
    "maxExclusive": "less than",
}
_LISTED = 8
_NO_LETTERS = re.compile(r"[\W_]+")


def clipped(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1].rstrip() + "…"


@cache
def opening(text: str, limit: int) -> str:
    """The first paragraph, on one line."""
    return clipped(" ".join(text.partition("\n\n")[0].split()), limit)


def summary(term: Described) -> str:
    """A term's description, after its label if that says more than its name does."""
    name = term.names.json or term.names.snake
    if term.description and term.label not in ("", name) and _letters(term.label) != _letters(name):
        return f"{term.label}: {term.description}"
    return term.description or term.label


def _letters(text: str) -> str:
    return _NO_LETTERS.sub("", text).lower()


def _with_article(noun: str) -> str:
    return f"{'an' if noun[:1].lower() in 'aeio' or noun.startswith('xsd') else 'a'} {noun}"


def _is_typed_text(part: ex.Expression, options: tuple[ex.Expression, ...]) -> bool:
    """Whether an option only lets a text that another allows carry a datatype of its own."""
    return (
        isinstance(part, ex.Datatype)
        and bool(part.facets)
        and not part.iri.startswith(iris.XSD)
        and ex.Datatype(iris.STRING, part.facets) in options
    )


class Phrases:
    def __init__(self, model: Model) -> None:
        self._model = model
        self.manchester = Manchester(model.name)
        self.of = cache(self._of)

    def _of(self, check: ex.Check) -> str:
        match check:
            case ex.IsA(iris.THING):
                return "an entity"
            case ex.IsA(iri):
                return _with_article(self._model.name(iri))
            case ex.Datatype(iri, facets):
                noun = "literal" if iri == iris.ANY_LITERAL else self._model.name(iri)
                return " ".join([_with_article(noun), *([self.facets(facets)] if facets else [])])
            case ex.OneOf((term,)):
                return self.manchester.term(term)
            case ex.OneOf(terms):
                return "one of " + _listing([self.manchester.term(term) for term in terms], ", ")
            case ex.AnyOf(parts) if parts:
                shown = (part for part in parts if not _is_typed_text(part, parts))
                return _listing(list(dict.fromkeys(map(self._part, shown))), " or ")
            case ex.AllOf(parts) if parts:
                implies = self._model.logic.classes.implies
                obvious = [
                    kind
                    for kind in (ex.ENTITY, ex.LITERAL)
                    if any(part != kind and implies(part, kind) for part in parts)
                ]
                told = [part for part in parts if part not in obvious]
                return _listing([*map(self._part if len(told) > 1 else self.of, told)], " and ")
            case ex.ExactlyOne(parts):
                return "exactly one of " + _listing(
                    [self.manchester.operand(p) for p in parts], ", "
                )
            case ex.Not(part):
                return f"anything but {self._part(part)}"
            case ex.NOTHING:
                return "nothing at all"
            case _:
                return "something with " + clipped(self.manchester.text(check), 300)

    def _part(self, part: ex.Expression) -> str:
        return f"({self.of(part)})" if isinstance(part, ex.AnyOf | ex.AllOf) else self.of(part)

    def facets(self, facets: tuple[ex.Facet, ...]) -> str:
        return " and ".join(map(self._facet, facets))

    def _facet(self, facet: ex.Facet) -> str:
        match facet:
            case ex.Bound(name, value):
                return f"of {_BOUNDS[name]} {value.lexical}"
            case ex.Size("minLength" | "maxLength" as name, size):
                return f"with a length of {'at least' if name == 'minLength' else 'at most'} {size}"
            case ex.Size(name, size):
                unit = "digit" if name == "totalDigits" else "decimal place"
                return f"of at most {counted(size, unit)}"
            case ex.Pattern(regex):
                return f"that matches {clipped(regex, 120)}"
            case ex.Language(wanted):
                return f"in the language {wanted}"

    def of_component(self, component: Component) -> str:
        """What a component of a SHACL shape asks for."""
        name, terms = component.name, component.terms
        shown = [self.manchester.term(term) for term in terms]
        match name:
            case "class" | "datatype":
                return _with_article(shown[0])
            case "nodeKind":
                return _with_article(" or ".join(str(terms[0]).removeprefix(iris.SH).split("Or")))
            case "minCount" | "maxCount" | "qualifiedMinCount" | "qualifiedMaxCount":
                side = "least" if "min" in name.lower() else "most"
                amount = f"at {side} {counted(number(component), 'value')}"
                fit = clipped(
                    self.manchester.component(Component("node", (), component.shapes[:1])), 200
                )
                return f"{amount} with {fit.removeprefix('node ')}" if component.shapes else amount
            case "minInclusive" | "minExclusive" | "maxInclusive" | "maxExclusive":
                return f"a value of {_BOUNDS[name]} {shown[0]}"
            case "minLength" | "maxLength":
                return f"a value {self._facet(ex.Size(name, number(component)))}"
            case "pattern":
                return f"a value that matches {clipped(shown[0], 120)}"
            case "in" | "hasValue":
                return self.of(ex.OneOf(terms)) if terms else "allowed at all"
            case "languageIn":
                return f"a text in the language {_listing(shown, ' or ')}"
            case "disjoint":
                return shown[0]
            case "equals":
                return f"a value of both this and {shown[0]}"
            case "lessThan" | "lessThanOrEquals":
                return (
                    f"a value {'less than' if name == 'lessThan' else 'of at most'} each {shown[0]}"
                )
            case _:
                return "a value with " + clipped(
                    self.manchester.component(component), 300
                ).removeprefix("node ")

    def count(self, check: ex.AtLeast | ex.AtMost) -> str:
        how = "at least" if isinstance(check, ex.AtLeast) else "at most"
        amount = f"{how} {counted(check.count, 'value')}" if check.count else "no value"
        if check.of == ex.ANYTHING:
            return amount
        return f"{amount} that {'are each' if check.count > 1 else 'is'} {self.of(check.of)}"


def _listing(items: list[str], joint: str) -> str:
    more = [f"{len(items) - _LISTED:,} more"] if len(items) > _LISTED + 1 else []
    return joint.join([*items[: _LISTED + (not more)], *more])
