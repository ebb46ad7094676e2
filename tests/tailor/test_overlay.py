import re

import pytest

from ontoc.build import read_domain
from ontoc.config import Options
from ontoc.runtime.errors import InputError
from tests.support import EX, HEADER, ontoc_command

SHOP = """
:Item a owl:Class ;
    rdfs:subClassOf [ a owl:Restriction ; owl:onProperty :sku ; owl:minCardinality 1 ] .
:Old a owl:Class ; rdfs:subClassOf :Item . :Older a owl:Class ; rdfs:subClassOf :Old .
:Part a owl:Class . :Screw rdfs:subClassOf :Part .
:sku a owl:DatatypeProperty ; rdfs:domain :Item ; rdfs:range xsd:string .
:size a owl:DatatypeProperty ; rdfs:domain :Item ; rdfs:range xsd:integer .
:hasPart a owl:ObjectProperty ; rdfs:domain :Item ; rdfs:range [ owl:unionOf ( :Part :Old ) ] .
:spare a owl:ObjectProperty ; rdfs:domain :Item ; rdfs:range :Part .
:thread a owl:DatatypeProperty ; rdfs:domain :Screw ; rdfs:range xsd:string .
"""


def test_it_tightens(build):
    package = build(
        SHOP,
        overlay="""
        classes:
          Item:
            slot_usage:
              size: {required: true, multivalued: false, minimum_value: 1, maxExclusive: 10}
            unique_keys: {by_sku: {unique_key_slots: [sku]}}
            disjoint_with: [Part]
        slots:
          ex:sku: {pattern: "^[A-Z]+$", maxLength: 3}
        """,
    )
    assert package.errors(':a a :Item ; :sku "AB" ; :size 9 .') == []
    assert package.errors(
        ':a a :Item, :Part ; :sku "ABCD" ; :size 10 . :b a :Item ; :sku "ABCD" .'
    ) == [
        ("bounds", "a", "size"),
        ("disjoint", "a", None),
        ("key", "a", "sku"),
        ("key", "b", "sku"),
        ("length", "a", "sku"),
        ("length", "b", "sku"),
        ("min-count", "b", "size"),
    ]
    assert package.models.Item(sku=["A"], size=3).size == 3
    assert not package.schema_accepts("Item", {"sku": ["a"], "size": 3})


def test_it_renames_and_the_iris_stay(build):
    package = build(
        SHOP, overlay="classes: {Item: {rename: Article}}\nslots: {sku: {rename: codes}}"
    )
    article = package.models.Article(id="ex:a", codes=["A"])
    assert article.to_json() == {"id": EX + "a", "type": "Article", "codes": ["A"]}
    assert {str(term) for triple in article.to_graph() for term in triple} >= {
        EX + "Item",
        EX + "sku",
    }
    assert package.rules.check_article(article) == []


def test_an_inlined_value_nests_and_keeps_its_subclass(build):
    package = build(SHOP, overlay="slots: {spare: {inlined: true}}")
    models = package.models
    item = models.Item(sku=["A"], spare=[models.Screw(id="ex:s", thread=["M4"]), {}])
    assert [type(part) for part in item.spare] == [models.Screw, models.Part]
    assert item.to_json()["spare"][0] == {"id": EX + "s", "type": "Screw", "thread": ["M4"]}
    assert models.Item.from_graph(item.to_graph()) == item
    assert package.schema_accepts("Item", item.to_json())
    by_id = {"id": "ex:a", "type": "Item", "sku": ["A"], "spare": ["ex:s"]}
    assert ("shape", "a", "spare") in package.errors(by_id)
    assert not package.model_accepts("Item", by_id)
    assert not package.schema_accepts("Item", by_id)


def test_it_excludes_a_class_with_its_subclasses_and_says_so(build):
    package = build(SHOP, overlay="exclude: [Old, size]")
    assert package.models.__all__ == ["Item", "Part", "Screw"]
    assert "size" not in package.models.Item.model_fields
    assert package.errors(':a a :Item ; :sku "A" ; :size "large" ; :hasPart :a .') == [
        ("class", "a", "hasPart")
    ]
    excluded = [
        entry["axiom"] for entry in package.ledger["axioms"] if entry["status"] == "excluded"
    ]
    assert "ex:size Range xsd:integer" in excluded


@pytest.mark.parametrize("name", ["Item.sku", "Item", '"ex:Item SubClassOf ex:sku min 1"', "by id"])
def test_it_lowers_a_constraint_to_a_warning(build, name):
    if name == "by id":
        [name] = (f'"{e["id"]}"' for e in build(SHOP).ledger["axioms"] if "min 1" in e["axiom"])
    package = build(SHOP, overlay=f"warn: [{name}]")
    [violation] = package.violations(":a a :Item .")
    assert (violation["code"], violation["severity"]) == ("min-count", "warning")
    assert package.model_accepts("Item", {})
    assert package.schema_accepts("Item", {})
    assert package.shacl_conforms(":a a :Item .")


