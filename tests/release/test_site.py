"""`ontoc docs`."""

import pytest
from lxml import html

from tests.release.pairs import project, succeeds
from tests.support import ROOT, tree

AWKWARD = """
:Item a owl:Class ; rdfs:label "</title><script>alert(1)</script>" ;
    rdfs:comment "<img src=x onerror=alert(1)> & \\"quotes\\" \\u0007" ; owl:deprecated true .
:item a owl:Class ; rdfs:subClassOf :Item . :ITEM a owl:Class .
:index a owl:Class . :产品 a owl:Class .
<javascript:alert(1)/x> a owl:Class ; rdfs:subClassOf :Item .
:part a owl:ObjectProperty ; rdfs:comment "<b>bold</b>" .
:first a :Item ; rdfs:comment "<i>first</i>" .
"""


def site(source, folder):
    succeeds("docs", source, "-o", folder)
    return {path: html.fromstring(text) for path, text in tree(folder).items() if ".html" in path}


@pytest.fixture(scope="module")
def acme_site(tmp_path_factory):
    return site(ROOT / "schemas/acme", tmp_path_factory.mktemp("site"))


def rows(page, heading):
    found = page.xpath(f"//tr[td][preceding::h2[1] = '{heading}']")
    return [[cell.text_content() for cell in row] for row in found]


def test_a_class_has_its_fields_constraints_rules_and_tools(acme_site):
    page = acme_site["classes/physical_product.html"]
    fields = {name: (count, values) for name, count, values, _ in rows(page, "Fields")}
    assert fields["weight"] == ("1", "an xsd:decimal of at least 0")
    assert fields["tags"][0] == "0..10"
    constraints = dict(rows(page, "Constraints"))
    assert constraints["acme:Product HasKey acme:sku"] == "Enforced."
    assert constraints["acme:PhysicalProduct SubClassOf acme:weight min 1"] == "Enforced."
    assert fields["name"][1] == "an xsd:string with a length of at most 200"
    assert "import check_physical_product" in page.text_content()
    tools = [name for name, _ in rows(page, "Tools")]
    assert tools == ["create_PhysicalProduct", "update_PhysicalProduct_weight"]


def test_a_class_has_its_business_rules(tmp_path):
    found = rows(site(ROOT / "schemas/traffic", tmp_path)["classes/accident.html"], "Rules")
    rules = {row[0]: row[1:] for row in found}
    words, effect = rules["Accident.lanes_exist"]
    assert "require: self.blocked_lanes <= self.occurred_on.lanes" in words
    assert (effect, rules["Accident.verify_with_cameras"][1]) == ("Refuses", "Selects")


def test_the_diagram_shows_the_neighbours(acme_site):
    [diagram] = acme_site["classes/product.html"].xpath("//svg")
    linked = set(diagram.xpath(".//a/text/text()"))
    assert linked == {"Order", "Supplier", "PhysicalProduct", "DigitalProduct"}
    assert "item 1..*" in diagram.text_content()


def test_awkward_words_stay_text_and_each_link_leads_to_a_file(tmp_path):
    pages = site(project(tmp_path / "shop", AWKWARD), out := tmp_path / "site")
    assert len({path.lower() for path in pages if path.startswith("classes/")}) == 6
    for path, page in pages.items():
        assert not page.xpath("//img | //b | //i | //script[not(@src)]")
        for target in page.xpath("//@href | //@src"):
            assert ((out / path).parent / target).is_file(), (path, target)
    texts = [page.text_content() for page in pages.values()]
    assert any("<img src=x onerror=alert(1)> &" in text and "Deprecated." in text for text in texts)


def test_the_page_of_a_class_goes_with_it(tmp_path):
    site(project(tmp_path, ":A a owl:Class . :B a owl:Class ."), tmp_path / "site")
    pages = site(project(tmp_path, ":A a owl:Class ."), tmp_path / "site")
    assert pages.keys() == {"index.html", "classes/a.html"}
