"""The JSON Schema Test Suite's required tests, run through the generated packages."""

import json

import pytest
from jsonschema import Draft202012Validator

from tests.support import SHARED, build_package, needs_shared

SUITE = SHARED / "suites/json-schema"
DIALECTS = {
    "draft2020-12": "https://json-schema.org/draft/2020-12/schema",
    "draft7": "http://json-schema.org/draft-07/schema#",
}
QUICK = ("unevaluatedProperties", "uniqueItems", "items")

pytestmark = needs_shared


def suite_files():
    for draft in DIALECTS:
        for path in sorted((SUITE / "tests" / draft).glob("*.json")):
            quick = draft == "draft2020-12" and path.stem in QUICK
            yield pytest.param(
                path, id=f"{draft}-{path.stem}", marks=[] if quick else pytest.mark.slow
            )


def packages(path, folder):
    """Each group with its package and its root class. Groups that name no URI share a package."""
    groups = json.loads(path.read_text(encoding="utf-8"))
    batches = [[]]
    for number, group in enumerate(groups):
        schema = group["schema"]
        if isinstance(schema, dict):
            schema = {"$schema": DIALECTS[path.parent.name], **schema}
        source = folder / f"case{number}x.json"
        source.write_text(json.dumps(schema), encoding="utf-8")
        entry = (group, source, f"Case{number}x")
        batches.append([entry]) if '"$id"' in json.dumps(schema) else batches[0].append(entry)
    for number, batch in enumerate(filter(None, batches)):
        sources = [source for _, source, _ in batch]
        package = build_package(folder / f"out{number}", *sources, imports=(SUITE / "remotes",))
        yield from ((group, package, name) for group, _, name in batch)


@pytest.mark.parametrize("path", list(suite_files()))
def test_every_output_gives_the_suites_verdict(path, tmp_path):
    wrong = []
    for group, package, name in packages(path, tmp_path):
        model, check = (
            getattr(package.models, name),
            getattr(package.rules, f"check_{name.lower()}"),
        )
        emitted = {**package.json("schema.json"), "$ref": f"#/$defs/{name}"}
        for case in group["tests"]:
            data, valid = case["data"], case["valid"]
            verdicts = {
                "model": package.model_accepts(name, data),
                "checker": all(each.severity == "warning" for each in check(data)),
            }
            if "\\p{" not in json.dumps(group["schema"]):  # Python's `re` has no such classes.
                verdicts["schema.json"] = Draft202012Validator(emitted).is_valid(data)
            wrong += [
                (group["description"], case["description"], by)
                for by in verdicts
                if verdicts[by] != valid
            ]
            if valid and verdicts["model"]:
                instance = model.model_validate(data)
                assert json.dumps(instance.model_dump(mode="json")) == json.dumps(data)
                back = model.from_jsonld(instance.to_jsonld())
                assert json.dumps(back.to_json()) == json.dumps(data)
    assert wrong == []
