"""Constraints from LinkML's metaslots, as a schema and an overlay both write them."""

from collections.abc import Callable, Mapping

from ..runtime.errors import suggestion
from ..runtime.values import iris
from ..runtime.values.terms import Literal, as_integer, has_datatype
from ..schema import expressions as ex
from ..schema.manchester import Manchester
from ..schema.terms import Axiom, Constraint, digest
from .annotations import FACETS, AnnotationReader
from .nodes import Node

DESCRIPTIVE = ("title", "aliases", "description", "deprecated", "comments", "annotations")
_LOGIC = ("any_of", "all_of", "none_of", "exactly_one_of")
_FACETS = ("minimum_value", "maximum_value", "pattern", *FACETS)
_EQUALS = ("equals_string", "equals_string_in", "equals_number")
VALUE_KEYS = frozenset(("range", *_LOGIC, *_FACETS, *_EQUALS, *DESCRIPTIVE))
USAGE_KEYS = VALUE_KEYS | {
    *("required", "recommended", "multivalued", "has_member"),
    *("minimum_cardinality", "maximum_cardinality", "exact_cardinality"),
}
SLOT_KEYS = USAGE_KEYS | {"domain", "domain_of", "irreflexive", "asymmetric"}
CLASS_KEYS = frozenset(("slots", "slot_usage", "disjoint_with", "unique_keys", *DESCRIPTIVE))


