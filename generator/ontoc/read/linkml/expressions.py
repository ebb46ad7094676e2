"""LinkML's slot and class expressions, as assertions."""

import ast
import re
from collections.abc import Iterator, Mapping
from functools import cache
from typing import Protocol

from ...linkml.nodes import Node
from ...runtime.errors import suggestion
from ...runtime.trees.values import is_number, text_of
from ...runtime.values.forms import Json
from ...schema import assertions as a
from ...schema.widening import UNDECIDED
from ..documents import Assembly
from .induction import Induction, Slot, underscored
from .loading import Closure, named

NULL = a.Typed(("null",))
OBJECT = a.Typed(("object",))
_ARRAY = a.Typed(("array",))
_LOGIC = ("all_of", "any_of", "exactly_one_of", "none_of")


class Ranges(Protocol):
    """What expressions need to know of the schema's elements."""

    def iri(self, name: str) -> str: ...

    def scalar(self, name: str) -> a.Assertion | None:
        """What a type or an enum asks of a value, or nothing if the name is neither."""
        ...

    def enumeration(self, node: Node, owner: str) -> a.Assertion: ...

    def is_anything(self, name: str) -> bool: ...

    def designations(self, name: str) -> tuple[str, ...]: ...

    def slot_names(self, name: str) -> list[str]:
        """The ways to write a slot as a value."""
        ...


def among(values: list[str]) -> a.Assertion:
    return a.Among((*dict.fromkeys(map(text_of, values)),)) if values else a.NEVER


def nullable(assertion: a.Assertion) -> a.Assertion:
    return assertion if assertion is a.ALWAYS else a.Some((NULL, assertion))


def _logic(key: str, parts: list[a.Assertion]) -> a.Assertion:
    if key == "all_of" or not parts:
        return a.every(parts)
    if key == "exactly_one_of" and len(parts) > 1:
        return a.One((*parts,))
    return a.Fails(a.some(parts)) if key == "none_of" else a.some(parts)


