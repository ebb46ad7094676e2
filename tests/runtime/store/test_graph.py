"""`Graph`: writes, identity and transactions."""

from decimal import Decimal
from threading import Thread

import pytest

from tests.runtime.graphs import ACME, LAMP, codes, faults, quads, refusal, runtime
from tests.support import EX


@pytest.fixture
def graph(acme, stores):
    with acme.Graph(stores.private(), actor="ann") as graph:
        yield graph


def lamp(acme, **changes):
    return acme.models.PhysicalProduct(**LAMP | changes)


def supplier(acme, name="Brightworks", **fields):
    return acme.models.Supplier(name=name, **fields)


def test_an_entity_comes_back_as_it_was_added_after_the_store_is_reopened(acme, store):
    entity = lamp(acme, id="acme:lamp", tags=["b", "a"], price="0.10000000000000000001")
    with acme.Graph(store) as graph:
        ref = graph.add(entity)
    with acme.Graph(store, read_only=True) as graph:
        assert ref == ACME + "lamp" and ref in graph and "acme:other" not in graph
        assert graph.get(ref) == graph.get("acme:lamp") == entity
        assert codes(refusal(acme, graph.delete, ref)) == ["read-only"]


def test_references_exist_and_have_the_right_class(acme, graph):
    first = graph.add(lamp(acme))
    nowhere = refusal(acme, graph.add, lamp(acme, sku="LMP-0001", supplied_by="acme:nobody"))
    assert faults(nowhere) == [("dangling-reference", "_:new1", "suppliedBy")]
    wrong = refusal(acme, graph.add, lamp(acme, sku="LMP-0001", supplied_by=first))
    assert codes(wrong) == ["class"]
    assert graph.query(acme.models.Product).count() == 1


def test_cardinality_holds_through_an_inverse(acme, graph):
    ref = graph.add(lamp(acme, supplied_by=graph.add(supplier(acme))))
    second = refusal(acme, graph.add, supplier(acme, "Other", supplies=[ref]))
    assert faults(second) == [("max-count", "LMP-0042", "suppliedBy")]


def test_unlink_finds_a_link_that_the_inverse_states(acme, graph):
    ref = graph.add(lamp(acme))
    maker = graph.add(supplier(acme, supplies=[ref]))
    assert graph.values(ref, acme.properties.supplied_by) == [maker]
    assert graph.get(ref).supplied_by is None
    graph.unlink(ref, acme.properties.supplied_by, maker)
    assert not graph.get(maker).supplies


def test_a_change_is_refused_for_what_it_does_to_a_neighbour(acme, graph):
    ref = graph.add(lamp(acme))
    order = graph.add(acme.models.Order(order_number=1, placed_on="2027-01-02", item=[ref]))
    assert codes(refusal(acme, graph.unlink, order, acme.properties.item, ref)) == ["min-count"]
    assert codes(refusal(acme, graph.delete, ref)) == ["referenced"]
    assert faults(refusal(acme, graph.delete, ref, detach=True)) == [("min-count", "1", "item")]
    graph.delete(order)
    graph.delete(ref)
    graph.delete(ref)
    assert not quads(graph.export())
    assert codes(refusal(acme, graph.delete, "acme:never")) == ["not-found"]


def test_types_are_added_and_removed_under_the_checks(acme, graph):
    models = acme.models
    ref = graph.add(models.Product(**{k: v for k, v in LAMP.items() if k != "weight"}))
    assert codes(refusal(acme, graph.add_type, ref, models.PhysicalProduct)) == ["min-count"]
    with graph.transaction():
        physical = graph.add_type(ref, models.PhysicalProduct)
        graph.set(ref, acme.properties.weight, Decimal(2))
    assert type(graph.get(physical)) is models.PhysicalProduct
    assert codes(refusal(acme, graph.add_type, ref, models.DigitalProduct)) == ["disjoint"]
    assert codes(refusal(acme, graph.remove_type, ref, models.Product)) == ["inferred"]
    graph.remove_type(ref, models.PhysicalProduct)
    assert "no-class" in codes(refusal(acme, graph.remove_type, ref, models.Product))
    assert codes(refusal(acme, graph.get, ref, models.Supplier)) == ["class"]


def test_an_entity_of_two_classes_has_the_attributes_of_both(build, stores):
    package = build("""
        :Pilot a owl:Class . :Chef a owl:Class .
        :plane a owl:DatatypeProperty, owl:FunctionalProperty ;
            rdfs:domain :Pilot ; rdfs:range xsd:string .
        :dish a owl:DatatypeProperty ; rdfs:domain :Chef ; rdfs:range xsd:string .""")
    graph = package.Graph(stores.private())
    pilot = graph.add(package.models.Pilot(plane="Cub"))
    chef = graph.add_type(pilot, package.models.Chef)
    graph.link(chef, package.properties.dish, "soup")
    assert (graph.get(pilot).plane, graph.get(chef).dish) == ("Cub", ("soup",))
    assert type(graph.get(pilot, package.models.Pilot)).__name__ == "ChefAndPilot"
    before = graph.export()
    graph.update(graph.get(pilot))
    assert graph.export() == before


