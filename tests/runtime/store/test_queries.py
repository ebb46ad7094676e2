"""Filters, walks, aggregates and SPARQL."""

import json
import socket
from datetime import date
from decimal import Decimal

import pytest

from tests.runtime.graphs import ACME
from tests.support import EX, ROOT

DATA = sorted((ROOT / "schemas/acme/data/valid").iterdir())


@pytest.fixture(scope="module")
def graph(acme, stores):
    with acme.Graph(stores.private()) as graph:
        graph.load(*DATA)
        yield graph


def ids(*names):
    return [ACME + name for name in names]


def test_filters_compare_by_value_and_see_subclasses_and_inverses(acme, graph):
    products, p = graph.query(acme.models.Product), acme.properties
    assert products.refs() == ids("lamp", "manual", "scarf")
    assert products.where(p.price, "=", Decimal("24.9")).refs() == ids("lamp")
    assert products.where(p.price, ">", 5).where(p.price, "<=", 39).refs() == ids("lamp", "scarf")
    assert products.where(p.tags, "!=", "wool").refs() == ids("lamp", "manual")
    assert products.where(p.name, "contains", "LAMP").first().sku == "LMP-0042"
    assert products.where(p.supplied_by, "=", ACME + "brightworks").refs() == ids("lamp", "manual")
    assert products.having(p.sku, False).refs() == ids("scarf")
    assert graph.query(acme.models.Order).where(p.placed_on, ">", date(2027, 1, 1)).count() == 1


def test_a_filter_that_could_match_nothing_is_refused(acme, graph):
    products, p = graph.query(acme.models.Product), acme.properties
    with pytest.raises(acme.InputError, match="the comparisons are = != <"):
        products.where(p.price, "==", 5)
    with pytest.raises(acme.Refused, match="'abc' is no xsd:decimal"):
        products.where(p.price, ">", "abc")
    assert products.where(p.price, ">", -1.5).count() == 3


def test_a_checker_takes_a_stored_graph_and_changes_nothing(acme, graph):
    check, lamp = acme.rules.check_product, graph.document("acme:lamp")
    assert check(lamp, graph) == []
    assert [v.code for v in check({**lamp, "id": "acme:twin"}, graph)] == ["key"]
    assert "class" in [v.code for v in check({**lamp, "suppliedBy": "acme:scarf"}, graph)]
    assert graph.document("acme:lamp") == lamp and "acme:twin" not in graph


def test_order_windows_and_aggregates(acme, graph):
    products, p = graph.query(acme.models.Product), acme.properties
    assert products.order_by(p.weight, descending=True).refs() == ids("lamp", "scarf", "manual")
    assert [each.name for each in products.order_by(p.price).limit(1, offset=1)] == ["Desk lamp"]
    assert (products.count(), graph.query(acme.Entity).count()) == (3, 6)
    assert (products.sum(p.price), products.mean(p.price)) == (Decimal("68.40"), Decimal("22.80"))
    assert (products.min(p.price), products.max(p.name)) == (Decimal("4.50"), "Wiring handbook")
    sums = {maker: each.sum(p.price) for maker, each in products.group_by(p.supplied_by).items()}
    assert sums == {ACME + "brightworks": Decimal("29.40"), ACME + "woolhouse": 39}


def test_walks(acme, graph):
    assert graph.traverse(ACME + "order1", acme.properties.item) == ids("lamp", "manual")
    assert graph.referrers(ACME + "lamp", acme.properties.item) == ids("order1")
    assert set(graph.neighbours(ACME + "lamp", depth=2)) == {
        *ids("brightworks", "order1", "manual")
    }


def test_a_defined_class_and_known_individuals_are_found(build, stores):
    package = build("""
        :Person a owl:Class . :kid a owl:ObjectProperty . :eve a :Person .
        :Parent owl:equivalentClass [ owl:onProperty :kid ; owl:someValuesFrom :Person ] .""")
    graph, models = package.Graph(stores.private()), package.models
    graph.load(package.write(":a a :Person ; :kid :b . :b a :Person ; :kid :eve . :c a :Person ."))
    assert graph.query(models.Parent).refs() == [EX + "a", EX + "b"]
    assert (graph.query(models.Person).count(), graph.query(models.Person, known=True).count()) == (
        3,
        4,
    )
    assert graph.traverse(EX + "a", package.properties.kid, depth=9) == [EX + "b", EX + "eve"]


def test_sparql_follows_the_writes_of_another_connection(acme, store):
    def names():
        rows = reader.sparql("SELECT ?n { ?s acme:name ?n } ORDER BY ?n").rows
        return [row["n"]["value"] for row in rows]

    with (
        acme.Graph(store) as writer,
        acme.Graph(store, read_only=True) as reader,
    ):
        ref = writer.add(acme.models.Supplier(name="A"))
        assert names() == ["A"]
        writer.set(ref, acme.properties.name, "B")
        writer.load(DATA[1])
        assert names() == ["B", "Merino scarf", "Woolhouse"]
    done = acme.command(
        "sparql", "ASK { ?s a acme:Supplier }", "--store", store, "--format", "json"
    )
    assert json.loads(done.stdout)["results"]["bindings"][0]["answer"]["value"] == "true"


def failure(acme, graph, query, **options):
    with pytest.raises(acme.InputError) as caught:
        graph.sparql(query, **options)
    return caught.value.diagnostics[0].code


@pytest.mark.parametrize(
    "update", ["DELETE WHERE { ?s ?p ?o }", "INSERT DATA { acme:a acme:b 1 }", "CLEAR ALL"]
)
def test_sparql_cannot_update(acme, graph, update):
    assert failure(acme, graph, update) == "syntax"
    assert len(graph.sparql("SELECT * { ?s a ?o }").rows) == 6


def test_sparql_cannot_reach_the_network(acme, graph):
    with socket.create_server(("127.0.0.1", 0)) as own:
        url = f"http://127.0.0.1:{own.getsockname()[1]}/"
        for keyword in ("SERVICE ", "service SILENT ", "?a ?b ?c.SeRvIcE"):
            assert (
                failure(acme, graph, f"SELECT * {{ {keyword}<{url}> {{ ?s ?p ?o }} }}")
                == "forbidden"
            )
        assert not graph.sparql(f"SELECT * FROM <{url}> {{ ?s ?p ?o }}").rows
        own.setblocking(False)
        with pytest.raises(BlockingIOError):
            own.accept()
    harmless = 'PREFIX service: <urn:service:> SELECT ?service { BIND("SERVICE" AS ?service) }'
    assert graph.sparql(harmless).rows[0]["service"]["value"] == "SERVICE"


def test_sparql_has_limits_and_goes_on_after_them(acme, graph):
    product = " ".join(f"?s{n} ?p{n} ?o{n} ." for n in range(9))
    assert (
        failure(acme, graph, f"SELECT (COUNT(*) AS ?n) {{ {product} }}", seconds=0.2) == "timeout"
    )
    assert failure(acme, graph, "ASK {}", seconds=0) == "usage"
    assert failure(acme, graph, "ASK " + "{" * 40_000 + "}" * 40_000) == "too-large"
    answer = graph.sparql(f"SELECT * {{ {product} }}", rows=5)
    assert answer.truncated and len(answer.rows) == 5
