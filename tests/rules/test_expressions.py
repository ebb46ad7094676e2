"""What expressions mean. The expected values are worked out by hand, or by Python's fractions."""

from decimal import Decimal
from fractions import Fraction

import pyoxigraph as ox
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ontoc.runtime.rules import arithmetic
from tests.rules.shop import SHOP, facts_of, requiring
from tests.support import EX, MYPY, PREFIXES

ORDER = """
:o a :Order ; :a 7 ; :b 0 ; :total 0.3 ; :weight 0.1e0 ; :paid true ; :code "AB-12" ; :note 5 ;
    :tag "red", "big" ; :state "open" ; :customer :c ; :line :l1, :l2, :l3 ;
    :placed "2024-01-31"^^xsd:date ; :due "2024-02-29Z"^^xsd:date ; :term "P1M"^^xsd:duration ;
    :packed "2024-02-01T10:00:00+02:00"^^xsd:dateTime ; :sent "2024-02-01T09:30:00Z"^^xsd:dateTime .
:l1 a :Line ; :position 2 ; :price 0.1 ; :quantity 1 .
:l2 a :Line ; :position 1 ; :price 0.1 ; :quantity 2 .
:l3 a :Line ; :position 3 ; :price 0.0 .
:c a :Firm ; :vat "DE1" ; :level :gold .
:other a :Rush ; :customer :c ; :total 1 .
"""
TRUE = [
    "0.1 + 0.2 == self.total",
    "self.weight * 3 == self.total",
    "1 / 3 * 3 == 1 and self.a / 3 > 2.33",
    "self.a / -2 < -3",
    f"{10**41}.1 + 0.1 != {10**41}.1",
    "self.a // 2 == 3 and -self.a % 4 == 1 and self.a ** 2 == 49 and 2 ** -1 == 0.5",
    "round(2.5) == 3 and round(-1.005, 2) == -1.01 and floor(-self.total) == -1",
    "abs(self.b - self.a) == 7 and ceil(self.total) == 1",
    "0 <= self.b < self.a <= 7",
    "max(self.a, self.total, 2) == 7",
    'self.code.lower().startswith("ab") and "-1" in self.code and len(self.code) == 5',
    r'matches(self.code, "^[A-Z]+-\d+$")',
    'self.code.split("-")[1] == "12" and self.code[:2] + "!" == "AB!"',
    '"red" in self.tag and "blue" not in self.tag',
    'set(self.tag) <= {"red", "big", "small"} and sorted(self.tag) == ["big", "red"]',
    'self.state in ["open"]',
    "number(self.note) == 5",
    "self.placed + self.term == self.due and self.placed < self.due",
    "(self.due - self.placed).days == 29 and self.due - timedelta(days=29) == self.placed",
    'self.placed >= date("2024-01-01") and self.placed.year == 2024',
    "self.due + years(1) == date(2025, 2, 28) and self.placed.weekday() == 2",
    "self.packed < self.sent",
    'self.sent - self.packed == minutes(90) and self.term < duration("P32D")',
    'min(self.sent, self.packed).hour == 10 and self.sent.time() > time("09:00:00Z")',
    "sum(x.price for x in self.line) == 0.2",
    "len(self.line) == 3 and len({x.price for x in self.line}) == 2",
    "mean(x.position for x in self.line) == 2",
    "max(x.position for x in self.line if x.price > 0) == 2",
    "min((x.price for x in self.line if x.price > 9), default=4) == 4",
    "sorted(s.position for s in self.line) == list(range(1, len(self.line) + 1))",
    "sorted(self.line, key=lambda l: l.position, reverse=True)[-1].quantity == 2",
    "all(a.price >= b.price for a, b in pairwise(sorted(self.line, key=lambda x: x.position)))",
    "all(n == p for n, p in enumerate(sorted(x.position for x in self.line), 1))",
    "all(x == y or x.position != y.position for x in self.line for y in self.line)",
    "any(x.quantity == 2 for x in self.line)",
    "all(x.quantity > 0 for x in self.line if x.price > 0)",
    "self.gift or self.paid",
    "self.gift is None and self.customer.level is not None",
    "(self.a if self.paid else self.customer.credit) == 7",
    "self.customer.level == gold and self.customer.level.rank > bronze.rank",
    'isinstance(self.customer, Firm) and self.customer.vat == "DE1"',
    "not isinstance(self, Rush)",
    "sum(o.total for o in inverse(self.customer).customer) == 1.3",
    "all(one(inverse(x).line) == self for x in self.line)",
    'self.line and self.id.endswith("/o")',
    "all(read > 0 for read in [self.a]) and any(A == 7 for A in {self.a, 1})",
]
FALSE = [
    "self.gift and not self.paid",
    "all(x.quantity == 1 for x in self.line)",
    "any(x.price > 1 for x in self.line)",
    "self.a / 8 >= 0.9",
    "sorted(x.position + 1 for x in self.line) == list(range(1, 4))",
    "not self.tag",
]
UNKNOWN = {
    "self.gift": "gift is missing",
    "not self.gift": "gift is missing",
    "self.gift and self.paid": "gift is missing",
    "self.customer.credit > 0": "credit of ex:c is missing",
    "all(x.quantity > 0 for x in self.line)": "quantity of ex:l3 is missing",
    "sum(x.quantity for x in self.line) < 0": "quantity of ex:l3 is missing",
    "self.a / self.b > 1": "division by zero",
    "self.a % self.b == 1": "division by zero",
    "max(x.price for x in self.line if x.price > 9) > 1": "no least or greatest",
    'sorted(self.tag)[2] == ""': "an index lies outside 2 values",
    'self.term > duration("P30D")': "depends on the month",
    'self.sent > datetime("2024-02-01T09:00:00")': "has a time zone",
    "self.due + years(9000) > self.due": "outside the years",
    'text(self.note) == "5" and date(self.note) > self.due': "note has a value that the rule",
    "((self.a + 0.1) ** 100) ** 100 > 1": "grows past",
}
NEGATED = [f"not ({each})" for each in (*TRUE, *FALSE, *UNKNOWN)]
ALL = [*TRUE, *FALSE, *UNKNOWN, *NEGATED]
FAILING = {ALL.index(each) for each in (*FALSE, *NEGATED[: len(TRUE)])}


