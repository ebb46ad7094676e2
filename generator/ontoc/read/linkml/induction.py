"""What a class's slots are, once inheritance and `slot_usage` have been applied."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from graphlib import CycleError, TopologicalSorter

from ...linkml.nodes import Node
from ...runtime.errors import suggestion
from ...runtime.hierarchy import reachable
from ...runtime.trees.values import exact, is_number
from ...runtime.values.forms import Json
from .loading import Closure, Element, named

_INHERITED = frozenset(
    (
        *("range", "required", "recommended", "multivalued", "inlined", "inlined_as_list", "key"),
        *("identifier", "designates_type", "list_elements_unique", "pattern", "array"),
        *("structured_pattern", "minimum_value", "maximum_value", "equals_number"),
        *("equals_string", "equals_string_in", "equals_expression", "exact_cardinality"),
        *("minimum_cardinality", "maximum_cardinality"),
    )
)
"""The metaslots that a slot takes from its parents."""

_ABSENT = Node(None, "")


def underscored(name: str) -> str:
    return "_".join(name.split()).replace("-", "_").replace(",", "")


def _loosens(metaslot: str, new: Json, old: Json) -> bool:
    if not (metaslot.endswith("mum_value") and is_number(new) and is_number(old)):
        return False
    return (exact(new) < exact(old)) == metaslot.startswith("min")


@dataclass(frozen=True, eq=False)
class Slot:
    """A slot expression, each of whose metaslots comes from a mapping of its own."""

    sources: Mapping[str, Node]
    element: Element | None = None

    @classmethod
    def of(cls, node: Node, element: Element | None = None) -> "Slot":
        return cls({}, element).under(node)

    def __getitem__(self, metaslot: str) -> Node:
        return self.sources.get(metaslot, _ABSENT)

    def __contains__(self, metaslot: str) -> bool:
        return metaslot in self.sources

    def text(self, metaslot: str) -> str:
        return self[metaslot].text(metaslot)

    def flag(self, metaslot: str) -> bool:
        return bool(self[metaslot].flag(metaslot))

    @property
    def key(self) -> str:
        return self.text("alias") or underscored(self.element.name if self.element else "")

    def under(self, node: Node, among: Iterable[str] | None = None) -> "Slot":
        """This slot with what a more specific mapping says. A bound can only get tighter."""
        sources = dict(self.sources)
        given = [key for key in (node.values if among is None else among) if key in node]
        if "pattern" in given or "structured_pattern" in given:
            sources = {key: each for key, each in sources.items() if not key.endswith("pattern")}
        for key in given:
            new, old = node.values[key], self[key].values.get(key)
            if new not in ([], {}) and not (among is None and _loosens(key, new, old)):
                sources[key] = node
        return Slot(sources, self.element)


class Hierarchy:
    """The `is_a` and `mixins` among the elements of one kind."""

    def __init__(self, kind: str, elements: Mapping[str, Element]) -> None:
        self.kind, self.elements = kind, elements
        self._spelt = {underscored(name): name for name in elements}
        self.parents = {
            name: [
                self.find(each.node, key, parent)
                for key in ("is_a", "typeof", "mixins")
                for parent in each.node.texts(key)
            ]
            for name, each in elements.items()
        }
        for name, each in elements.items():
            for target in each.node.texts("apply_to"):
                self.parents[self.find(each.node, "apply_to", target)].append(name)
        self.children: dict[str, list[str]] = {name: [] for name in elements}
        for name, parents in self.parents.items():
            for parent in parents:
                self.children[parent].append(name)
        try:
            self.order = list(TopologicalSorter(self.parents).static_order())
        except CycleError as error:
            name = error.args[1][0]
            raise elements[name].node.error("is_a", f"{name} is its own ancestor") from None
        self.line = cache(self._line)

    def find(self, node: Node, key: str, name: str) -> str:
        found = name if name in self.elements else self._spelt.get(underscored(name))
        if found is None:
            raise node.error(
                key, f"there is no {self.kind} {name}", suggestion(name, self.elements)
            )
        return found

    def descendants(self, name: str) -> list[str]:
        return reachable([name], self.children.__getitem__)

    def _line(self, name: str) -> list[str]:
        """An element's ancestors and then itself. Each has more say than those before it."""
        return list(dict.fromkeys((*(a for p in self.parents[name] for a in self.line(p)), name)))


class Induction:
    def __init__(self, closure: Closure) -> None:
        self.classes = Hierarchy("class", closure.elements["classes"])
        self.slots = Hierarchy("slot", closure.elements["slots"])
        self._declared = cache(self._declared_slot)
        self._used = cache(Slot.under)
        self._attributes: dict[str, dict[str, Slot]] = {}
        self._usages: dict[str, dict[str, Node]] = {}
        self.of: dict[str, dict[str, Slot]] = {}
        """The slots of each class, by their names with underscores."""
        for name, element in self.classes.elements.items():
            self._attributes[name] = {
                underscored(n): self._inheriting(Element(n, node, element.schema))
                for n, node in named(element.node, "attributes")
            }
        known = {*map(underscored, self.slots.elements)}.union(*self._attributes.values())
        for name in self.classes.order:
            node = self.classes.elements[name].node
            self._usages[name] = {underscored(n): usage for n, usage in named(node, "slot_usage")}
            for slot in sorted(self._usages[name].keys() - known)[:1]:
                raise node.error("slot_usage", f"there is no slot {slot}", suggestion(slot, known))
            self.of[name] = self._induced(name)

    def _declared_slot(self, name: str) -> Slot:
        return self._inheriting(self.slots.elements[name])

    def _inheriting(self, element: Element) -> Slot:
        node, slot = element.node, Slot({}, element)
        parents = (self.slots.find(node, k, p) for k in ("is_a", "mixins") for p in node.texts(k))
        for above in dict.fromkeys(each for parent in parents for each in self.slots.line(parent)):
            slot = slot.under(self.slots.elements[above].node, _INHERITED)
        return slot.under(node, node.values)

    def _induced(self, name: str) -> dict[str, Slot]:
        line, slots = self.classes.line(name), dict[str, Slot]()
        for above in line:
            node = self.classes.elements[above].node
            for each in node.texts("slots"):
                slots.setdefault(
                    underscored(each), self._declared(self.slots.find(node, "slots", each))
                )
            slots |= self._attributes[above]
        for above in line:
            for each, usage in self._usages[above].items():
                if each in slots:
                    slots[each] = self._used(slots[each], usage)
        return slots

    def marked(self, name: str, *flags: str) -> Slot | None:
        """The slot of a class that has the first of these flags that any has."""
        return next((s for flag in flags for s in self.of[name].values() if s.flag(flag)), None)
