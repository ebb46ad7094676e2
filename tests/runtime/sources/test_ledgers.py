"""Ledgers as spreadsheets save them: one graph, or a message that names the place and the cause."""

import json
from datetime import date
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ontoc.runtime.sources.spec import MappingFile
from ontoc.runtime.sources.spellings import date_readings, number_readings, plain
from tests.support import EX, build_turtle
from tests.tabular import workbook

ONTOLOGY = """
:Item a owl:Class ; owl:hasKey ( :sku ) ;
    rdfs:subClassOf [ a owl:Restriction ; owl:onProperty :price ; owl:cardinality 1 ] .
:Maker a owl:Class ; owl:hasKey ( :name ) .
:Sale a owl:Class .
:sku a owl:DatatypeProperty , owl:FunctionalProperty ; rdfs:range xsd:string .
:name a owl:DatatypeProperty , owl:FunctionalProperty ; rdfs:range xsd:string .
:tag a owl:DatatypeProperty ; rdfs:range xsd:string .
:price a owl:DatatypeProperty , owl:FunctionalProperty ; rdfs:range xsd:decimal .
:count a owl:DatatypeProperty , owl:FunctionalProperty ; rdfs:range xsd:nonNegativeInteger .
:since a owl:DatatypeProperty , owl:FunctionalProperty ; rdfs:range xsd:date .
:active a owl:DatatypeProperty , owl:FunctionalProperty ; rdfs:range xsd:boolean .
:maker a owl:ObjectProperty ; rdfs:range :Maker .
:item a owl:ObjectProperty ; rdfs:range :Item .
"""
MAPPING = """
format: 1
ledgers:
  stock:
    class: Item
    key: SKU
    columns:
      SKU: {property: sku, digits: 4}
      Name: name
      Unit price: price
      Count: {property: count, missing: n/a}
      Since: since
      Active: active
    OPTION
  sales:
    class: Sale
    columns: {Sold: count, Tags: {property: tag, split: "|"}}
    links:
      item: {columns: Item, to: stock}
      maker: {columns: Maker, to: makers}
  makers: {class: Maker, key: Maker, columns: {Maker: name}}
"""
HEADER = "SKU,Name,Unit price,Count,Since,Active\n"
CLEAN = f"""{HEADER}\
0012,"Lamp, ""Nordic""; é",1234.5,1200,2024-02-01,true
0340,Desk,0.125,,2024-03-25,false
"""
LAMP = {
    "type": "Item",
    "sku": "0012",
    "name": 'Lamp, "Nordic"; é',
    "price": "1234.5",
    "count": 1200,
}
DESK = {"type": "Item", "sku": "0340", "name": "Desk", "price": "0.125"}
EXPECTED = [
    {"id": "urn:s:Item/0012", **LAMP, "since": "2024-02-01", "active": True},
    {"id": "urn:s:Item/0340", **DESK, "since": "2024-03-25", "active": False},
]
GERMAN = """\
Bestand, Stand März;;;;;
;;;;;

sku; NAME ;unit_price;Count;Since;Active;
12;"Lamp, ""Nordic""; é";1.234,50 €;1.200;01.02.2024;WAHR;
;;;;;;
340;Desk;0,125 €;n/a;25.3.2024;FALSCH;
Summe;;1.234,63 €;1.200;;;
"""
AMERICAN = f"""{HEADER}\
0012,"Lamp, ""Nordic""; é","$1,234.50","1,200",2/1/2024 12:00 AM,Yes
{HEADER}\
0340,Desk,.125,,3/25/2024 12:00 AM,No
"""
FRENCH = """\
sep=\t
Since\tActive\tSKU\tName\tUnit price\tCount
1 février 2024\toui\t0012\tLamp, "Nordic"; é\t1\u202f234,5\t1\xa0200
25/03/2024\tnon\t0340\tDesk\t0,125
"""
TITLES = HEADER.strip().split(",")


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    return build_turtle(tmp_path_factory.mktemp("shop"), ONTOLOGY)


@pytest.fixture
def load(shop, tmp_path):
    def load(*files, option=""):
        (tmp_path / "mapping.yaml").write_text(MAPPING.replace("OPTION", option))
        paths = []
        for number, file in enumerate(files):
            if isinstance(file, str | bytes):
                data, file = file, tmp_path / f"ledger{number or ''}.csv"
                file.write_bytes(data.encode() if isinstance(data, str) else data)
            paths.append(file)
        store = ("--store", tmp_path / "graph.db")
        mapping = ("--mapping", tmp_path / "mapping.yaml")
        result = shop.command("load", *paths, *mapping, *store, "--base", "urn:s:")
        lines = shop.command("export", *store, "--format", "jsonl").stdout.splitlines()
        said = result.output.replace(f"{tmp_path}/", "")
        return result.exit_code, said, list(map(json.loads, lines))

    return load


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("2024-02-01", '"Thursday, February 1st, 2024"').replace(
            "2024-03-25", "2024年3月25日"
        ),
        GERMAN,
        AMERICAN,
        FRENCH,
    ],
)
def test_each_way_of_saving_gives_the_same_graph(load, text):
    status, said, entities = load(text)
    assert (status, entities) == (0, EXPECTED), said