def test_an_iri_is_minted_from_the_key_and_never_changes(acme, stores):
    graph = acme.Graph(stores.private(), base="https://data.example/")
    ref = graph.add(lamp(acme))
    assert ref == "https://data.example/Product/LMP-0042"
    graph.set(ref, acme.properties.sku, "LMP-0043")
    assert graph.add(lamp(acme)) == ref, "a late resend of the first call"
    assert graph.get(ref).sku == "LMP-0043"
    assert graph.add(lamp(acme, name="Its successor")) == ref + "@2"


def test_the_same_key_with_another_id_or_other_content_is_refused(acme, graph):
    ref = graph.add(lamp(acme))
    assert graph.add(lamp(acme, price="24.9")) == ref
    assert codes(refusal(acme, graph.add, lamp(acme, price=1))) == ["key"]
    assert codes(refusal(acme, graph.add, lamp(acme, id="acme:twin"))) == ["key"]
    graph.add(supplier(acme, id="acme:s"))
    assert codes(refusal(acme, graph.add, supplier(acme, "Other", id="acme:s"))) == ["exists"]


def test_look_alikes_stay_apart_unless_a_key_says_that_the_call_is_resent(acme, graph):
    assert graph.add(supplier(acme)) != graph.add(supplier(acme))
    first = graph.add(supplier(acme), idempotency_key="k")
    assert graph.add(supplier(acme), idempotency_key="k") == first
    other = refusal(acme, graph.add, supplier(acme, "Other"), idempotency_key="k")
    assert codes(other) == ["idempotency"]
    assert graph.query(acme.models.Supplier).count() == 3


def test_a_merge_moves_facts_and_links_and_old_ids_go_on_resolving(acme, graph, tmp_path, stores):
    one, two, three = (graph.add(supplier(acme)) for _ in range(3))
    ref = graph.add(lamp(acme, supplied_by=one))
    graph.merge(two, one)
    assert graph.merge(three, one) == three
    assert graph.get(one).id == graph.get(two).id == graph.get(ref).supplied_by == three
    assert graph.get(graph.add(lamp(acme, sku="LMP-0001", supplied_by=one))).supplied_by == three
    assert graph.query(acme.models.Supplier).refs() == [three]
    unlike = graph.add(supplier(acme, "Other"))
    assert faults(refusal(acme, graph.merge, three, unlike))[0][::2] == ("max-count", "name")
    graph.export(tmp_path / "all.ttl")
    copy = acme.Graph(stores.private())
    copy.load(tmp_path / "all.ttl")
    assert copy.get(one).id == three


def test_a_transaction_is_checked_at_its_end_and_is_all_or_nothing(acme, graph):
    with graph.transaction(source="catalogue, p. 3") as done:
        graph.add(lamp(acme, supplied_by="acme:later"))
        graph.add(supplier(acme, id="acme:later"))
        assert graph.query(acme.models.Supplier).count() == 1
        with pytest.raises(KeyError), graph.transaction():
            graph.add(supplier(acme, "Taken back"))
            raise KeyError
    assert done.transaction == 1 and graph.query(acme.models.Supplier).count() == 1
    before = graph.export()
    with pytest.raises(KeyError), graph.transaction():
        graph.add(supplier(acme))
        raise KeyError
    with graph.transaction(dry_run=True):
        graph.add(supplier(acme))
    with pytest.raises(acme.Refused) as caught, graph.transaction():
        graph.add(supplier(acme))
        graph.add({"type": "Supplier", "nmae": "x"})
        graph.set("acme:absent", acme.properties.name, "x")
    assert codes(caught.value.violations) == ["min-count", "not-found", "unknown-field"]
    assert graph.export() == before


def test_nested_entities_live_and_die_with_their_owner(mops, stores):
    graph, models, loading = (
        mops.Graph(stores.private()),
        mops.models,
        mops.properties.metal_loading,
    )
    catalyst = models.Catalyst(id="mops:c", name="Pd/C", metal_loading={"value": 5, "unit": "wt%"})
    ref = graph.add(catalyst)
    assert graph.add(catalyst) == ref and graph.get(ref) == catalyst
    with graph.transaction() as done:
        graph.update(catalyst)
    assert done.transaction is None
    graph.set(ref, loading, models.Loading(value=10, unit="mol%"))
    assert graph.query(models.Loading).values(mops.properties.value) == [10]
    assert graph.values(ref, loading)[0].unit == "mol%"
    graph.delete(ref)
    assert not quads(graph.export())


