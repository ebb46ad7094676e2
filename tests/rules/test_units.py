"""A unit fits its quantity's kind, may go by symbol or label, and a refusal lists the allowed."""

import pytest

from tests.support import ROOT, SHARED, build_package, build_turtle, needs_shared

OM = "http://www.ontology-of-units-of-measure.org/resource/om-2/"
QUDT = """
@prefix qudt: <http://qudt.org/schema/qudt/> .
:Reading a owl:Class . :Heat a owl:Class ; rdfs:subClassOf :Reading . qudt:Unit a owl:Class .
qudt:hasUnit a owl:ObjectProperty , owl:FunctionalProperty ;
    rdfs:domain :Reading ; rdfs:range qudt:Unit .
:size a owl:DatatypeProperty , owl:FunctionalProperty ; rdfs:domain :Reading ;
    rdfs:range [ a rdfs:Datatype ; owl:oneOf ( "K" "C" ) ] .
:kelvin a qudt:Unit ; qudt:symbol "K" ; rdfs:label "Kelvin" ; qudt:hasQuantityKind :Temperature .
:celsius a qudt:Unit ; qudt:symbol "°C" ; qudt:ucumCode "Cel" ; rdfs:label "Degree Celsius" ;
    qudt:hasQuantityKind :Temperature .
:kayser a qudt:Unit ; qudt:symbol "K" ; qudt:hasQuantityKind :Wavenumber .
:coulomb a qudt:Unit ; qudt:symbol "C" ; qudt:hasQuantityKind :Charge .
"""


@pytest.fixture(scope="module")
def qudt(tmp_path_factory):
    overlay = "classes: {Heat: {slot_usage: {hasUnit: {range: 'ex:Temperature'}}}}"
    return build_turtle(tmp_path_factory.mktemp("qudt"), QUDT, overlay=overlay)


def verdicts(package, name, document):
    return {
        not package.errors({"type": name, **document}),
        package.model_accepts(name, document),
    }


def schemas_accept(package, name, document):
    return package.schema_accepts(name, document) and package.tool_schema_accepts(name, document)


@pytest.mark.parametrize(
    ("given", "unit"),
    [
        ("K", "kelvin"),
        ("℃", "celsius"),
        ("Cel", "celsius"),
        ("degree CELSIUS", "celsius"),
        ("degrees Celsius", "celsius"),
        ("ex:kelvin", "kelvin"),
    ],
)
def test_a_unit_is_found_by_name_within_its_kind(qudt, given, unit):
    assert verdicts(qudt, "Heat", {"hasUnit": given}) == {True}
    assert schemas_accept(qudt, "Heat", {"hasUnit": given})
    assert qudt.models.Heat(has_unit=given).has_unit.endswith(f"/{unit}")


@pytest.mark.parametrize(
    ("name", "given", "said"),
    [
        ("Heat", "C", "use one of K (ex:kelvin), °C (ex:celsius)"),
        ("Heat", "ex:kayser", "use one of K (ex:kelvin), °C (ex:celsius)"),
        ("Heat", "Kelvn", "did you mean Kelvin?"),
        ("Reading", "K", "give the id of one: ex:kayser, ex:kelvin"),
    ],
)
def test_a_refusal_lists_the_units(qudt, name, given, said):
    assert verdicts(qudt, name, {"hasUnit": given}) == {False}
    [violation] = qudt.violations({"type": name, "hasUnit": given})
    assert said in violation["hint"]


def test_other_fields_are_not_taken_for_units(qudt):
    assert verdicts(qudt, "Reading", {"size": "Kelvin"}) == {False}


@pytest.mark.parametrize("unit", ["°C", "degree Celsius", "摄氏度"])
def test_a_text_field_keeps_the_symbol(mops, unit):
    document = {"value": 80, "unit": unit}
    assert verdicts(mops, "Temperature", document) == {True}
    assert schemas_accept(mops, "Temperature", document)
    assert mops.models.Temperature(**document).unit == "°C"
    with mops.Graph() as graph:
        step = {"id": "mops:s", "order": 1, "action": "heat", "temperature": document}
        assert not mops.Toolbox(graph).call("create_Step", step).is_error
        assert graph.document("mops:s")["temperature"]["unit"] == "°C"


def test_a_text_field_refuses_a_unit_of_another_kind(mops):
    document = {"value": 80, "unit": "hour"}
    assert verdicts(mops, "Temperature", document) == {False}
    assert not mops.schema_accepts("Temperature", document)
    [violation] = mops.violations({"type": "Temperature", **document})
    assert '"K", "°C"' in violation["hint"]


