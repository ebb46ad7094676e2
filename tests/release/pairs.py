"""Two versions of an ontology, and the diff between them."""

import json
import subprocess

from tests.support import HEADER, ontoc_command


def restriction(on, **parts):
    said = " ; ".join(f"owl:{key} {value}" for key, value in parts.items())
    return f"[ a owl:Restriction ; owl:onProperty {on} ; {said} ]"


def restricted(datatype, **facets):
    said = " ".join(f"[ xsd:{key} {value} ]" for key, value in facets.items())
    return f"[ a rdfs:Datatype ; owl:onDatatype xsd:{datatype} ; owl:withRestrictions ( {said} ) ]"


def union(*classes):
    return f"[ a owl:Class ; owl:unionOf ( {' '.join(classes)} ) ]"


def one_of(*literals):
    return f"[ a rdfs:Datatype ; owl:oneOf ( {' '.join(literals)} ) ]"


def project(folder, turtle, *, overlay="{}", name="shop", config="", files=None):
    """A project folder with this ontology."""
    folder.mkdir(parents=True, exist_ok=True)
    settings = f'name = "{name}"\nsources = ["shop.ttl"]\noverlay = "overlay.yaml"\n{config}\n'
    own = {"shop.ttl": HEADER + turtle, "overlay.yaml": overlay, "ontoc.toml": settings}
    for path, text in {**own, **(files or {})}.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_text(text, encoding="utf-8")
    return folder


def diff(old, new, *options):
    result = ontoc_command("diff", old, new, "--format", "json", *options)
    assert result.exit_code in (0, 1), result.output
    report = json.loads(result.stdout)
    assert result.exit_code == (report["bump"] == "major" or bool(report.get("entities")))
    return report


def changes(report):
    """Each change as its id, its subject and whom it breaks."""
    return {" ".join((each["id"], each["subject"], *each["breaks"])) for each in report["changes"]}


def succeeds(*arguments):
    result = ontoc_command(*arguments)
    assert result.exit_code == 0, result.output
    return result


def git(folder, *arguments):
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.org"]
    command = ["git", *identity, "-C", folder, *arguments]
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout.strip()


SHOP = """
:Product a owl:Class .
:sku a owl:DatatypeProperty , owl:FunctionalProperty ;
    rdfs:domain :Product ; rdfs:range xsd:string .
:price a owl:DatatypeProperty ; rdfs:domain :Product ; rdfs:range xsd:decimal .
"""
SKU_REQUIRED = f":Product rdfs:subClassOf {restriction(':sku', minCardinality=1)} ."
UNENFORCEABLE = f":sku rdfs:range {restricted('string', minInclusive=3)} ."