@pytest.fixture(scope="module")
def shop(with_rules):
    return with_rules(SHOP, requiring(ALL))


@pytest.fixture(scope="module")
def outcomes(shop):
    facts = facts_of(shop, shop.write(ORDER))
    return {e: getattr(shop.rules, f"order_r{n}")("ex:o", facts) for n, e in enumerate(ALL)}


@pytest.mark.parametrize("expression", [*TRUE, *FALSE])
def test_an_expression_and_its_negation_have_their_truth(outcomes, expression):
    pair = outcomes[expression].outcome, outcomes[f"not ({expression})"].outcome
    assert pair == (("holds", "fails") if expression in TRUE else ("fails", "holds"))


@pytest.mark.parametrize("expression", UNKNOWN)
def test_what_cannot_be_told_is_unknown_with_its_cause(outcomes, expression):
    for outcome in (outcomes[expression], outcomes[f"not ({expression})"]):
        assert outcome.outcome == "unknown"
        assert UNKNOWN[expression] in outcome.causes[0]


def test_validate_reports_just_the_rules_that_fail(shop):
    found = [v for v in shop.violations(ORDER) if v["entity"] == EX + "o"]
    assert {v["source"] for v in found} == {f"the rule Order.r{n}" for n in FAILING}


def _queries(shop):
    """The query of each rule that has one, and whether the ledger calls it exact."""
    import rdflib
    from rdflib.namespace import SH

    shapes = rdflib.Graph().parse(shop.folder / "shapes.ttl")
    for entry in shop.ledger["axioms"]:
        if entry["axiom"].startswith("Rule "):
            number = int(entry["axiom"].partition(":")[0].removeprefix("Rule Order.r"))
            shape = rdflib.URIRef(f"urn:ontoc:{shop.ledger['name']}:shape:rule-{entry['id']}")
            query = shapes.value(shapes.value(shape, SH.sparql) or shape, SH.select)
            assert (query is None) == (entry["outputs"]["shacl"] == "none")
            if query is None:
                assert entry["limits"]["shacl"].startswith("SPARQL has no exact form for")
            else:
                yield number, str(query)


def test_the_queries_agree_with_the_checkers_in_oxigraph(shop):
    store = ox.Store()
    store.load(PREFIXES + ORDER, ox.RdfFormat.TURTLE)
    store.load(path=shop.folder / "shapes.ttl")
    queries = dict(_queries(shop))
    assert len(queries) > len(ALL) // 2
    too_long = {n for n in queries if "0000000000" in ALL[n]}  # Its decimals have 18 digits.
    for number in queries.keys() - too_long:
        query = queries[number].replace("WHERE {", "WHERE { VALUES $this { <" + EX + "o> }", 1)
        assert bool(list(store.query(query))) == (number in FAILING), ALL[number]


@pytest.mark.slow
def test_the_queries_agree_with_the_checkers_in_pyshacl(shop):
    import pyshacl
    import rdflib
    from rdflib.namespace import SH

    shapes = rdflib.Graph().parse(shop.folder / "shapes.ttl")
    data = rdflib.Graph().parse(data=PREFIXES + ORDER)
    _, report, _ = pyshacl.validate(data + shapes, shacl_graph=shapes, focus_nodes=[EX + "o"])
    found = {str(shape).rpartition("-")[2] for shape in report.objects(None, SH.sourceShape)}
    ids = {e["axiom"].partition(":")[0]: e["id"] for e in shop.ledger["axioms"]}
    wrong = [
        ALL[n]
        for n, _ in _queries(shop)
        if (ids[f"Rule Order.r{n}"] in found) != (n in FAILING) and "0000000000" not in ALL[n]
    ]
    assert wrong == []


@pytest.mark.slow
def test_the_generated_functions_pass_strict_type_checking_and_linting(shop):
    import subprocess
    import sys

    module = shop.folder / "rules/_rules_of_order.py"
    for command in (
        [*MYPY, "--follow-imports=silent", "--cache-dir=/dev/null"],
        ["ruff", "check", "--isolated", "--no-cache"],
    ):
        arguments = [sys.executable, "-m", *command, module]
        run = subprocess.run(
            arguments, capture_output=True, text=True, check=False, cwd=shop.folder.parent
        )
        assert run.returncode == 0, run.stdout


_numbers = st.one_of(
    st.integers(-(10**45), 10**45),
    st.decimals(allow_nan=False, allow_infinity=False, min_value=-(10**30), max_value=10**30),
    st.fractions(),
)


@given(_numbers, _numbers)
def test_arithmetic_never_rounds(left, right):
    one, other = Fraction(left), Fraction(right)
    assert arithmetic.add(left, right) == one + other
    assert arithmetic.subtract(left, right) == one - other
    assert arithmetic.multiply(left, right) == one * other
    if right != Decimal(0):
        assert arithmetic.divide(left, right) == one / other
        assert arithmetic.remainder(left, right) == one % other