def test_it_adds_classes_and_properties(build):
    package = build(
        SHOP,
        overlay="""
        classes:
          Kit: {class_uri: ex:Kit, is_a: Item, slot_usage: {pieces: {required: true}}}
        slots:
          pieces: {slot_uri: ex:pieces, domain: Kit, range: integer, multivalued: false}
          spareFor: {slot_uri: ex:spareFor, inverse: spare}
        """,
    )
    assert issubclass(package.models.Kit, package.models.Item)
    assert package.models.Kit(sku=["A"], pieces=3).pieces == 3
    assert package.errors(":k a :Kit .") == [
        ("min-count", "k", "pieces"),
        ("min-count", "k", "sku"),
    ]
    assert package.errors(':k a :Item ; :sku "A" . :p a :Part ; :spareFor :k .') == []


def test_it_chooses_a_prefix(build):
    package = build(SHOP, overlay=f"prefixes: {{shop: '{EX}'}}")
    assert package.models.Part(id="shop:p").id == EX + "p"


@pytest.mark.parametrize(
    ("overlay", "message"),
    [
        (
            "classes:\n  Itme: {rename: X}",
            r"overlay.yaml:2: .*no class Itme\n.*did you mean `Item`",
        ),
        ("slots:\n  sku:\n    patern: x", r"overlay.yaml:3: .*\n.*did you mean `pattern`"),
        ("slots:\n  sku: {minimum_value: 1}", "does not apply to string"),
        ("slots:\n  sku: {required: true}", "only a class can ask for a value"),
        ("slots:\n  sku: {inlined: true}", "only entities can nest"),
        ("classes:\n  Item: {rename: 'a b'}", "cannot be renamed"),
        ("slots:\n  sku: {rename: 'a b'}", "cannot be renamed"),
        ("slots:\n  a/b: {slot_uri: 'ex:new'}", "cannot be renamed"),
        ("classes:\n  Item: {is_a: Older}", "its own ancestor"),
        ("slots:\n  colour: {range: string}", "no slot colour\n.*give it a `slot_uri`"),
        ("warn: [Item.size]", "puts no constraint on size"),
        ("exclude: [nothing]", "no term or axiom nothing"),
        ("classes: [Item]", "expected a mapping"),
    ],
)
def test_a_mistake_in_it_is_an_error_with_its_place(build, overlay, message):
    with pytest.raises(InputError, match=message):
        build(SHOP, overlay=overlay)


@pytest.mark.parametrize("option", ["--overlay", "--rules"])
def test_a_blank_file_is_refused_and_one_of_comments_is_not(tmp_path, option):
    (tmp_path / "shop.ttl").write_text(HEADER + SHOP)
    arguments = "explain", "Item", tmp_path / "shop.ttl", option, tmp_path / "entries.yaml"
    for blank in (b"", b"\xef\xbb\xbf\r\n"):
        (tmp_path / "entries.yaml").write_bytes(blank)
        result = ontoc_command(*arguments)
        assert result.exit_code == 2
        assert result.stderr.startswith(f"error[empty] {tmp_path / 'entries.yaml'}: ")
    (tmp_path / "entries.yaml").write_text("# None yet.\n")
    assert ontoc_command(*arguments).exit_code == 0


def test_an_entry_that_would_loosen_gets_a_warning_until_the_axiom_is_excluded(tmp_path):
    def warnings(overlay):
        (tmp_path / "overlay.yaml").write_text(overlay)
        options = Options(sources=(tmp_path / "shop.ttl",), overlay=tmp_path / "overlay.yaml")
        return [each for each in read_domain(options).warnings if each.code == "not-loosened"]

    (tmp_path / "shop.ttl").write_text(HEADER + SHOP + ":size a owl:FunctionalProperty .")
    overlay = """classes: {Old: {slot_usage: {sku: {required: false}, size: {range: decimal}}}}
slots: {size: {multivalued: true}, thread: {range: integer}, spare: {multivalued: true}}\n"""
    found = warnings(overlay)
    keys = ["slots.size.multivalued", "slots.thread.range", "classes.Old.slot_usage.sku.required"]
    assert [each.cause.partition(":")[0] for each in found] == keys
    ids = ", ".join(re.search('".*"', each.fix)[0] for each in found)
    assert warnings(f"{overlay}exclude: [{ids}]") == []