def test_another_encoding_is_named_in_the_mapping(load):
    status, said, _ = load(CLEAN.encode("cp1252"))
    assert status == 2 and "not UTF-8" in said
    assert load(CLEAN.encode("cp1252"), option="encoding: cp1252")[2] == EXPECTED


def test_a_workbook_gives_the_same_graph(load, tmp_path):
    rows = [
        ["Stock"],
        [],
        [None, *TITLES],
        [None, (12, "0000"), LAMP["name"], 1234.5, 1200.0, date(2024, 2, 1), True],
        [None, "0340", "Desk ", 0.425 - 0.3, None, "25 Mar 2024", False],
    ]
    status, said, entities = load(workbook(tmp_path / "a.xlsx", Notes=[["Read me"]], Stock=rows))
    assert (status, entities) == (0, EXPECTED)
    assert "a.xlsx, sheet Notes: no ledger of the mapping fits it" in said


@pytest.mark.parametrize(
    ("row", "message", "option", "value"),
    [
        ("1;A;1.234;;;", "C (Unit price): '1.234' may mean 1.234 or 1234", "decimal: ','", "1234"),
        ("1;A;1,234;;;", "C (Unit price): '1,234' may mean 1234 or 1.234", "decimal: ','", "1.234"),
        ("1;A;1;;01/02/2024;", "may mean 2024-02-01 or 2024-01-02", "dates: mdy", "2024-01-02"),
        ("1;A;1;;01/02/24;", "does not say its century", "dates: '%d/%m/%y'", "2024-02-01"),
    ],
)
def test_an_ambiguity_is_named_and_the_mapping_settles_it(load, row, message, option, value):
    text = HEADER.replace(",", ";") + row
    status, said, entities = load(text)
    assert (status, entities) == (2, [])
    assert said.startswith("error[ambiguous] ledger.csv, row 2, column") and message in said
    assert value in load(text, option=option)[2][0].values()


def test_a_column_that_contradicts_itself_settles_nothing(load):
    rows = "1,A,1,,13/01/2024,\n2,B,1,,01/13/2024,\n3,C,1,,01/02/2024,\n"
    assert "row 4, column E (Since)" in load(HEADER + rows, option="dates: dmy")[1]


def test_every_fault_has_its_row_and_column_and_nothing_is_loaded(load):
    rows = """\

1,A,cheap,,,
2,B,,-3,2024-02-30,perhaps
,C,1,,,
4,Desk, oak,1,,,true
1.23457E+15,E,#DIV/0!,,,
6,F,1,,,
6,F,2,,,
"""
    status, said, entities = load(HEADER + rows, "Item,Maker,Sold,Tags\n99,Acme,1,\n")
    assert (status, entities) == (1, [])
    for expected in (
        "ledger.csv, row 3, column C (Unit price): 'cheap' is no number",
        "row 4, column C (Unit price): ",
        "row 4, column D (Count): ",
        "row 4, column E (Since): '2024-02-30' is no date",
        "row 4, column F (Active): 'perhaps' is neither true nor false",
        "row 5, column A (SKU): this is part of a key, and is empty",
        "row 6, column G: this lies beyond the last title",
        "row 7, column A (SKU): '1.23457E+15' is a long number whose digits",
        "row 7, column C (Unit price): the cell shows #DIV/0!",
        "row 8, column C (Unit price); ledger.csv, row 9, column C (Unit price): ",
        "ledger1.csv, row 2, column A (Item): ",
    ):
        assert expected in said
    assert said.count("row 3,") == 1


def test_a_workbooks_faults_name_the_sheet(load, tmp_path):
    rows = [TITLES, [1, "A", "=1+1", None, 45000], [2, "B", date(2024, 5, 1), "#N/A"]]
    status, said, _ = load(workbook(tmp_path / "a.xlsx", March=rows))
    assert status == 1
    for expected in (
        "a.xlsx, sheet March, row 2, column C (Unit price): the cell shows #UNCALCULATED!",
        "row 2, column E (Since): '45000' is a number, and no date",
        "row 3, column C (Unit price): '2024-05-01 00:00:00' is a date, and no number",
        "row 3, column D (Count): the cell shows #N/A",
    ):
        assert expected in said


def test_a_merged_cell_holds_for_each_of_its_rows(load, tmp_path):
    from openpyxl import load_workbook

    book = load_workbook(path := workbook(tmp_path / "a.xlsx", S=[TITLES, [1, "A", 5], [2, "B"]]))
    book["S"].merge_cells("C2:C3")
    book.save(path)
    assert [each["price"] for each in load(path)[2]] == ["5", "5"]


