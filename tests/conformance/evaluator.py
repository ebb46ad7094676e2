"""A naive reading of OWL axioms as constraints on a closed world. It imports nothing of ontoc.

Axioms and expressions are tuples, named as in the OWL 2 functional syntax. A class, a property,
a datatype and an individual are each a name, and `^p` is the inverse of `p`. A fact is a triple,
with `a` for a type.
"""

import re
from datetime import datetime
from fractions import Fraction
from itertools import combinations, product
from typing import NamedTuple

CLASSES = ("A", "B", "C", "D")
LINKS = ("p", "q", "r")
ATTRIBUTES = ("d", "e")


class Literal(NamedTuple):
    text: str
    datatype: str = "string"
    language: str = ""


INFINITY = float("inf")
INTEGERS = {
    "integer": (-INFINITY, INFINITY),
    "positiveInteger": (1, INFINITY),
    "nonNegativeInteger": (0, INFINITY),
    "negativeInteger": (-INFINITY, -1),
    "nonPositiveInteger": (-INFINITY, 0),
    **{
        name: bounds
        for word, bits in (("byte", 8), ("short", 16), ("int", 32), ("long", 64))
        for name, bounds in (
            (word, (-(2 ** (bits - 1)), 2 ** (bits - 1) - 1)),
            (f"unsigned{word.title()}", (0, 2**bits - 1)),
        )
    },
}
STRINGS = {
    "string": r"(?s:.*)",
    "normalizedString": r"[^\t\n\r]*",
    "token": r"(\S+( \S+)*)?",
    "language": r"[a-zA-Z]{1,8}(-[a-zA-Z0-9]{1,8})*",
    "NMTOKEN": r"[\w.:-]+",
    "Name": r"([^\W\d]|:)[\w.:-]*",
    "NCName": r"[^\W\d][\w.-]*",
}
NARROWER = {
    "dateTimeStamp": ("dateTime", lambda content: content.tzinfo is not None),
    "dayTimeDuration": ("duration", lambda content: not content[0]),
    "yearMonthDuration": ("duration", lambda content: not content[1]),
}


class Value(NamedTuple):
    """What a literal means. Two are equal only within one value space."""

    space: str
    content: object
    language: str = ""


def value_of(term):
    if not isinstance(term, Literal):
        return term
    text, datatype, language = term
    if language:
        return Value("langString", text, language.lower())
    if datatype in INTEGERS or datatype == "decimal":
        value = Value("decimal", Fraction(text))
        return value if in_datatype(value, datatype) else Value("ill-formed", term)
    if datatype in STRINGS:
        return Value("string", text)
    space = NARROWER.get(datatype, [datatype])[0]
    parse = {
        # As text, NaN is itself and 0 is not -0, as OWL has it.
        **dict.fromkeys(("double", "float"), lambda text: repr(float(text))),
        "duration": months_and_hours,
        "boolean": lambda text: text in ("true", "1"),
        "dateTime": datetime.fromisoformat,
        "hexBinary": bytes.fromhex,
    }
    return Value(space, parse.get(space, str)(text))


def months_and_hours(duration):
    counts = re.fullmatch(r"P(?:(\d+)Y)?(?:(\d+)M)?(?:(\d+)D)?(?:T(\d+)H)?", duration).groups("0")
    years, months, days, hours = map(int, counts)
    return 12 * years + months, 24 * days + hours


def in_datatype(value, name):
    if name in INTEGERS:
        low, high = INTEGERS[name]
        return value.space == "decimal" and value.content % 1 == 0 and low <= value.content <= high
    if name in STRINGS:
        return value.space == "string" and bool(re.fullmatch(STRINGS[name], value.content))
    if name in NARROWER:
        space, holds = NARROWER[name]
        return value.space == space and holds(value.content)
    if name == "PlainLiteral":
        return value.space in ("string", "langString")
    return name in ("Literal", value.space)


def meets(value, facet, limit):
    content, limit = value.content, value_of(limit).content
    if value.space == "double":
        content, limit = float(content), float(limit)
    match facet:
        case "minInclusive":
            return content >= limit
        case "minExclusive":
            return content > limit
        case "maxInclusive":
            return content <= limit
        case "maxExclusive":
            return content < limit
        case "length":
            return len(content) == limit
        case "minLength":
            return len(content) >= limit
        case "maxLength":
            return len(content) <= limit
        case "pattern":
            return bool(re.fullmatch(limit, content))
        case "langRange":
            return f"{value.language}-".startswith(f"{limit}-")
        case "fractionDigits":
            return content * 10**limit % 1 == 0
        case "totalDigits":
            shifted = (content * 10**places for places in range(int(limit) + 1))
            return any(digits % 1 == 0 and abs(digits) < 10**limit for digits in shifted)
    raise ValueError(facet)


