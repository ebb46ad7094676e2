"""Importing one model and validating once: `python -m tests.benchmarks.importing`."""

from argparse import ArgumentParser
from pathlib import Path

from .installed import built, scratch_folder
from .measure import CORPUS, best_of, checked, run, script, table

ACME = Path(__file__).parents[2] / "schemas/acme/acme.ttl"
BARE = """
from pydantic import BaseModel
class Thing(BaseModel):
    name: str
Thing.model_validate({"name": "x"})
"""
CASES = {
    "acme": (ACME, "Product", {"name": "Lamp", "price": 2, "category": "home"}),
    "schema.org": (CORPUS / "schemaorg/schemaorg-current-https.ttl", "Person", {"name": ["Ada"]}),
    "CCO": (CORPUS / "cco/CommonCoreOntologiesMerged.ttl", "Person", {}),
    "HPO": (CORPUS / "hpo-obo/hp.obo", "Seizure", {}),
}


def row(name, scratch):
    source, model, document = CASES[name]
    options = ["--allow-missing-imports", "--existentials", "warn"] * (source != ACME)
    package = built(source, scratch / name, *options)
    ours = f"from built.models import {model}; {model}.model_validate({document!r})"
    model_run, bare = best_of(
        30,
        ontoc=lambda: checked(run(script(ours), path=package)),
        bare=lambda: checked(run(script(BARE))),
    ).values()
    times = (f"{1000 * each.seconds:.0f} ms" for each in (model_run, bare))
    return f"{name}: {model}", *times, f"{model_run.seconds / bare.seconds:.2f}", "1.1"


if __name__ == "__main__":
    parser = ArgumentParser()
    parser.add_argument("names", nargs="*", default=CASES, help=", ".join(CASES))
    parser.add_argument("--keep", metavar="FOLDER", help="where the packages stay between runs")
    given = parser.parse_args()
    with scratch_folder(given.keep) as folder:
        header = ["Model", "ontoc", "Bare pydantic", "Our time / bare", "Target"]
        table(header, (row(name, folder) for name in given.names))
