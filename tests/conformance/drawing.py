"""Draws ontologies and data, in the terms of the naive evaluator."""

from random import Random

from .evaluator import ATTRIBUTES, CLASSES, INTEGERS, LINKS, STRINGS, Literal, World, individuals

KNOWN = ("k1", "k2", "D")  # The last is a pun.
NODES = ("x", "y", "_:b", "z", "_:c")
BOUNDS = ("minInclusive", "minExclusive", "maxInclusive", "maxExclusive")
LENGTHS = ("length", "minLength", "maxLength")


def literals(datatype, *texts):
    return [Literal(text, datatype) for text in texts]


SMALL = literals("integer", "1", "2", "3")
WHOLE = literals("integer", "-1", "0", "1", "2", "300", "9007199254740993")
DECIMALS = literals("decimal", "2.5", "-0.25", "0.1000000000000000000001")
TEXTS = literals("string", "", "a", "ab", "a b", " a", "1", "é😀", "a\n")
TAGGED = [Literal("a", language="en"), Literal("a", language="de"), Literal("b", language="en-GB")]
DOUBLES = literals("double", "1.5", "-2.5E0", "0.1", "1.0E30", "INF", "NaN", "0", "-0", "15E-1")
MOMENTS = literals("dateTime", "2020-01-01T12:00:00Z", "2021-06-01T00:00:00.5+02:00")
DATES = literals("date", "2019-12-31", "2020-02-29", "2021-01-01")
YEARS = literals("gYear", "1999", "2024")
BYTES = literals("hexBinary", "0A", "0AFF")

# Datatypes that are worth mixing, their literals, and each facet that they take with its limits.
FAMILIES = [
    (
        ["integer", "decimal", *INTEGERS],
        [*WHOLE, *DECIMALS, Literal("01", "integer"), Literal("2.0", "decimal")]
        + literals("int", "2", "7"),
        dict.fromkeys(BOUNDS, SMALL),
    ),
    (
        ["decimal"],
        WHOLE + DECIMALS,
        {**dict.fromkeys(BOUNDS, SMALL + DECIMALS), "totalDigits": SMALL, "fractionDigits": SMALL},
    ),
    (
        ["string", "string", *STRINGS],
        TEXTS + TAGGED[:1] + literals("token", "a", "tok"),
        {**dict.fromkeys(LENGTHS, SMALL), "pattern": literals("string", "a", "[a-z]+", "a|1")},
    ),
    (["PlainLiteral"], TAGGED + TEXTS[1:3], {"langRange": literals("string", "en", "de")}),
    (["langString", "string"], TAGGED + TEXTS[1:3], {}),
    (["double"], DOUBLES, dict.fromkeys(BOUNDS, DOUBLES[:3])),
    (["float", "double"], DOUBLES[:2] + literals("float", "0.5", "3.25"), {}),
    (["boolean"], literals("boolean", "true", "false", "1"), {}),
    (
        ["dateTime", "dateTimeStamp"],
        MOMENTS + literals("dateTime", "2020-01-01T13:00:00+01:00", "2022-01-01T00:00:00Z"),
        dict.fromkeys(BOUNDS, MOMENTS),
    ),
    (["date"], DATES, dict.fromkeys(BOUNDS, DATES)),
    (["gYear"], YEARS, dict.fromkeys(BOUNDS, YEARS)),
    (
        ["duration", "dayTimeDuration", "yearMonthDuration"],
        literals("duration", "P1Y2M", "P14M", "PT48H", "P1M1D")
        + literals("dayTimeDuration", "P2D"),
        {},
    ),
    (["hexBinary"], BYTES, dict.fromkeys(LENGTHS, SMALL)),
    (
        ["anyURI", "time", "gMonthDay", "base64Binary", "gYearMonth", "gDay", "gMonth"],
        [
            *(Literal("https://example.org/u", "anyURI"), Literal("12:30:00", "time")),
            *(Literal("--02-29", "gMonthDay"), Literal("YQ==", "base64Binary")),
            *(Literal("2020-02", "gYearMonth"), Literal("---05", "gDay")),
            Literal("--11", "gMonth"),
        ],
        {},
    ),
]