@pytest.fixture(scope="module")
def ontosyn(tmp_path_factory):
    example, corpus = ROOT / "docs/examples/ontosyn", SHARED / "corpus"
    return build_package(
        tmp_path_factory.mktemp("ontosyn"),
        corpus / "ontosyn/ontosyn-ogm.ttl",
        corpus / "om2/om-2.0.rdf",
        overlay=example / "overlay.yaml",
        rules=example / "rules.yaml",
        existentials="warn",
    )


def synthesis(second=2, temperature="°C", duration="h"):
    def quantity(number, unit):
        return {"hasValue": {"hasNumericalValue": number, "hasUnit": unit}}

    heating = {
        "type": "HeatChill",
        "hasOrder": second,
        "hasTargetTemperature": quantity(80, temperature),
        "hasStepDuration": quantity(24, duration),
    }
    return {"hasSynthesisStep": [{"type": "Dissolve", "hasOrder": 1}, heating]}


@needs_shared
@pytest.mark.slow
def test_ontosyn_with_om2(ontosyn):
    def hints(**changes):
        document = synthesis(**changes)
        found = ontosyn.violations({"type": "ChemicalSynthesis", **document})
        errors = [each["hint"] for each in found if each["severity"] == "error"]
        assert ontosyn.model_accepts("ChemicalSynthesis", document) == (not errors)
        return errors

    assert hints() == hints(temperature="kelvin", duration="min") == hints(duration="ms") == []
    assert ontosyn.schema_accepts("ChemicalSynthesis", synthesis())
    step = ontosyn.models.ChemicalSynthesis(**synthesis()).has_synthesis_step[1]
    assert step.has_step_duration.has_value.has_unit == OM + "hour"
    assert hints(second=3) == ["number the steps from 1 to 2, each number once"]
    [hint] = hints(temperature="hour")
    assert "°C (om:degreeCelsius)" in hint and "K (om:kelvin)" in hint and "hour" not in hint
    with ontosyn.Graph() as graph:
        toolbox = ontosyn.Toolbox(graph)
        assert toolbox.call("create_ChemicalSynthesis", synthesis(duration="g")).is_error
        assert not toolbox.call("create_ChemicalSynthesis", synthesis()).is_error


PREFIXED = f"""
@prefix om: <{OM}> .
om:hasUnit a owl:ObjectProperty, owl:FunctionalProperty . om:hasPrefix a owl:ObjectProperty .
om:Unit a owl:Class . om:Prefix a owl:Class . om:milli a om:Prefix . om:gram a om:Unit .
om:litre a om:Unit ; om:symbol "l" .
om:millilitre a om:Unit ; om:symbol "ml" ; om:hasPrefix om:milli ; om:hasUnit om:litre .
om:milligram a om:Unit ; om:symbol "mg" ; om:hasPrefix om:milli ; om:hasUnit om:gram .
om:oddLitre a om:Unit ; om:symbol "ol" ; om:hasPrefix om:gram ; om:hasUnit om:litre .
om:PrefixedLitre owl:equivalentClass [ owl:intersectionOf (
    [ owl:onProperty om:hasUnit ; owl:hasValue om:litre ]
    [ owl:onProperty om:hasPrefix ; owl:allValuesFrom om:Prefix ]
    [ owl:onProperty om:hasPrefix ; owl:cardinality 1 ] ) ] .
:Dose rdfs:subClassOf [ owl:onProperty om:hasUnit ; owl:allValuesFrom om:PrefixedLitre ] .
"""


def test_a_unit_is_of_each_class_whose_definition_it_meets(build):
    package = build(PREFIXED)
    for unit, fits in {"ml": True, "mL": True, "mg": False, "ol": False, "l": False}.items():
        assert verdicts(package, "Dose", {"hasUnit": unit}) == {fits}, unit
    assert package.shacl_conforms(f":d a :Dose ; <{OM}hasUnit> <{OM}millilitre> .")


def test_units_build_beside_a_term_that_only_a_query_reads(build):
    query = "SELECT $this { $this a ?c . ?c <http://www.w3.org/2002/07/owl#deprecated> true }"
    package = build(
        f"""{QUDT} @prefix sh: <http://www.w3.org/ns/shacl#> . :Heat owl:deprecated true .
        :S sh:targetClass :Reading ; sh:sparql [ sh:select "{query}" ] ."""
    )
    assert [entity for _, entity, _ in package.errors(":a a :Heat . :b a :Reading .")] == ["a"]