def test_a_blank_node_that_stands_alone_is_never_swept_away(build, stores):
    package = build(":A a owl:Class . :p a owl:ObjectProperty .")
    graph = package.Graph(stores.private())
    graph.load(package.write(":a a :A . [] a :A ."))
    blank, named = graph.query(package.models.A).refs()
    assert codes(refusal(package, graph.link, named, package.properties.p, blank)) == ["id"]
    graph.merge(graph.add(package.models.A(id=EX + "b")), blank)
    assert graph.query(package.models.A).refs() == [EX + "a", EX + "b"]


def test_a_write_beside_a_hub_reads_few_of_its_referrers(build, monkeypatch, stores):
    package = build("""
        :Hub a owl:Class ; rdfs:subClassOf [ owl:onProperty :has ; owl:allValuesFrom :Part ] ,
            [ owl:onProperty :has ; owl:someValuesFrom :Main ] .
        :Part a owl:Class . :Main rdfs:subClassOf :Part . :Other a owl:Class .
        :in a owl:ObjectProperty ; owl:inverseOf :has . :has a owl:ObjectProperty .""")
    graph, store = package.Graph(stores.private()), runtime(package, "store.facts").Facts
    parts = "".join(f":a{number} a :Part ; :in :hub .\n" for number in range(500))
    graph.load(package.write(f":hub a :Hub . :a a :Main ; :in :hub . {parts}"))
    read, outgoing = [], store.outgoing
    monkeypatch.setattr(store, "outgoing", lambda *given: read.append(given) or outgoing(*given))
    graph.add({"type": "Part", "in": [EX + "hub"]})
    assert len(read) < 30
    assert codes(refusal(package, graph.add, {"type": "Other", "in": [EX + "hub"]})) == ["class"]
    graph.add({"id": EX + "z", "type": "Main", "in": [EX + "hub"]})
    graph.delete(EX + "a")
    assert codes(refusal(package, graph.delete, EX + "z")) == ["min-count"]


def test_assertions_in_the_data_bind_later_writes(build, stores):
    package = build(":A a owl:Class . :p a owl:ObjectProperty .")
    graph = package.Graph(stores.private())
    graph.load(
        package.write("""
        :a a :A . :b a :A . :c a :A . [] a owl:AllDifferent ; owl:members ( :a :b ) .
        [] owl:sourceIndividual :a ; owl:assertionProperty :p ; owl:targetIndividual :c .""")
    )
    link = refusal(package, graph.link, EX + "a", package.properties.p, EX + "c")
    assert codes(link) == ["forbidden-value"]
    assert codes(refusal(package, graph.merge, EX + "a", EX + "b")) == ["different"]


def test_shacl_shapes_are_rechecked_from_afar(build, stores):
    package = build("""
        @prefix sh: <http://www.w3.org/ns/shacl#> .
        :A a owl:Class . :p a owl:ObjectProperty . :v a owl:DatatypeProperty .
        :Shape a sh:NodeShape ; sh:targetClass :A ;
            sh:property [ sh:path ( :p :p :v ) ; sh:maxInclusive 3 ] ;
            sh:sparql [ sh:select "SELECT $this { ?any <https://example.org/ex/v> 0 }" ] .""")
    graph, value = package.Graph(stores.private()), package.properties.v
    graph.load(package.write(":a a :A ; :p :b . :b :p :c . :c :v 1 . :d :v 9 ."))
    graph.set(EX + "c", value, 3)
    assert {each.entity for each in refusal(package, graph.set, EX + "c", value, 4)} == {EX + "a"}
    assert {each.entity for each in refusal(package, graph.set, EX + "d", value, 0)} == {EX + "a"}


@pytest.mark.parametrize(
    "text", ["'); DROP TABLE facts; --", 'a\0"\\u0022\r\n\u2028😀', "", "é" * 150]
)
def test_any_text_stays_text(acme, graph, text):
    ref = graph.add(supplier(acme, text))
    assert graph.get(ref).name == text
    assert graph.query(acme.models.Supplier).where(acme.properties.name, "=", text).refs() == [ref]
    assert graph.sparql("SELECT ?n { ?s acme:name ?n }").rows[0]["n"]["value"] == text


def test_text_that_cannot_be_stored_is_refused(acme, graph):
    assert codes(refusal(acme, graph.add, {"type": "Supplier", "name": "\ud800"})) == ["shape"]


def test_threads_may_share_a_graph(acme, graph):
    def work():
        for _ in range(20):
            with graph.transaction():
                graph.get(graph.add(supplier(acme)))

    threads = [Thread(target=work) for _ in range(4)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert graph.audit()["transactions"] == graph.query(acme.models.Supplier).count() == 80
