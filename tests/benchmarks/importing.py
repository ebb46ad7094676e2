"""Importing one model and validating once: `python -m tests.benchmarks.importing`."""

import compileall
from pathlib import Path
from tempfile import TemporaryDirectory

from .measure import CORPUS, ONTOC, best_of, checked, run, script, table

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
    options = ["--name", "built", "--allow-missing-imports", "--existentials", "warn"]
    options = options[:2] if source == ACME else options
    checked(run([*ONTOC, "build", source, *options, "-o", scratch / name]))
    compileall.compile_dir(scratch / name / "src", quiet=1)  # As pip does when it installs.
    ours = f"from built.models import {model}; {model}.model_validate({document!r})"
    model_run, bare = best_of(
        20,
        ontoc=lambda: checked(run(script(ours), path=scratch / name / "src")),
        bare=lambda: checked(run(script(BARE))),
    ).values()
    times = (f"{1000 * each.seconds:.0f} ms" for each in (model_run, bare))
    return f"{name}: {model}", *times, f"{model_run.seconds / bare.seconds:.2f}"


if __name__ == "__main__":
    import sys

    with TemporaryDirectory() as folder:
        chosen = [name for name in CASES if name in sys.argv] or CASES
        header = ["Model", "ontoc", "Bare pydantic", "Our time / bare"]
        table(header, (row(name, Path(folder)) for name in chosen))