def is_monotone(expression):
    """Whether more facts can only add to its instances: it has no `not`, `only` or `max`."""
    match expression:
        case ("not" | "only" | "max" | "exactly", *_):
            return False
        case ("and" | "or", *parts):
            return all(map(is_monotone, parts))
        case ("some", path, filler) | ("min", path, filler, _):
            return path in ATTRIBUTES or is_monotone(filler)
    return True


def operands(operator, expression):
    if isinstance(expression, tuple) and expression[0] == operator:
        return [each for part in expression[1:] for each in operands(operator, part)]
    return [expression]


def named_part(expression):
    """An expression with all but its named classes read as any entity."""
    match expression:
        case ("and" | "or" as operator, *parts):
            return (operator, *map(named_part, parts))
    return expression if isinstance(expression, str) else "Thing"


def individuals(expression):
    """The individuals that an axiom or an expression names."""
    match expression:
        case ("oneOf" | "DifferentIndividuals", *terms) | ("value", _, *terms):
            return {term for term in terms if isinstance(term, str)}
        case ("Fact" | "NegativeFact", subject, path, value):
            return {subject} | individuals(("oneOf", subject if path == "a" else value))
        case tuple(parts):
            return set().union(*map(individuals, parts))
    return set()


def inclusions(axiom):
    """The axiom as pairs of a subclass and a superclass."""
    match axiom:
        case ("SubClassOf", sub, sup):
            return list(product(operands("or", sub), operands("and", sup)))
        case ("EquivalentClasses", one, other):
            both = inclusions(("SubClassOf", one, other)) + inclusions(("SubClassOf", other, one))
            return [(sub, sup) for sub, sup in both if is_monotone(sub)]
        case ("DisjointUnion", whole, *parts):
            disjoint = inclusions(("DisjointClasses", *parts))
            return [(whole, ("or", *parts)), *((part, whole) for part in parts), *disjoint]
        case ("DisjointClasses", *parts):
            return [(one, ("not", other)) for one, other in combinations(parts, 2)]
    return []


def as_meant(axiom, axioms):
    """Several domains, or ranges, mean their union if no named class lies under them all."""
    names = {each[2] for each in axioms if each[:2] == axiom[:2] and each[0] in ("Domain", "Range")}
    if len(names) < 2:
        return axiom
    pairs = (pair for each in axioms for pair in inclusions(each))
    told = [("SubClassOf", sub, sup) for sub, sup in pairs if {sub, sup} <= {*CLASSES}]
    if any(World(told, [("x", "a", name)]).holds(("and", *names), "x") for name in CLASSES):
        return axiom
    return (*axiom[:2], ("or", *sorted(names)))


