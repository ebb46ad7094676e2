"""schema.org's data types, which it declares as classes and its users write as literals."""

from ...runtime.values import iris
from ...runtime.values.datatypes import DECIMAL_PATTERN
from ...schema.expressions import ENTITY, AnyOf, Datatype, Expression, IsA, Pattern, any_of
from .vocabulary import SCHEMA_ORG

_DAY = "[0-9]{4}(?:-[0-9]{2}(?:-[0-9]{2})?)?"
_CLOCK = r"[0-9]{2}:[0-9]{2}(?::[0-9]{2}(?:\.[0-9]+)?)?(?:Z|[+-][0-9]{2}(?::?[0-9]{2})?)?"
_TEXT = (Datatype(iris.STRING), Datatype(iris.LANG_STRING))


def _as_text(regex: str, *datatypes: str) -> list[Expression]:
    return [Datatype(iri, (Pattern(f"^(?:{regex})$"),)) for iri in (iris.STRING, *datatypes)]


def _typed(name: str) -> list[str]:
    return [namespace + name for namespace in SCHEMA_ORG]


_NUMBER = any_of(
    [*map(Datatype, (iris.DECIMAL, iris.DOUBLE, iris.FLOAT)), *_as_text(DECIMAL_PATTERN)]
)
_VALUES = {
    "Text": any_of(_TEXT),
    "URL": any_of([Datatype(iris.STRING), Datatype(iris.XSD + "anyURI")]),
    "Boolean": any_of([Datatype(iris.BOOLEAN), *_as_text("[Tt]rue|[Ff]alse")]),
    "Number": _NUMBER,
    "Float": _NUMBER,
    "Integer": any_of([Datatype(iris.INTEGER), *_as_text("[+-]?[0-9]+")]),
    # schema.org's own context types every date as Date, even where a DateTime is allowed.
    "Date": any_of([Datatype(iris.DATE), *_as_text(_DAY, *_typed("Date"))]),
    "DateTime": any_of(
        [
            Datatype(iris.DATE_TIME),
            *_as_text(f"{_DAY}T{_CLOCK}", *_typed("Date"), *_typed("DateTime")),
        ]
    ),
    "Time": any_of([Datatype(iris.TIME), *_as_text(_CLOCK, *_typed("Time"), *_typed("DateTime"))]),
    "Duration": any_of([Datatype(iris.DURATION), *_as_text("-?P[0-9YMWDTHS.,]+")]),
    **dict.fromkeys(
        ("CssSelectorType", "XPathType", "Quantity", "Distance", "Energy", "Mass"),
        Datatype(iris.STRING),
    ),
}
_WITH_INSTANCES = ("Boolean", "Duration", "Quantity", "Distance", "Energy", "Mass")
_NAMESPACE = "urn:ontoc:schemaorg:"

DATATYPES = {
    f"{_NAMESPACE}{name}Value": values
    for name, values in _VALUES.items()
    if isinstance(values, AnyOf)
}
"""A name for the literals of each, so that a schema spells them out once."""


_EDITORIAL = {
    iri for name in ("source", "contributor", "isPartOf", "supersededBy") for iri in _typed(name)
}


def is_editorial(subject: str, predicate: str) -> bool:
    """Whether a statement tells the history of one of schema.org's own terms."""
    return predicate in _EDITORIAL and subject.startswith(SCHEMA_ORG)


def _meaning(namespace: str, name: str) -> Expression:
    named = f"{_NAMESPACE}{name}Value"
    literals = Datatype(named) if named in DATATYPES else _VALUES[name]
    entities = [ENTITY] if name == "URL" else [IsA(namespace + name)] * (name in _WITH_INSTANCES)
    return any_of([literals, *entities])


VALUES = {
    namespace + name: _meaning(namespace, name) for namespace in SCHEMA_ORG for name in _VALUES
}
"""What each of these classes means in a range."""
