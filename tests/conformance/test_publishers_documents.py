"""Published JSON Schema and LinkML sources, against their publishers' labels."""

import json

import pytest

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