class World:
    """Some facts, with all that the axioms infer from them."""

    def __init__(self, axioms, facts):
        self.axioms = [as_meant(axiom, axioms) for axiom in axioms]
        self.definitions = {a[1]: a[2] for a in axioms if a[0] == "DatatypeDefinition"}
        self.stated = {*facts, *(axiom[1:] for axiom in axioms if axiom[0] == "Fact")}
        self.merged = {}
        for one, _, other in (fact for fact in self.stated if fact[1] == "sameAs"):
            group = self.merged.get(one, {one}) | self.merged.get(other, {other})
            self.merged.update(dict.fromkeys(group, group))
        self.facts = {
            (self.node(s), p, o if p == "a" else self.node(o))
            for s, p, o in self.stated
            if p != "sameAs"
        }
        users = {s for s, p, _ in self.stated if p not in ("sameAs", "differentFrom")}
        self.entities = set(map(self.node, users | individuals(tuple(axioms))))
        self.nodes = self.entities | {s for s, _, _ in self.facts}
        self.nodes |= {o for _, p, o in self.facts if p != "a" and isinstance(o, str)}
        while inferred := set(self.consequences()) - self.facts:
            self.facts |= inferred

    def node(self, term):
        return min(self.merged[term]) if term in self.merged else value_of(term)

    def pairs(self, path):
        if path.startswith("^"):
            return {(o, s) for s, o in self.pairs(path[1:])}
        return {(s, o) for s, p, o in self.facts if p == path}

    def values(self, node, path):
        return {o for s, o in self.pairs(path) if s == node}

    def holds(self, expression, node):
        def count(path, filler):
            return sum(self.holds(filler, value) for value in self.values(node, path))

        match expression:
            case "Thing":
                return isinstance(node, str)
            case str(name) if name in self.definitions:
                return self.holds(self.definitions[name], node)
            case str(name) if isinstance(node, Value):
                return in_datatype(node, name)
            case str(name):
                return (node, "a", name) in self.facts
            case ("and", *parts):
                return all(self.holds(part, node) for part in parts)
            case ("or", *parts):
                return any(self.holds(part, node) for part in parts)
            case ("not", part):
                return not self.holds(part, node)
            case ("oneOf", *members):
                return node in map(self.node, members)
            case ("facets", datatype, *facets):
                return self.holds(datatype, node) and all(meets(node, *each) for each in facets)
            case ("some", path, filler):
                return count(path, filler) > 0
            case ("only", path, filler):
                return count(path, ("not", filler)) == 0
            case ("value", path, value):
                return self.node(value) in self.values(node, path)
            case ("self", path):
                return node in self.values(node, path)
            case ("min", path, filler, number):
                return count(path, filler) >= number
            case ("max", path, filler, number):
                return count(path, filler) <= number
            case ("exactly", path, filler, number):
                return count(path, filler) == number
        raise ValueError(expression)

    def consequences(self):
        def edges(path, pairs):
            return [(o, path[1:], s) if path[0] == "^" else (s, path, o) for s, o in pairs]

        def chained(first, *rest):
            pairs = self.pairs(first)
            for path in rest:
                pairs = {(s, o) for s, middle in pairs for o in self.values(middle, path)}
            return pairs

        for axiom in self.axioms:
            match axiom:
                case ("SubPropertyOf", sub, sup):
                    yield from edges(sup, self.pairs(sub))
                case ("EquivalentProperties", one, other):
                    yield from edges(one, self.pairs(other)) + edges(other, self.pairs(one))
                case ("InverseProperties", one, other):
                    yield from edges(one, self.pairs(f"^{other}"))
                    yield from edges(other, self.pairs(f"^{one}"))
                case ("Symmetric", path):
                    yield from edges(path, self.pairs(f"^{path}"))
                case ("Transitive", path):
                    yield from edges(path, chained(path, path))
                case ("Chain", path, *steps):
                    yield from edges(path, chained(*steps))
                case ("Reflexive", path):
                    within = named_part(("and", *self.ends(path)))
                    yield from ((n, path, n) for n in self.nodes if self.holds(within, n))
            for (sub, sup), node in product(inclusions(axiom), self.nodes):
                named = isinstance(sup, str) and sup not in ("Thing", "Nothing")
                if named and is_monotone(sub) and self.applies(sub, node):
                    yield node, "a", sup

    def ends(self, path):
        """The domains and ranges of a property, and of each that its statements count for."""
        kinds = ("SubPropertyOf", "EquivalentProperties", "InverseProperties")
        links = [axiom for axiom in self.axioms if axiom[0] in kinds]
        above = {p for _, p, _ in World(links, [("x", path, "y")]).facts}
        return [a[2] for a in self.axioms if a[0] in ("Domain", "Range") and a[1] in above]

    def applies(self, subclass, node):
        """What would hold of any node at all is asked only of entities."""
        if not self.holds(subclass, node):
            return False
        return node in self.entities or not self.holds(subclass, "a node with no facts")

    def faults(self):
        """Each axiom that does not hold, with each node at which it fails."""
        found = {(axiom, node) for axiom in self.axioms for node in self.failing(axiom)}
        values = ((s, o) for s, _, o in self.facts if isinstance(o, Value))
        found |= {("ill-formed", s) for s, o in values if o.space == "ill-formed"}
        return found | {("differentFrom", s) for s, o in self.pairs("differentFrom") if s == o}

    def failing(self, axiom):
        match axiom:
            case ("Domain", path, expression):
                return [s for s, _ in self.pairs(path) if not self.holds(expression, s)]
            case ("Range", path, expression):
                return [s for s, o in self.pairs(path) if not self.holds(expression, o)]
            case ("Functional", path):
                return [node for node in self.nodes if len(self.values(node, path)) > 1]
            case ("InverseFunctional", path):
                return [o for _, o in self.pairs(path) if len(self.values(o, f"^{path}")) > 1]
            case ("Irreflexive", path):
                return [s for s, o in self.pairs(path) if s == o]
            case ("Asymmetric", path):
                return [s for s, _ in self.pairs(path) & self.pairs(f"^{path}")]
            case ("DisjointProperties", *paths):
                shared = (self.pairs(p) & self.pairs(q) for p, q in combinations(paths, 2))
                return [s for pairs in shared for s, _ in pairs]
            case ("NegativeFact", subject, path, value):
                return [subject] * self.holds(("value", path, value), self.node(subject))
            case ("DifferentIndividuals", *names):
                return [a for a, b in combinations(names, 2) if self.node(a) == self.node(b)]
            case ("HasKey", expression, *paths):
                members = [node for node in self.nodes if self.applies(expression, node)]
                return [
                    pair
                    for pair in combinations(sorted(members), 2)
                    if all(self.values(pair[0], p) & self.values(pair[1], p) for p in paths)
                ]
        return [
            node
            for (sub, sup), node in product(inclusions(axiom), self.nodes)
            if self.applies(sub, node) and not self.holds(sup, node)
        ]