class ConstraintReader:
    """Collects `constraints`. One that names no axiom gets a new one, added to `axioms`.

    `ranges` gives what each name of a class, a type or an enum means as a range, and
    `datatype_of` the datatype of a property, for facets that come with no range.
    """

    def __init__(
        self,
        annotations: AnnotationReader,
        manchester: Manchester,
        ranges: Mapping[str, ex.Expression],
        datatype_of: Callable[[str], str | None],
        axioms: dict[str, Axiom],
    ) -> None:
        self._annotations = annotations
        self._manchester = manchester
        self._ranges = ranges
        self._datatype_of = datatype_of
        self.axioms = axioms
        self.constraints: list[Constraint] = []

    def add(
        self, on: ex.Expression, check: ex.Check, axiom: str = "", warning: bool = False
    ) -> None:
        if axiom not in self.axioms:
            text = f"{self._manchester.operand(on)} SubClassOf {self._manchester.text(check)}"
            axiom = digest(text)
            self.axioms.setdefault(axiom, Axiom(text, tuple(sorted(set(ex.mentions(on))))))
        self.constraints.append(Constraint(on, check, axiom, "warning" if warning else "error"))

    def annotated(self, annotation: Node, on: ex.Expression | None = None) -> None:
        for node in annotation.nodes("constraints"):
            node.only(("on", "check", "axiom", "severity"))
            target = on or self._annotations.expression(node.node("on"))
            check = self._annotations.check(node.node("check"))
            self.add(target, check, node.text("axiom"), node.text("severity") == "warning")

    def of_class(self, iri: str, node: Node) -> None:
        on, read, annotation = ex.IsA(iri), self._annotations, node.annotation()
        sources = annotation.node("sources")
        for name, usage in node.entries("slot_usage"):
            path = read.of_property(node.node("slot_usage"), name, name)
            self._of_values(on, path, usage.only(USAGE_KEYS))
        for name in node.texts("disjoint_with"):
            other = ex.IsA(read.of_class(node, "disjoint_with", name))
            self.add(on, ex.Not(other), sources.text(f"disjoint_with {name}"))
        for name, key in node.entries("unique_keys"):
            paths = read.paths(key.only(("unique_key_slots", *DESCRIPTIVE)), "unique_key_slots")
            if not paths:
                raise key.error("unique_key_slots", "a key needs at least one slot")
            self.add(on, ex.Key(iri, paths), sources.text(f"unique_keys {name}"))
        self.annotated(annotation, on)

    def of_slot(self, iri: str, node: Node) -> None:
        on, read, annotation = ex.AtLeast(iri), self._annotations, node.annotation()
        sources = annotation.node("sources")
        for key in (
            "required",
            "recommended",
            "minimum_cardinality",
            "exact_cardinality",
            "has_member",
        ):
            if node.values.get(key):
                raise node.error(
                    key, "only a class can ask for a value", "move it to its slot_usage"
                )
        self._of_values(on, iri, node)
        for key in ("domain", "domain_of"):
            if classes := [ex.IsA(read.of_class(node, key, name)) for name in node.texts(key)]:
                self.add(on, ex.any_of(classes), sources.text(key))
        if node.flag("irreflexive"):
            self.add(on, ex.Not(ex.Loop(iri)), sources.text("irreflexive"))
        if node.flag("asymmetric"):
            self.add(on, ex.Apart(iri, iris.inverse(iri)), sources.text("asymmetric"))
        self.annotated(annotation, on)

    def _of_values(self, on: ex.Expression, path: str, node: Node) -> None:
        sources = node.annotation().node("sources")
        exact = node.count("exact_cardinality")
        low = max(node.count("minimum_cardinality") or 0, exact or 0)
        if low or (node.flag("required") and "has_member" not in node):
            self.add(on, ex.AtLeast(path, low or 1), sources.text("minimum_cardinality"))
        if node.flag("recommended"):
            self.add(on, ex.AtLeast(path), sources.text("recommended"), warning=True)
        if "has_member" in node:
            member = self.values(node.node("has_member").only(VALUE_KEYS), path)
            self.add(on, ex.AtLeast(path, 1, member), sources.text("has_member"))
        single = 1 if node.flag("multivalued") is False else None
        if highs := [
            n for n in (node.count("maximum_cardinality"), exact, single) if n is not None
        ]:
            self.add(on, ex.AtMost(path, min(highs)), sources.text("maximum_cardinality"))
        values = self.values(node, path)
        if values not in (ex.ANYTHING, ex.ENTITY):
            self.add(on, ex.Only(path, values), sources.text("range"))

    def values(self, node: Node, path: str = "", key: str = "range") -> ex.Expression:
        """What a slot expression, or with `key` a type, says of each value."""
        name = node.text(key)
        if name and name not in self._ranges:
            raise node.error(
                key, f"there is no class, type or enum {name}", suggestion(name, self._ranges)
            )
        base = self._ranges[name] if name else ex.ANYTHING
        parts = [self._with_facets(base, node, path)]
        if node.values.keys().isdisjoint((*_LOGIC, *_EQUALS)):
            return parts[0]
        options = {
            each: [self.values(part.only(VALUE_KEYS), path) for part in node.nodes(each)]
            for each in _LOGIC
        }
        parts += options["all_of"]
        parts += [ex.negation(part) for part in options["none_of"]]
        if options["exactly_one_of"]:
            parts.append(ex.ExactlyOne(tuple(options["exactly_one_of"])))
        if alternatives := options["any_of"]:
            parts.append(_joined(alternatives))
        if texts := [*node.texts("equals_string"), *node.texts("equals_string_in")]:
            parts.append(ex.OneOf(tuple(map(Literal, texts))))
        if "equals_number" in node:
            text = node.scalar("equals_number")
            parts.append(ex.OneOf((Literal(text, iris.DECIMAL if "." in text else iris.INTEGER),)))
        if isinstance(parts[-1], ex.OneOf) and isinstance(base, ex.Datatype) and parts[0] == base:
            del parts[: all(has_datatype(term, base.iri) for term in parts[-1].terms)]
        return ex.all_of(parts)

    def _with_facets(self, base: ex.Expression, node: Node, path: str) -> ex.Expression:
        annotated = [each.only(FACETS) for each in node.annotation().nodes("facets")]
        stated = filter(node.values.__contains__, _FACETS)
        first = next((key for key in stated if key in node), "annotations" if annotated else None)
        if first is None:
            return base
        datatype = self._datatype_of(path) if base == ex.ANYTHING else None
        base = ex.Datatype(datatype) if datatype else base
        if not isinstance(base, ex.Datatype):
            raise node.error(first, "this needs a datatype to apply to", "give a `range` beside it")
        read = self._annotations.facets
        facets = [facet for each in (node, *annotated) for facet in read(each, base.iri)]
        return ex.Datatype(base.iri, (*base.facets, *facets))


def _joined(alternatives: list[ex.Expression]) -> ex.Expression:
    """A union. One of single numbers is the enumeration that LinkML has no other word for."""
    terms = [
        each.terms[0]
        for each in alternatives
        if isinstance(each, ex.OneOf) and len(each.terms) == 1
    ]
    if len(terms) == len(alternatives) and all(as_integer(term) is not None for term in terms):
        return ex.OneOf(tuple(terms))
    return ex.any_of(alternatives)