class Drawing:
    """One ontology, and graphs for it. Few terms are in play, so that the axioms interact."""

    def __init__(self, seed):
        self.random = random = Random(seed)
        self.classes = CLASSES[: random.randint(2, 4)]
        self.links = LINKS[: random.randint(1, 3)]
        self.attributes = ATTRIBUTES[: random.randint(1, 2)]
        self.families = random.choices(FAMILIES, [4, 2, 4] + [1] * 11, k=random.choice((1, 1, 2)))
        pool = [each for _, values, _ in self.families for each in values]
        self.literals = random.sample(pool, min(len(pool), 6))
        self.attribute_share = random.choice((0.1, 0.4, 0.9))
        self.datatypes = []
        self.axioms = []
        if self.chance(0.15):
            self.axioms.append(("DatatypeDefinition", "Named", self.data_range(1, plain=False)))
            self.datatypes = ["Named"]
        for _ in range(random.randint(2, 7)):
            axiom = self.axiom()
            ends = axiom[0] in ("Domain", "Range")
            if ends and any(each[:2] == axiom[:2] for each in self.axioms):
                continue  # Only of named classes can the evaluator tell whether a union is meant.
            self.axioms.append(axiom)
            if ends and axiom[2] in CLASSES and self.chance(0.3):
                self.axioms.append((*axiom[:2], self.pick(self.classes)))

    def chance(self, share):
        return self.random.random() < share

    def pick(self, options):
        return self.random.choice(options)

    def some_of(self, options):
        return self.random.sample(options, min(len(options), self.pick((2, 2, 3))))

    def path(self):
        return "^" * self.chance(0.2) + self.pick(self.links)

    def properties(self):
        return self.attributes if self.chance(self.attribute_share) else self.links

    def data_range(self, depth, plain=True):
        names, _, facets = self.pick(self.families)
        kinds = ["name"] * 3 * plain + ["facets"] * 3 * bool(facets) + ["oneOf"]
        match kind := self.pick(kinds + ["and", "or", "not"] * (depth > 0)):
            case "name":
                return self.pick(self.datatypes if self.datatypes and self.chance(0.6) else names)
            case "facets":
                chosen = self.random.sample(list(facets), min(len(facets), self.pick((1, 1, 2))))
                base = self.pick(names[:2])
                return ("facets", base, *((facet, self.pick(facets[facet])) for facet in chosen))
            case "oneOf":
                return ("oneOf", *self.some_of(self.literals))
            case "not":
                return ("not", self.data_range(depth - 1))
        return (kind, self.data_range(depth - 1), self.data_range(depth - 1))

    def restriction(self, depth):
        kind = self.pick(("some", "some", "only", "only", "value", "self", "min", "max", "exactly"))
        if kind == "self":
            return (kind, self.path())
        if self.chance(self.attribute_share):
            path, top, values = self.pick(self.attributes), "Literal", self.literals
            filler = self.data_range(depth)
        else:
            path, top, values, filler = self.path(), "Thing", KNOWN, self.expression(depth - 1)
        if kind == "value":
            return (kind, path, self.pick(values))
        if kind in ("some", "only"):
            return (kind, path, top if self.chance(0.1) else filler)
        return (kind, path, top if self.chance(0.5) else filler, self.pick((0, 1, 1, 1, 2)))

    def expression(self, depth):
        if depth <= 0 or self.chance(0.2):
            return self.pick(("Thing", "Nothing") if self.chance(0.04) else self.classes)
        match kind := self.pick(("and", "or", "not", "oneOf", *["restriction"] * 5)):
            case "restriction":
                return self.restriction(depth)
            case "oneOf":
                return (kind, *self.some_of(KNOWN))
            case "not":
                part = self.expression(depth - 1)
                return part[1] if part[0] == "not" else (kind, part)
        one, other = self.expression(depth - 1), self.expression(depth - 1)
        return one if one == other else (kind, one, other)

    def axiom(self):
        name, depth = self.pick(self.classes), self.pick((1, 1, 2, 2, 3))
        family = self.properties()
        one, other, link = self.pick(family), self.pick(family), self.pick(self.links)
        several = [self.some_of(family)] * (len(family) > 1)
        filler = self.data_range if family is self.attributes else self.expression
        traits = ("Symmetric", "Asymmetric", "Transitive", "Reflexive", "Irreflexive")
        weighted = [
            (10, ("SubClassOf", name, self.expression(depth))),
            (2, ("SubClassOf", *self.some_of(self.classes)[:2])),
            (2, ("SubClassOf", self.expression(depth), self.expression(depth - 1))),
            (3, ("EquivalentClasses", name, self.expression(depth))),
            (1, ("DisjointClasses", *self.some_of(self.classes))),
            (0.5, ("DisjointClasses", name, self.restriction(1))),
            (len(self.classes) > 2, ("DisjointUnion", *self.random.sample(CLASSES[:3], 3))),
            (3, ("Domain", one, self.expression(depth - 1))),
            (5, ("Range", one, filler(depth - 1))),
            (2, ("Functional", one)),
            (1, ("InverseFunctional", link)),
            (4, (self.pick(traits), link)),
            (2 * (one != other), ("SubPropertyOf", one, other)),
            (0.5, ("SubPropertyOf", link, f"^{self.pick(self.links)}")),
            (one != other, ("EquivalentProperties", one, other)),
            (1.5, ("InverseProperties", link, self.pick(self.links))),
            (1, ("Chain", link, self.path(), self.path())),
            *((1.5, ("DisjointProperties", *each)) for each in several),
            (1.5, ("HasKey", name, *dict.fromkeys((one, self.pick(self.properties()))))),
            (2, ("Fact", *self.fact(KNOWN))),
            (0.3, ("Fact", "k1", "sameAs", "k2")),
            (0.5, ("DifferentIndividuals", *self.some_of(KNOWN))),
            (1, ("NegativeFact", self.pick(KNOWN), one, self.value(one, KNOWN))),
            (0.3, ("Deprecated", self.pick((name, one)))),
        ]
        weights, axioms = zip(*weighted, strict=True)
        return self.random.choices(axioms, weights)[0]

    def value(self, path, nodes):
        return self.pick(self.literals if path in ATTRIBUTES else nodes)

    def fact(self, nodes):
        if self.chance(0.4):
            return self.pick(nodes), "a", self.pick(self.classes)
        path = self.pick(self.properties())
        return self.pick(nodes), path, self.value(path, nodes)

    def graphs(self, steps):
        """Graphs on a walk that keeps each valid step, so that the invalid ones are near misses.

        Each comes with its faults, short of those that the ontology has by itself.
        """
        own = World(self.axioms, ()).faults()
        named = sorted(individuals(tuple(self.axioms)))
        kept = frozenset()
        for _ in range(steps):
            nodes = [*NODES[: self.pick((1, 2, 2, 3, 4, 5))], *named]
            facts = kept | {self.fact(nodes) for _ in range(self.pick((1, 1, 2, 3, 5)))}
            if len(nodes) > 1 and self.chance(0.04):
                one, other = self.random.sample(nodes, 2)
                facts |= {(one, self.pick(("sameAs", "sameAs", "differentFrom")), other)}
            if self.chance(0.02):
                facts |= {(self.pick(nodes), self.pick(self.attributes), Literal("300", "byte"))}
            if kept and self.chance(0.2):
                facts -= {self.pick(sorted(kept))}
            world = World(self.axioms, facts)
            faults = world.faults()
            if own and {term for fact in facts for term in fact} & {*KNOWN}:
                continue  # It may state one of the ontology's own faults again.
            if facts and facts != kept:
                yield facts, faults - own
            if faults <= own:
                kept = facts if len(facts) < 12 else frozenset()
