"""The time for each class of HPO, read from OBO, beside that of CCO.

Run it with `python -m tests.benchmarks.scale`.
"""

import json
from functools import partial
from tempfile import TemporaryDirectory

from .measure import CORPUS, ONTOC, best_of, checked, run, table

SOURCES = {"CCO": "cco/CommonCoreOntologiesMerged.ttl", "HPO": "hpo-obo/hp.obo"}


def build(source):
    with TemporaryDirectory() as folder:
        return checked(run([*ONTOC, "build", CORPUS / source, "-o", folder, "--format", "json"]))


def classes(result):
    report, _ = json.JSONDecoder().raw_decode(result.output, result.output.index("{\n"))
    return report["summary"]["classes"]


def main():
    runs = best_of(2, **{name: partial(build, source) for name, source in SOURCES.items()})
    each = {name: result.seconds / classes(result) for name, result in runs.items()}
    table(
        ["Ontology", "Classes", "Build", "Time a class, over CCO's"],
        (
            [name, f"{classes(result):,}", result, f"{each[name] / each['CCO']:.2f}×"]
            for name, result in runs.items()
        ),
    )


if __name__ == "__main__":
    main()
