"""A write beside an entity with very many values reads those that it needs, and misses none."""

import pytest

from tests.support import EX, build_turtle

ONTOLOGY = """
:Road a owl:Class ; rdfs:subClassOf [ a owl:Restriction ; owl:onProperty :has ; owl:maxCardinality 2000 ] .
:Camera a owl:Class . :Crash a owl:Class .
:has a owl:ObjectProperty ; rdfs:domain :Road ; rdfs:range :Camera .
:on a owl:ObjectProperty ; rdfs:domain :Crash ; rdfs:range :Road .
"""  # noqa: E501


@pytest.fixture(scope="module")
def roads(tmp_path_factory):
    return build_turtle(tmp_path_factory.mktemp("roads"), ONTOLOGY)


@pytest.mark.parametrize("alias", ["", ":a1 owl:sameAs :road ."])
def test_it_reads_a_hubs_values_only_if_a_constraint_does(roads, alias, stores, monkeypatch):
    cameras = "".join(f":road :has :c{n} . :c{n} a :Camera ." for n in range(2_000))
    with roads.Graph(stores.private()) as graph:
        graph.load(roads.write(f":road a :Road . :spare a :Camera . {cameras} {alias}"))
        rows, query = [], graph.service.store._rows

        def counted(*given):
            rows.extend(found := list(query(*given)))
            return iter(found)

        monkeypatch.setattr(graph.service.store, "_rows", counted)
        graph.add({"id": EX + "crash", "type": "Crash", "on": [EX + "road"]})
        assert 0 < len(rows) < 1_500
        with pytest.raises(roads.Refused, match="max-count"):
            graph.link(EX + "road", roads.properties.has, EX + "spare")
        graph.unlink(EX + "road", roads.properties.has, EX + "c999")
        graph.link(EX + "road", roads.properties.has, EX + "spare")
        assert len(graph.document(EX + "road")["has"]) == 2_000
