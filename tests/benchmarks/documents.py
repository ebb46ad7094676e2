"""Documents: builds beside the LinkML chain, and validation beside `jsonschema`.

Run `python -m tests.benchmarks.documents [build|validate]`.
"""

import json
import os
import sys
import time
import timeit
from pathlib import Path
from tempfile import TemporaryDirectory

from jsonschema import Draft7Validator, FormatChecker
from referencing import Registry, Resource

from tests.support import build_package

from .measure import CORPUS, ONTOC, checked, run, table

CHAIN = ("gen-pydantic", "gen-json-schema", "gen-shacl")
CYCLONEDX = CORPUS / "cyclonedx-jsonschema"


def processor_seconds(command):
    before = sum(os.times()[2:4])
    checked(run(command))
    return sum(os.times()[2:4]) - before


def builds(folder):
    """Processor time, which other work on the machine disturbs far less than the clock's."""
    for source in ("nmdc-linkml/nmdc.yaml", "biolink-linkml/biolink-model.yaml"):
        path = CORPUS / source
        ours = processor_seconds([*ONTOC, "build", path, "-o", folder / path.stem])
        steps = [processor_seconds([Path(sys.executable).with_name(tool), path]) for tool in CHAIN]
        yield path.stem, *(f"{each:.1f} s" for each in (ours, *steps)), f"{sum(steps) / ours:.1f}×"


def validations(folder):
    package = build_package(folder / "cyclonedx", CYCLONEDX / "bom-1.6.schema.json")
    schemas = {path.name: json.loads(path.read_bytes()) for path in CYCLONEDX.glob("*.json")}
    registry = Registry().with_resources(
        (schema["$id"], Resource.from_contents(schema)) for schema in schemas.values()
    )
    # It checks the one format without which it would refuse valid documents.
    peer = Draft7Validator(
        schemas["bom-1.6.schema.json"],
        registry=registry.crawl(),
        format_checker=FormatChecker(["uri"]),
    )
    documents = [json.loads(path.read_bytes()) for path in sorted(CYCLONEDX.glob("data/valid/*"))]
    contenders = {
        "jsonschema": peer.validate,
        "check_bom": package.rules.check_bom,
        "Bom.model_validate": package.models.Bom.model_validate,
    }

    def once(validate):
        return timeit.timeit(
            lambda: [validate(each) for each in documents], timer=time.process_time, number=1
        )

    rounds = [{name: once(each) for name, each in contenders.items()} for _ in range(15)]
    best = {name: min(each[name] for each in rounds) for name in contenders}
    for name, seconds in best.items():
        target = "10×" * (name != "jsonschema")
        yield name, f"{seconds * 1000:.1f} ms", f"{best['jsonschema'] / seconds:.1f}×", target


def main(parts):
    with TemporaryDirectory() as folder:
        if "validate" in parts:
            table(["CycloneDX, 45 documents", "time", "speed", "target"], validations(Path(folder)))
        if "build" in parts:
            table(["schema", "ontoc build", *CHAIN, "chain over ontoc"], builds(Path(folder)))


if __name__ == "__main__":
    main(sys.argv[1:] or ["validate", "build"])
