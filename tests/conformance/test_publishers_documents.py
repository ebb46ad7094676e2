"""Published JSON Schema and LinkML sources, against their publishers' labels."""

import json
import re

import pytest

from ontoc.runtime.files.trees import parse_yaml
from tests.support import SHARED, build_package, needs_shared

CORPUS = SHARED / "corpus"

pytestmark = needs_shared


def labelled(name, label):
    return sorted((CORPUS / name / "data" / label).iterdir())


@pytest.fixture(scope="module")
def cyclonedx(tmp_path_factory):
    source = CORPUS / "cyclonedx-jsonschema/bom-1.6.schema.json"
    return build_package(tmp_path_factory.mktemp("cyclonedx"), source)


def test_cyclonedx_valid_documents_conform_and_come_back(cyclonedx):
    paths = labelled("cyclonedx-jsonschema", "valid")
    assert len(paths) == 45
    assert cyclonedx.validate_files(paths) == []
    for path in paths:
        document = json.loads(path.read_bytes())
        assert cyclonedx.schema_accepts("Bom", document), path.name
        bom = cyclonedx.models.Bom.model_validate_json(path.read_bytes())
        assert json.dumps(bom.model_dump(mode="json")) == json.dumps(document)
        back = cyclonedx.models.Bom.from_jsonld(bom.to_jsonld())
        assert json.dumps(back.to_json()) == json.dumps(document)


def test_cyclonedx_invalid_documents_are_refused_by_every_way_in(cyclonedx, tmp_path):
    paths = labelled("cyclonedx-jsonschema", "invalid")
    assert len(paths) == 25
    with cyclonedx.Graph(tmp_path / "store.db") as graph:
        for path in paths:
            document = json.loads(path.read_bytes())
            assert cyclonedx.errors(path), path.name
            assert not cyclonedx.model_accepts("Bom", document), path.name
            with pytest.raises(cyclonedx.Refused):
                graph.add(document)


# YAML forbids a repeated key. LinkML's loader keeps the last, and drops the data under the rest.
REPEATS_A_KEY = {
    "DataObject-Crisper-Terms-data_object_type",
    "Database-neon-story",
    "Database-neon_Biosample_to_DataObject_NEON",
    "MetatranscriptomeAnnotation-1",
    "Database-metatranscriptome_workflow-invalidDatabase",
    "MetaproteomicsAnalysis-failure-invalid_qc_failure_what",
    "NucleotideSequencing-instrument_name-retired",
}
# A bare date is text in YAML 1.2. These fail at the publisher's because YAML 1.1 makes it a date.
HAS_A_BARE_DATE = {
    "Database-plannedprocess-non-string-end_datet",
    "NomAnalysis-non-string-ended_at_time",
}
MISNAMED = {
    "ChromatograohyConfiguration": "ChromatographyConfiguration",
    "MagsAnalysisActivity": "MagsAnalysis",
}


def class_of(path):
    """The publishers begin each file's name with that of its class."""
    name = re.split("[-_.]", path.name)[0]
    return MISNAMED.get(name, name)


def verdict(package, path):
    try:
        found = package.validate_files([path], default_class=class_of(path))
    except package.InputError as error:
        return error.diagnostics[0].code
    return "invalid" if any(each.severity == "error" for each in found) else "valid"


@pytest.fixture(scope="module")
def nmdc(tmp_path_factory):
    return build_package(tmp_path_factory.mktemp("nmdc"), CORPUS / "nmdc-linkml/nmdc.yaml")


@pytest.mark.parametrize(("label", "count"), [("valid", 162), ("invalid", 159)])
def test_nmdc_labels(nmdc, label, count):
    paths = labelled("nmdc-linkml", label)
    assert len(paths) == count
    differing = {path.stem: found for path in paths if (found := verdict(nmdc, path)) != label}
    stems = {path.stem for path in paths}
    assert differing == {
        **dict.fromkeys(REPEATS_A_KEY & stems, "repeated-key"),
        **dict.fromkeys(HAS_A_BARE_DATE & stems, "valid"),
    }


def nmdc_documents(label):
    for path in labelled("nmdc-linkml", label):
        if path.stem not in REPEATS_A_KEY | HAS_A_BARE_DATE:
            [document] = parse_yaml(path.read_text(encoding="utf-8"), path)
            yield path, document


@pytest.mark.slow
def test_nmdc_documents_come_back_from_models_and_graphs(nmdc):
    for path, document in nmdc_documents("valid"):
        model = getattr(nmdc.models, class_of(path))
        instance = model.model_validate(document)
        text = json.dumps(document, default=str)
        assert json.dumps(instance.model_dump(), default=str) == text, path.name
        assert json.dumps(model.from_graph(instance.to_graph()).to_json(), default=str) == text
        assert nmdc.errors(nmdc.write(json.dumps(instance.to_jsonld()), ".jsonld")) == []


@pytest.mark.slow
def test_nmdc_schema_json_refuses_no_valid_document_and_the_store_each_invalid_one(nmdc, tmp_path):
    for path, document in nmdc_documents("valid"):
        assert nmdc.schema_accepts(class_of(path), document), path.name
    with nmdc.Graph(tmp_path / "store.db") as graph:
        for path in labelled("nmdc-linkml", "invalid"):
            if path.stem not in REPEATS_A_KEY | HAS_A_BARE_DATE:
                with pytest.raises(nmdc.Refused):
                    graph.load(path, default_class=class_of(path))


@pytest.mark.slow
def test_biolink_labels(tmp_path):
    biolink = build_package(tmp_path, CORPUS / "biolink-linkml/biolink-model.yaml")
    for label in ("valid", "invalid"):
        paths = labelled("biolink-linkml", label)
        assert [verdict(biolink, path) for path in paths] == [label] * 2
    assert all(getattr(biolink.models, name) for name in biolink.models.__all__)
    gene = biolink.models.NamedThing.model_validate(
        {"id": "NCBIGene:1401", "category": ["biolink:NamedThing", "biolink:Gene"], "symbol": "CRP"}
    )
    assert type(gene) is biolink.models.Gene


def test_personinfo_has_the_one_fault_that_linkml_also_finds(tmp_path):
    """Its example uses a slot's name, and the schema gives that slot an alias."""
    package = build_package(tmp_path, CORPUS / "personinfo-linkml/personinfo.yaml")
    found = package.violations(CORPUS / "personinfo-linkml/data/example_personinfo_data.yaml")
    errors = [(each["code"], each["path"]) for each in found if each["severity"] == "error"]
    assert errors == [("unknown-field", "/persons/0/age_in_years")]
