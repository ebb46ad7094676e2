"""An overlay only tightens. An entry that means to overrule the source gets a warning."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import NamedTuple

from ..linkml.nodes import Node
from ..runtime.errors import Diagnostic
from ..runtime.values.datatypes import BUILTINS, space_of
from ..schema import expressions as ex
from ..schema.terms import Schema


class Usage(NamedTuple):
    """What the overlay says of a property's values, on a class or on any entity."""

    node: Node
    path: str
    scope: Collection[ex.Expression]
    """What is true of every entity that it speaks of."""


def loosenings(
    usages: Iterable[Usage],
    schema: Schema,
    stated: Collection[str],
    ranges: Mapping[str, ex.Expression],
) -> Iterator[Diagnostic]:
    """`stated` are the ids of the source's axioms, and `schema` is what the overlay has left."""
    binding: dict[str, list[tuple[ex.Expression, ex.Check, str]]] = {}
    for on, check, axiom, severity in schema.constraints:
        is_binding = axiom in stated and severity == "error"
        if is_binding and isinstance(check, ex.AtLeast | ex.AtMost | ex.Only):
            binding.setdefault(check.path, []).append((on, check, axiom))
    for node, path, scope in usages:
        for on, check, axiom in binding.get(path, ()):
            for key in _overruling(node, check, ranges) if on in scope else ():
                cause = f"the source's {schema.axioms[axiom].text} holds all the same"
                fix = f'an overlay only tightens: list "{axiom}" under `exclude` too'
                [found] = node.error(key, cause, fix).diagnostics
                yield found._replace(code="not-loosened", severity="warning")


def _overruling(node: Node, check: ex.Check, ranges: Mapping[str, ex.Expression]) -> Iterator[str]:
    """The keys of an entry that allow what a check of the source's refuses."""
    match check, ranges.get(node.text("range")):
        case ex.AtLeast(count=least), _:
            yield from ["required"] * (node.flag("required") is False)
            if (given := node.count("minimum_cardinality")) is not None and given < least:
                yield "minimum_cardinality"
        case ex.AtMost(count=most, of=ex.ANYTHING), _:
            yield from ["multivalued"] * (node.flag("multivalued") is True and most <= 1)
            if (node.count("maximum_cardinality") or 0) > most:
                yield "maximum_cardinality"
        case ex.Only(of=ex.Datatype(iri=own)), ex.Datatype(iri=wanted):
            if {own, wanted} <= BUILTINS.keys() and space_of(own) != space_of(wanted):
                yield "range"
        case _:
            pass
