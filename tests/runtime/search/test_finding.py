"""What a search finds, and in what order."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.runtime.search.cities import add, ids, part, states
from tests.support import EX, build_package

PLACES = {
    "zurich": "Zürich Hauptbahnhof",
    "lodz": "Łódź Fabryczna",
    "strasse": "Große Straße",
    "rescue": "青云重型救援站",
    "toll": "青云北收费站",
    "moscow": "Ленинградский вокзал",
    "tokyo": "東京タワー",
    "delhi": "नई दिल्ली स्टेशन",
    "bangkok": "สถานีกรุงเทพ",
    "museum": "Natural History Museum",
    "sharp": "C#",
    "plus": "C++",
    "and": "Rock AND Roll (NEAR the *river*)",
}


@pytest.fixture(scope="module")
def places(cities, stores):
    with cities.Graph(stores.private()) as graph:
        for key, name in PLACES.items():
            add(graph, key, name)
        add(graph, "acme", "Acme Ltd", "Company", registration="GB-0042", alias="The Anvil People")
        yield graph


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        (EX + "acme", "acme"),
        (f"<{EX}acme>", "acme"),
        ("ex:acme", "acme"),
        ("gb-0042", "acme"),
        ("  ACME   ltd\n", "acme"),
        ("the anvil people", "acme"),
        ("ＡＣＭＥ　Ｌｔｄ", "acme"),
        ("zurich hauptbahnhof", "zurich"),
        ("Zu\u0308rich Hauptbahnhof", "zurich"),
        ("lodz fabryczna", "lodz"),
        ("GROSSE STRASSE", "strasse"),
        ("青云重型救援站", "rescue"),
        ("c#", "sharp"),
        ("degree absolute", "kelvin"),
        ("ex:Hospital", "Hospital"),
    ],
)
def test_an_id_a_key_or_a_name_of_one_thing_gives_that_alone(places, text, wanted):
    found = places.search(text)
    assert (found.match, [hit.channels for hit in found.hits]) == (EX + wanted, [("exact",)])


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("zurich", "zurich"),
        ("救援", "rescue"),
        ("青云收费", "toll"),
        ("青云重形救援站", "rescue"),
        ("離れたタワー", "tokyo"),
        ("दिल्ली", "delhi"),
        ("กรุงเทพ", "bangkok"),
        ("ленинградскй", "moscow"),
        ("museums", "museum"),
        ("musuem", "museum"),
        ("nuseum", "museum"),
        ("histry", "museum"),
        ("hauptbanhoff", "zurich"),
        ("hautpbahnohf", "zurich"),
        ("hauptb", "zurich"),
        ("0042", "acme"),
        ("moscow", "moscow"),
        ("rock AND", "and"),
        ("NEAR(", "and"),
        ("NOT river", "and"),
        ('name_words:"river', "and"),
        ("somewhere to visit", "Place"),
    ],
)
def test_keywords_find_a_candidate_in_any_script_and_despite_slips(places, text, wanted):
    found = places.search(text)
    assert (ids(found)[0], found.hits[0].channels, found.match) == (wanted, ("keyword",), None)


@pytest.mark.parametrize("text", ["", " ", "*", '"', "%", "xylophone", "0043", "\0", "\ud800"])
def test_text_that_nothing_has_finds_nothing(places, text):
    assert places.search(text).hits == []


@settings(max_examples=60)
@given(
    st.lists(st.sampled_from([*"\"'*^:(){}+-%_\\ \0\ud800é字", "AND", "NOT", "NEAR"])).map("".join)
)
def test_no_text_is_query_syntax(places, text):
    found = places.search(text + " fabryczna")
    assert "lodz" in ids(found)
    assert found.degraded == ["vector"]


def test_limits_are_stated(places, cities):
    with pytest.raises(cities.InputError, match="2,000 characters"):
        places.search("a" * 2_001)
    with pytest.raises(cities.InputError, match="1 to 1,000"):
        places.search("a", limit=0)
    with pytest.raises(cities.InputError, match="did you mean `rule`"):
        places.search("a", kinds=["rules"])
    assert ids(places.search(" ".join(f"w{n}" for n in range(300)) + " museum")) == ["museum"]


def test_a_shared_name_gives_candidates_and_no_match(graph):
    add(graph, "one", "Springfield")
    add(graph, "two", "SPRINGFIELD", "Hospital")
    add(graph, "three", "Springfield Mall")
    found = graph.search("SPRINGFIELD")
    assert (ids(found), found.match) == (["two", "one", "three"], None)
    assert graph.search("springfield", limit=1).match is None
    assert graph.search("springfield", "Hospital").match == EX + "two"
    assert (ids(graph.resolve("mM")), graph.resolve("mM").match) == (
        ["millimolar", "millimetre"],
        None,
    )


def test_the_name_of_a_class_does_not_hide_the_entities(graph):
    add(graph, "yunxi", "云溪社区医院", "Hospital")
    for text in ("医院", "hospital"):
        found = graph.search(text)
        assert (ids(found), found.match) == (["Hospital", "yunxi"], EX + "Hospital")


def test_common_words_rank_and_rare_ones_choose(graph, cities):
    places = "".join(f':p{n} a :Place ; :name "Green Lane {n}" .' for n in range(300))
    mills = "".join(f':m{n} a :Hospital ; :name "Mill {n}" .' for n in range(30))
    graph.load(cities.write(places + mills + ':it a :Hospital ; :name "Green Mill Lane North" .'))
    add(graph, "firm", "Lane and Sons", "Company")
    assert ids(graph.search("green lane mill"))[0] == "it"
    assert ids(graph.search("green lane mill", "Company")) == ["firm"]


def test_a_class_filter_takes_subclasses_and_definitions_however_many_others_match(graph, cities):
    with graph.transaction():
        for number in range(120):
            add(graph, f"c{number}", f"Green {number}", "Company")
        add(graph, "clinic", "Old Green Lane Clinic", "Hospital")
        add(graph, "ada", "Ada", "Person")
        add(graph, "boss", "The Old Green Lane Works", "Company", employs=[EX + "ada"])
    graph.reindex("toy")
    assert ids(graph.search("green", cities.models.Place)) == ["clinic"]
    assert ids(graph.search("green", "Employer")) == ["boss"]
    assert graph.search(EX + "ada", "Place").match is None
    assert len(graph.search("green", "Company", limit=500).hits) == 121


def test_a_value_that_names_something_else_is_text_and_no_name(graph):
    add(graph, "ada", None, "Person", givenName="Ada", familyName="Byron", companyName="Engines")
    add(graph, "bob", "Bob Stone", "Person", familyName="Stone", jobTitle="Mason")
    assert graph.search("ada byron").match == EX + "ada"
    for text, wanted in (("Engines", "ada"), ("Mason", "bob"), ("Stone", "bob")):
        assert (ids(graph.search(text)), graph.search(text).match) == ([wanted], None)
    add(graph, "firm", None, "Company", companyName="Engines")
    assert graph.search("Engines").match == EX + "firm"


def test_nested_text_finds_its_holder_and_follows_edits(graph, cities):
    graph.load(cities.write(':shop a :Place ; :name "Shop" ; :address [ :note "Baker Street" ] .'))
    assert ids(graph.search("baker")) == ["shop"]
    document = graph.document(EX + "shop")
    graph.update({**document, "address": [{"type": "Address", "note": "Fleet Street"}]})
    assert (ids(graph.search("baker")), ids(graph.search("fleet"))) == ([], ["shop"])
    assert graph.health()["ok"]


def test_every_kind_of_write_reaches_the_indexes(graph, cities):
    graph.reindex("toy")
    one, two = add(graph, "one", "Old Mill"), add(graph, "two", alias="Windmill")
    graph.set(one, cities.properties.name, "New Forge")
    assert (ids(graph.search("old", "Place")), ids(graph.search("forge"))) == ([], ["one"])
    with graph.transaction() as merged:
        graph.merge(one, two)
    assert [graph.search(text).match for text in ("windmill", two)] == [one, one]
    assert graph.health()["ok"]
    graph.revert(merged.transaction)
    assert graph.search("windmill").match == two
    with graph.transaction(dry_run=True):
        graph.delete(two)
        assert graph.search("windmill", "Place").hits == []
    assert graph.search("windmill").match == two
    graph.delete(two)
    assert graph.search("windmill", "Place").hits == []
    graph.load(cities.write(':three owl:sameAs :one ; :alias "Smithy" . :kelvin :note "Cold" .'))
    assert (graph.search("smithy").match, ids(graph.search("cold"))[0]) == (one, "kelvin")
    assert graph.search("kelvin").match == EX + "kelvin"
    assert states(graph) == dict.fromkeys(("exact", "keyword", "vector"), "ready")


def test_vectors_find_what_shares_no_word_and_agreement_wins(graph):
    add(graph, "general", "General Hospital")
    add(graph, "store", "General Store")
    assert ids(graph.search("infirmary", "Place")) == []
    graph.reindex("toy")
    found = graph.search("infirmary", "Place")
    assert (ids(found), found.hits[0].channels, found.degraded) == (["general"], ("vector",), [])
    found = graph.search("general clinic", "Place")
    assert (ids(found), found.hits[0].channels) == (["general", "store"], ("keyword", "vector"))
    assert ids(graph.search("infirmary", kinds=["class"])) == ["Hospital"]


def test_vectors_that_have_gone_do_not_crowd_out_the_rest(graph, cities):
    graph.reindex("toy")
    add(graph, "kept", "Big Old Hospital")
    with graph.transaction():
        refs = [add(graph, f"gone{n}", "Hospital") for n in range(60)]
    assert len(graph.search("infirmary", "Place").hits) == 10
    with graph.transaction():
        for ref in refs:
            graph.delete(ref)
    assert ids(graph.search("infirmary", "Place")) == ["kept"]


def test_other_kinds_of_record_are_indexed_and_outlast_a_reindex(graph, cities):
    item, service = part(cities, "store.index").Item, graph.service
    with service.store.writing():
        service.indexer.put([item("passage", "a.pdf#1", text="The automobile stalled.")])
    graph.reindex("toy")
    [hit] = graph.search("car", kinds=["passage"]).hits
    assert (hit.id, hit.kind, hit.text) == ("a.pdf#1", "passage", "The automobile stalled.")
    assert graph.search("stalled").hits[0].id == "a.pdf#1"
    with service.store.writing():
        service.indexer.remove("passage", ["a.pdf#1"])
    assert graph.search("stalled", kinds=["passage"]).hits == []
    assert graph.health()["ok"]


def test_a_package_of_documents_is_searched_too(tmp_path, stores):
    text = {"type": "string"}
    author = {"type": "object", "properties": {"name": text, "bio": text}}
    schema = {"title": "Book", "type": "object", "properties": {"title": text, "author": author}}
    schema["$schema"] = "https://json-schema.org/draft/2020-12/schema"
    (tmp_path / "book.json").write_text(json.dumps(schema))
    package = build_package(tmp_path / "out", tmp_path / "book.json")
    book = {"title": "Café Stories", "author": {"name": "Zoë Kaye", "bio": "Lives in Porto."}}
    with package.Graph(stores.private()) as graph:
        graph.load(package.write(json.dumps(book), ".json"))
        graph.reindex(vectors=False)
        [hit] = graph.search("cafe stories").hits
        assert (hit.class_name, hit.channels) == ("Book", ("exact",))
        assert [each.id for each in graph.search("porto", "Book").hits] == [hit.id]
        assert not package.Toolbox(graph).call("find_tools", {"query": "book"}).is_error
        assert graph.health()["ok"]