class Expressions:
    """`owner` is the IRI of the element being read, to which declined parts are put down."""

    def __init__(
        self, closure: Closure, induction: Induction, assembly: Assembly, ranges: Ranges
    ) -> None:
        self._closure, self._induction = closure, induction
        self._assembly, self._ranges = assembly, ranges
        self.owner = ""
        self.field = cache(self._field)
        self._instances = cache(self._instances_of)

    def decline(self, node: Node, key: str, reason: str, subject: str = "") -> a.Assertion:
        name = subject or self._assembly.name(self.owner)
        self._assembly.decline(
            f"{name}: {key} {text_of(node.values[key])[:200]}", self.owner, reason
        )
        return UNDECIDED

    def _field(self, slot: Slot) -> tuple[a.Assertion, ...]:
        """What a class asks by having a slot."""
        key, value, presence = slot.key, self._whole(slot), self._presence(slot)
        if presence is False:
            return (a.Member(key, NULL),)
        if presence or slot.flag("identifier") or slot.flag("key"):
            return a.Member(key, a.Fails(NULL) if value is a.ALWAYS else value), a.Has(key)
        return a.Member(key, nullable(value)), *[a.Advised(a.Has(key))] * slot.flag("recommended")

    def _presence(self, slot: Slot) -> bool | None:
        stated = slot.text("value_presence")
        if stated not in ("", "PRESENT", "ABSENT", "UNCOMMITTED"):
            raise slot["value_presence"].error("value_presence", "expected PRESENT or ABSENT")
        return False if stated == "ABSENT" else stated == "PRESENT" or slot.flag("required") or None

    def range_of(self, slot: Slot) -> str:
        stated = (slot.element.schema, self._closure.root) if slot.element else ()
        default = next(filter(None, (each.text("default_range") for each in stated)), "string")
        # Alternatives that name ranges of their own are not held to the default.
        options = (each for key in _LOGIC[:3] for each in slot[key].nodes(key))
        implied = slot.element and not any("range" in each for each in options)
        return slot.text("range") or (default if implied else "")

    def _whole(self, slot: Slot, declared: Slot | None = None) -> a.Assertion:
        """About a slot's whole value. A condition takes its shape from the slot as `declared`."""
        if "array" in slot:
            return self.decline(slot["array"], "array", "The shapes of arrays are not checked.")
        shape = declared or slot
        item = self.value(slot, shape)
        if not shape.flag("multivalued"):
            return item
        if "all_members" in slot:
            item = a.every(
                [item, self.value(Slot.of(slot["all_members"].node("all_members")), shape)]
            )
        name = self.range_of(shape)
        nested = name in self._induction.of and self._is_inlined(shape, name)
        naming = self._induction.marked(name, "identifier", "key") if nested else None
        if naming and not shape.flag("inlined_as_list"):
            keyed = a.Keyed(naming.key, self._short_form(name, naming), item)
            return a.every(
                [OBJECT, *[keyed] * (item is not a.ALWAYS), *self._counts(slot, "Properties")]
            )
        parts: list[a.Assertion] = [_ARRAY, *[a.Items(item)] * (item is not a.ALWAYS)]
        if "has_member" in slot:
            parts.append(
                a.Contains(self.value(Slot.of(slot["has_member"].node("has_member")), shape))
            )
        parts += [a.Unique()] * slot.flag("list_elements_unique")
        if nested and not declared:
            parts += [a.Unique((naming.key,))] if naming else []
            parts += self._unique_keys(name)
        return a.every([*parts, *self._counts(slot, "Items")])

    def _counts(self, slot: Slot, of: str) -> Iterator[a.Assertion]:
        least: a.CountName = "minItems" if of == "Items" else "minProperties"
        most: a.CountName = "maxItems" if of == "Items" else "maxProperties"
        for key, names in (("minimum", [least]), ("maximum", [most]), ("exact", [least, most])):
            count = slot[f"{key}_cardinality"].count(f"{key}_cardinality")
            yield from (a.Count(name, count) for name in names if count is not None)

    def _unique_keys(self, name: str) -> Iterator[a.Assertion]:
        slots, classes = self._induction.of[name], self._induction.classes
        for above in classes.line(name):
            for _, key in named(classes.elements[above].node, "unique_keys"):
                listed = [
                    self._slot(slots, key, "unique_key_slots", n)
                    for n in key.texts("unique_key_slots")
                ]
                yield from [a.Unique((*(slot.key for slot in listed),))] * bool(listed)

    def _slot(self, slots: Mapping[str, Slot], node: Node, key: str, name: str) -> Slot:
        if found := slots.get(underscored(name)):
            return found
        # A mixin may speak of a slot that only the classes which use it have.
        if any(underscored(name) in each for each in self._induction.of.values()):
            return next(
                each[underscored(name)]
                for each in self._induction.of.values()
                if underscored(name) in each
            )
        element = self._induction.slots.elements[self._induction.slots.find(node, key, name)]
        return Slot.of(element.node, element)

    def _short_form(self, name: str, naming: Slot) -> str:
        """The key of the one other slot, whose bare value may stand for an object."""
        others = [slot for slot in self._induction.of[name].values() if slot is not naming]
        needed = [slot for slot in others if slot.flag("required")]
        return next((each[0].key for each in (others, needed) if len(each) == 1), "")

    def _is_inlined(self, slot: Slot, name: str) -> bool:
        stated = slot.flag("inlined") or slot.flag("inlined_as_list")
        return stated or not self._induction.marked(name, "identifier")

    def value(self, slot: Slot, shape: Slot) -> a.Assertion:
        """About one value. `shape` is the slot that says whether objects nest."""
        parts = [self._range(slot, shape), *self.facets(slot)]
        if "enum_range" in slot:
            parts.append(
                self._ranges.enumeration(slot["enum_range"].node("enum_range"), self.owner)
            )
        if "range_expression" in slot:
            slots = self._induction.of.get(self.range_of(shape), {})
            parts.append(self.of_class(slot["range_expression"].node("range_expression"), slots))
        if "subproperty_of" in slot and self.range_of(slot) not in self._induction.of:
            hierarchy = self._induction.slots
            top = hierarchy.find(
                slot["subproperty_of"], "subproperty_of", slot.text("subproperty_of")
            )
            parts.append(
                among([t for n in hierarchy.descendants(top) for t in self._ranges.slot_names(n)])
            )
        for key in _LOGIC:
            parts.append(
                _logic(key, [self.value(Slot.of(each), shape) for each in slot[key].nodes(key)])
            )
        return a.every(parts)

    def _range(self, slot: Slot, shape: Slot) -> a.Assertion:
        name, induction = self.range_of(slot), self._induction
        if not name:
            return a.ALWAYS
        if name not in induction.of:
            if (scalar := self._ranges.scalar(name)) is None:
                known = [
                    n
                    for section in ("classes", "types", "enums")
                    for n in self._closure.elements[section]
                ]
                node = slot.sources.get("range", self._closure.root)
                raise node.error(
                    "range", f"there is no class, type or enum {name}", suggestion(name, known)
                )
            return scalar
        if self._ranges.is_anything(name):
            return a.ALWAYS
        if self._is_inlined(shape, name):
            return self._instances(name)
        naming = induction.marked(name, "identifier")
        spelt = self._ranges.scalar(self.range_of(naming)) if naming else None
        return a.every([spelt or a.Typed(("string",)), a.Link(self._ranges.iri(name))])

    def _instances_of(self, name: str) -> a.Assertion:
        """An object of a class or of one below it, which is not abstract."""
        induction, iri = self._induction, self._ranges.iri
        below = induction.classes.descendants(name)
        abstract = [
            each for each in below if induction.classes.elements[each].node.flag("abstract")
        ]
        abstract = abstract if len(abstract) < len(below) else []
        if designator := induction.marked(name, "designates_type"):
            texts = [text for each in abstract for text in self._ranges.designations(each)]
            concrete = [a.Member(designator.key, a.Fails(among(texts)))] * bool(texts)
            return a.every([a.Instance(iri(name)), *concrete])
        return a.some(a.Instance(iri(each)) for each in below if each not in abstract)

    def facets(self, slot: Slot) -> Iterator[a.Assertion]:
        """What slots and types both may say of a scalar."""
        if "pattern" in slot or "structured_pattern" in slot:
            key = (
                "structured_pattern"
                if "syntax" in slot["structured_pattern"].node("structured_pattern")
                else "pattern"
            )
            regex = slot.text(key) if key == "pattern" else self._structured(slot[key].node(key))
            if (search := self._assembly.pattern(regex, self.owner)) is None:
                raise slot[key].error(key, f"{regex!r:.80} is not a regular expression")
            yield search
        limits: dict[str, a.LimitName] = {"minimum_value": "minimum", "maximum_value": "maximum"}
        for key in (each for each in limits if each in slot):
            if is_number(number := slot[key].values[key]):
                yield a.Limit(limits[key], text_of(number))
            else:
                yield self.decline(slot[key], key, "Only a bound that is a number is checked.")
        for key in (each for each in ("equals_string", "equals_string_in") if each in slot):
            yield among(
                [each if isinstance(each, str) else text_of(each) for each in slot[key].items(key)]
            )
        if "equals_number" in slot:
            if not is_number(number := slot["equals_number"].values["equals_number"]):
                raise slot["equals_number"].error("equals_number", "expected a number")
            yield a.Among((text_of(number),))
        if "equals_expression" in slot:
            yield self._constant(slot["equals_expression"], "equals_expression")

    def _structured(self, node: Node) -> str:
        syntax, settings = node.text("syntax", None), self._closure.settings

        def filled(found: re.Match[str]) -> str:
            return settings.get(found[1], found[0])

        # Authors leave `interpolated` out, and never mean the name of a setting as text.
        literal = node.flag("interpolated") is False
        regex = syntax if literal else re.sub(r"(?<!\\[pP])\{([A-Za-z_][\w. -]*)\}", filled, syntax)
        return regex if node.flag("partial_match") else f"^(?:{regex})$"

    def _constant(self, node: Node, key: str) -> a.Assertion:
        value: Json = node.values[key]
        try:
            value = ast.literal_eval(value) if isinstance(value, str) else value
        except (ValueError, TypeError, SyntaxError, RecursionError, MemoryError):
            value = None
        if isinstance(value, str | int) or (isinstance(value, float) and abs(value) < float("inf")):
            return a.Among((text_of(value),))
        return self.decline(node, key, "Only an expression that is a constant is checked.")

    def of_class(
        self, node: Node, slots: Mapping[str, Slot], *, present: bool = False
    ) -> a.Assertion:
        """A class expression. With `present`, a condition on a slot also asks for a value."""
        parts: list[a.Assertion] = []
        for name, condition in named(node, "slot_conditions"):
            declared, slot = self._slot(slots, node, "slot_conditions", name), Slot.of(condition)
            key, presence = declared.key, self._presence(slot)
            value = self._whole(slot, declared)
            if presence is False:
                parts.append(a.Member(key, NULL))
            elif presence or (present and "required" not in slot and "value_presence" not in slot):
                listed = any(isinstance(part, a.Among | a.Typed) for part in a.conjuncts(value))
                parts += [
                    a.Has(key),
                    a.Member(key, value if listed else a.every([a.Fails(NULL), value])),
                ]
            else:
                parts.append(a.Member(key, nullable(value)))
        for key in _LOGIC:
            needs = present or key == "none_of"
            parts.append(
                _logic(key, [self._anonymous(each, slots, needs) for each in node.nodes(key)])
            )
        return a.every(parts)

    def _anonymous(self, node: Node, slots: Mapping[str, Slot], present: bool) -> a.Assertion:
        said = self.of_class(node, slots, present=present)
        if "is_a" not in node:
            return said
        name = self._induction.classes.find(node, "is_a", node.text("is_a"))
        if slots:
            why = "A class with slots of its own cannot be told to be another by its keys."
            return a.every([said, self.decline(node, "is_a", why)])
        return a.every([said, self._instances(name)])

    def rule(self, node: Node, slots: Mapping[str, Slot]) -> Iterator[a.Assertion]:
        closed = not node.flag("open_world")
        before = self._anonymous(node.node("preconditions"), slots, True)
        after = self._anonymous(node.node("postconditions"), slots, closed)
        yield a.When(before, after, self._anonymous(node.node("elseconditions"), slots, closed))
        if node.flag("bidirectional"):
            yield a.When(
                self._anonymous(node.node("postconditions"), slots, True), before, a.ALWAYS
            )