def test_rows_with_no_key_stay_apart_and_loading_again_adds_nothing(load):
    sales = "Item,Maker,Sold,Tags,Note\n12,Acme,1,a | b,x\n12,Acme,1,a|b,y\n"
    status, said, entities = load(sales, CLEAN)
    assert status == 0 and "row 1, column E (Note): this column is not loaded" in said
    sold = [(e["item"], e["maker"], e["tag"]) for e in entities if e["type"] == "Sale"]
    assert sold == [(["urn:s:Item/0012"], ["urn:s:Maker/Acme"], ["a", "b"])] * 2
    _, said, again = load(sales, GERMAN)
    assert again == entities and "Loaded 0 new facts" in said


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CLEAN.replace("Unit price", "Unit prise"), "is `Unit prise` meant to be `Unit price`?"),
        (CLEAN.replace("Active", "Active,name"), "column G (Name): an earlier column has this"),
        (CLEAN + '9,"Open,1,,,\n10,B,1,,,\n', "row 4: this is not CSV"),
        ("", "it has no rows"),
        (b"\x00\xff\xfe", "not UTF-8"),
    ],
)
def test_an_unusable_file_is_refused_with_its_cause(load, text, message):
    status, said, entities = load(text)
    assert (status, entities) == (2, []) and message in said


def test_a_damaged_workbook_and_a_missing_mapping_are_named(load, shop, tmp_path):
    (tmp_path / "a.xlsx").write_text(CLEAN)
    assert "error[unreadable] a.xlsx: this is no workbook" in load(tmp_path / "a.xlsx")[1]
    result = shop.command("load", tmp_path / "a.xlsx", "--dry-run")
    assert result.exit_code == 2 and "--mapping" in result.stderr


@given(st.decimals(-(10**12), 10**12, places=3), st.sampled_from([",.", ".,", " ,", "'."]))
def test_a_number_has_its_own_value_among_its_readings(number, marks):
    text = f"{number:,}".translate(str.maketrans(",.", marks))
    assert Decimal(number_readings(text)[marks[1]]) == number == Decimal(plain(number))


@given(st.dates(date(1000, 1, 1)), st.sampled_from(["%d/%m/%Y", "%d %b %Y", "%B %d, %Y", "%Y%m%d"]))
def test_a_day_has_its_own_value_among_its_readings(day, pattern):
    assert date_readings(day.strftime(pattern))["dmy"] == day.isoformat()


def test_a_cell_may_name_one_of_the_ontologys_individuals(tmp_path):
    package = build_turtle(
        tmp_path,
        """:Book a owl:Class . :Genre a owl:Class . :Shelf a owl:Class .
        :genre a owl:ObjectProperty ; rdfs:domain :Book ; rdfs:range :Genre .
        :crime a :Genre . :verse a :Genre ; rdfs:label "Poetry" .
        :s1 a :Shelf ; rdfs:label "Poetry" .
        :g1 a :Genre ; rdfs:label "Other" . :g2 a :Genre ; rdfs:label "Other" .""",
    )
    mapping, books = tmp_path / "mapping.yaml", tmp_path / "books.csv"
    mapping.write_text("format: 1\nledgers: {b: {class: Book, key: N, columns: {Genre: genre}}}")
    books.write_text("N,Genre\n1,Crime\n2,poetry\n3,ex:g1\n")
    with package.Graph(base="urn:x:") as graph:
        graph.load(books, mapping=mapping)
        genres = [graph.document(f"urn:x:Book/{number}")["genre"] for number in (1, 2, 3)]
        assert genres == [[EX + "crime"], [EX + "verse"], [EX + "g1"]]
        books.write_text("N,Genre\n4,Other\n")
        with pytest.raises(
            package.Refused, match="row 2, column B .Genre.: 'Other' is the name of"
        ):
            graph.load(books, mapping=mapping)


@pytest.mark.parametrize(
    ("entry", "said"),
    [
        ("colums: {}", "colums: this key is not known\n  help: did you mean `columns`?"),
        ("columns: [a, b]", "columns: expected a mapping"),
        ("columns: {file: [a]}", "columns.file: expected a mapping"),
        ("links: {maker: Maker}", "help: write it as {columns: COLUMN, to: TABLE}"),
        ("dates: ymd", "dates: expected dmy, mdy or a pattern"),
        ("decimal: comma", "decimal: expected '.' or ','"),
    ],
)
def test_a_slip_in_the_mapping_is_told_in_plain_words(tmp_path, entry, said):
    (tmp_path / "m.yaml").write_text(f"format: 1\nledgers:\n  b:\n    class: Item\n    {entry}\n")
    with pytest.raises(ValueError, match="m.yaml:5: ledgers.b") as caught:
        MappingFile(tmp_path / "m.yaml")
    assert said in str(caught.value)
