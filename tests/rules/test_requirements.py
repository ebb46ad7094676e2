"""Requirements in each output, in a store's writes, and on their way through LinkML."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ontoc.build import compile_package
from ontoc.config import Options, configured
from tests.rules.shop import SHOP, requiring
from tests.support import EX, ROOT, build_package, local, ontoc_command, tree

RULES = r'''
Order:
  within_credit:
    text: An order stays within its customer's credit.
    source: Terms, 7
    require: sum(x.price * x.quantity for x in self.line) <= self.customer.credit
  heavy:
    text: A heavy order is likely a slip.
    require: self.weight < 100
    severity: warning
  dearest:
    text: The two dearest lines.
    select: self.line
    order_by: [it.price, it.position]
    descending: true
    keep: 2
Customer:
  few_orders:
    text: Only firms have more than one order.
    when: not isinstance(self, Firm)
    require: len(inverse(self).customer) <= 1
Level:
  judgment:
    text: Say """ or \ or {self.rank}.
'''


@pytest.fixture(scope="module")
def shop(with_rules):
    return with_rules(SHOP, RULES)


@pytest.fixture
def graph(shop):
    with shop.Graph() as graph:
        graph.add({"id": "ex:c", "type": "Customer", "credit": 10})
        graph.add({"id": "ex:l", "type": "Line", "price": 5, "quantity": 2})
        graph.add({"id": "ex:o", "type": "Rush", "customer": "ex:c", "line": ["ex:l"]})
        yield graph


@pytest.mark.parametrize(
    ("write", "entity"),
    [
        ({"id": "ex:c", "type": "Customer", "credit": 9.99}, "o"),
        ({"id": "ex:l", "type": "Line", "price": 5, "quantity": 3}, "o"),
        ({"id": "ex:second", "type": "Order", "customer": "ex:c"}, "c"),
    ],
)
def test_a_write_to_a_neighbour_is_refused(shop, graph, write, entity):
    before = graph.export()
    with pytest.raises(shop.Refused) as refused:
        (graph.update if write["id"] in graph else graph.add)(write)
    assert [(v.code, local(v.entity)) for v in refused.value.violations] == [("rule", entity)]
    assert graph.export() == before


def test_a_missing_fact_refuses_nothing_until_it_is_given(shop, graph):
    graph.update({"id": "ex:c", "type": "Customer"})
    graph.update({"id": "ex:l", "type": "Line", "price": 500, "quantity": 2})
    with pytest.raises(shop.Refused, match="within its customer's credit"):
        graph.update({"id": "ex:c", "type": "Customer", "credit": 10})


_ORDERS, _LINES, _CUSTOMERS = (st.sampled_from([f"ex:{c}1", f"ex:{c}2"]) for c in "olc")
_SMALL = st.none() | st.integers(0, 3)
_WRITES = st.one_of(
    st.fixed_dictionaries(
        {"id": _CUSTOMERS, "type": st.sampled_from(["Firm", "Customer"]), "credit": _SMALL}
    ),
    st.fixed_dictionaries(
        {"id": _LINES, "type": st.just("Line"), "price": _SMALL, "quantity": _SMALL}
    ),
    st.fixed_dictionaries(
        {
            "id": _ORDERS,
            "type": st.just("Order"),
            "customer": _CUSTOMERS,
            "line": st.lists(_LINES, unique=True),
        }
    ),
)


@settings(max_examples=25)
@given(st.lists(_WRITES, min_size=8, max_size=14))
def test_a_write_is_refused_just_when_validate_would_refuse_its_result(shop, writes):
    state = {
        f"ex:{kind[0].lower()}{n}": {"id": f"ex:{kind[0].lower()}{n}", "type": kind}
        for kind in ("Order", "Line", "Customer")
        for n in (1, 2)
    }
    with shop.Graph() as graph:
        for document in state.values():
            graph.add(document)
        for write in writes:
            after = state | {write["id"]: write}
            if shop.errors(list(after.values())):
                with pytest.raises(shop.Refused):
                    graph.update(write)
            else:
                graph.update(write)
                state = after


def test_a_rule_that_starts_from_an_individual_still_sees_every_write(with_rules):
    shop = with_rules(SHOP, requiring(["len(inverse(gold).level) < 2", "self.a < gold.rank"]))
    assert shop.errors(":o a :Order ; :a 3 .") == [("rule", "o", "a")]
    with shop.Graph() as graph:
        graph.add({"id": "ex:o", "type": "Order"})
        graph.add({"id": "ex:c", "type": "Customer", "level": "ex:gold"})
        with pytest.raises(shop.Refused):
            graph.add({"id": "ex:d", "type": "Customer", "level": "ex:gold"})


def test_a_warning_refuses_nothing(shop):
    [found] = shop.violations({"id": "ex:o", "type": "Order", "weight": 100.5})
    assert (found["severity"], local(found["path"])) == ("warning", "weight")
    assert shop.model_accepts("Order", {"weight": 100.5})


def test_a_selection_keeps_the_best_n(shop):
    prices = {"a": 1, "b": 7, "c": 3, "d": 7}
    lines = [
        {"id": f"ex:{name}", "type": "Line", "price": price, "position": position}
        for position, (name, price) in enumerate(prices.items())
    ]
    outcome = shop.rules.order_dearest({"line": [each["id"] for each in lines]}, lines)
    assert outcome.selected == [EX + "d", EX + "b"]
    assert [each.id for each in outcome.excluded] == [EX + "a", EX + "c"]


def test_an_entity_alone_is_not_refused_for_what_it_cannot_show(shop):
    assert shop.rules.check_customer({"id": "ex:c"}) == []
    assert shop.rules.customer_few_orders({"id": "ex:c"}).outcome == "unknown"
    assert shop.rules.customer_few_orders({"id": "ex:c"}, []).outcome == "holds"


def test_prose_stays_text(shop):
    assert shop.rules.level_judgment("ex:gold").text == 'Say """ or \\ or {self.rank}.'


def test_the_ledger_lists_each_rule(shop):
    entries = {
        entry["axiom"].split()[1].rstrip(":"): entry
        for entry in shop.ledger["axioms"]
        if entry["axiom"].startswith("Rule ")
    }
    assert {name: entry["status"] for name, entry in entries.items()} == {
        "Order.within_credit": "enforced",
        "Order.heavy": "warning",
        "Order.dearest": "advisory",
        "Customer.few_orders": "enforced",
        "Level.judgment": "advisory",
    }
    assert "not executable" in entries["Level.judgment"]["reason"]
    assert entries["Order.within_credit"]["outputs"]["shacl"] == "full"


numberings = pytest.mark.parametrize(
    ("numbers", "fine"),
    [([1, 2, 3], True), ([2, 1], True), ([1, 3], False), ([1, 1, 3], False), ([2], False)],
)


@numberings
def test_steps_are_numbered_without_a_gap(mops, numbers, fine):
    steps = [
        {"id": f"mops:s{n}", "order": order, "action": "stir"} for n, order in enumerate(numbers)
    ]
    synthesis = {"id": "mops:s", "type": "Synthesis", "produces": "mops:mop-1", "hasStep": steps}
    assert mops.model_accepts("Synthesis", synthesis) == fine
    with mops.Graph() as graph:
        graph.load(ROOT / "schemas/mops/data/valid/mop-1.yaml")
        del synthesis["type"]
        content, refused = mops.Toolbox(graph).call("create_Synthesis", synthesis)
    assert refused != fine
    if refused:
        assert content["violations"][0]["hint"].startswith(
            f"number the steps from 1 to {len(steps)}"
        )


@pytest.mark.slow
@numberings
def test_the_shapes_number_steps_too(mops, numbers, fine):
    with mops.Graph() as graph:
        graph.load(ROOT / "schemas/mops/data/valid/mop-1.yaml")
        turtle = graph.export() + "mops:s a mops:Synthesis ; mops:produces mops:mop-1 ."
    for order in numbers:
        turtle += f'mops:s mops:hasStep [ a mops:Step ; mops:order {order} ; mops:action "stir" ] .'
    assert mops.shacl_conforms(turtle) == (not mops.errors(turtle)) == fine


def test_rules_travel_in_the_linkml(shop, tmp_path):
    (tmp_path / "alone.yaml").write_bytes((shop.folder / "schema.linkml.yaml").read_bytes())
    again = compile_package(configured([tmp_path / "alone.yaml"], Options(output=tmp_path / "o")))
    for name, content in tree(shop.folder).items():
        assert again.files[f"src/{shop.name}/{name}"] == content, name


def test_a_subset_keeps_its_rules_and_what_they_read(with_rules):
    small = with_rules(SHOP, RULES, only=("Customer",))
    data = ":c a :Customer . :o1 a :Order ; :customer :c . :o2 a :Order ; :customer :c ."
    assert small.errors(data) == [("rule", "c", "^customer")]
    smaller = with_rules(SHOP, RULES, only=("Line",))
    assert smaller.json("rules.json")["rules"] == []


def test_an_archive_carries_the_rules(tmp_path):
    assert ontoc_command("pack", ROOT / "schemas/traffic", "-o", tmp_path).exit_code == 0
    [archive] = tmp_path.glob("*.zip")
    package = build_package(tmp_path / "out", archive)
    assert package.errors(ROOT / "schemas/traffic/data/invalid/more-lanes-than-the-road.yaml")
    assert "choose_rescue" in (package.folder / "rules.yaml").read_text()


def test_a_rule_cannot_run_without_bound(with_rules):
    loops = (
        "all(x + y + z >= 0 for x in range(self.a) for y in range(self.a) for z in range(self.b))"
    )
    shop = with_rules(SHOP, requiring([loops]))
    assert shop.errors(":o a :Order ; :a 3 ; :b 3 .") == []
    [found] = shop.violations(f":o a :Order ; :a 3 ; :b {10**30} .")
    assert (found["code"], found["severity"]) == ("too-large", "error")
    assert "more than 2,000,000 values" in found["message"]
