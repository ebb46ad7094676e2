"""Deprecated terms warn at the user's own line, and type checkers see them."""

import json
import re
import subprocess
import sys
import warnings

import pytest

from tests.support import EX, MYPY, build_turtle

ONTOLOGY = """
:Old a owl:Class ; owl:deprecated true .
:Live a owl:Class ; rdfs:subClassOf :Old .
:Item a owl:Class .
:Strict a owl:Class ; rdfs:subClassOf :Item ,
    [ a owl:Restriction ; owl:onProperty :code ; owl:minCardinality 1 ] .
:title a owl:DatatypeProperty ; rdfs:domain :Item ; rdfs:range xsd:string .
:code a owl:DatatypeProperty , owl:FunctionalProperty ; owl:deprecated true ;
    rdfs:domain :Item ; rdfs:range xsd:string .
:formerPart a owl:ObjectProperty ; owl:deprecated true ; rdfs:domain :Item ; rdfs:range :Item .
:gone a :Item ; owl:deprecated true ; rdfs:comment "It was the first." .
:kept a :Item .
"""

# Each use, and the term that it must name.
DEPRECATED = {
    "models.Old()": "Old",
    "item.code": "code",
    "item.former_part": "former_part",
    "properties.code.get(item)": "code",
    "properties.code.set(item, 'x')": "code",
    "individuals.gone": "gone",
    "tools.create_Old()": "Old",
    "tools.update_Item_code(id=item.ref, value='x')": "code",
    "tools.link_formerPart(subject=item.ref, object=individuals.kept)": "formerPart",
}
AT_RUN_TIME_ONLY = {
    "models.Item(code='x')": "code",
    "models.Strict.model_validate({'code': 'x'})": "code",
    "models.Old.model_validate_json('{}')": "Old",
    "tools.create_Old.invoke({})": "Old",
    "tools.create_Item(code='x')": "code",
}
LIVE = [
    "models.Live()",
    "models.Item(title=['x']).title",
    "item.model_dump_json()",
    "repr(item)",
    "properties.title.get(item)",
    "individuals.kept",
    "tools.create_Item(title=['x'])",
    "tools.update_Item_title(id=item.ref, value=['x'])",
]


@pytest.fixture(scope="module")
def package(tmp_path_factory):
    return build_turtle(tmp_path_factory.mktemp("deprecation"), ONTOLOGY)


def warnings_of(package, use):
    names = {name: getattr(package, name) for name in ("models", "properties", "individuals")}
    names |= {"tools": package.tools, "item": package.models.Item(id=EX + "i")}
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        eval(compile(use, "service.py", "eval"), names)
    return caught


@pytest.mark.parametrize(("use", "term"), (DEPRECATED | AT_RUN_TIME_ONLY).items())
def test_a_use_warns_at_its_own_line(package, use, term):
    caught = warnings_of(package, use)
    assert {(each.category, each.filename) for each in caught} == {
        (DeprecationWarning, "service.py")
    }
    assert all(str(each.message).startswith(f"{term} is deprecated.") for each in caught)


@pytest.mark.parametrize("use", LIVE)
def test_live_terms_are_silent(package, use):
    assert warnings_of(package, use) == []


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_deprecated_terms_still_work(package):
    item = package.models.Item(code="x", former_part=[package.individuals.gone])
    assert item.to_json() == {"type": "Item", "code": "x", "formerPart": [EX + "gone"]}
    assert not package.model_accepts("Strict", {})
    assert not package.model_accepts("Item", {"code": 3})


def checked(package, checker):
    """The lines of a service at which a type checker sees a deprecation. Nothing else may fail."""
    uses = [*DEPRECATED, *LIVE, "models.Strict(code='x')"]
    head = [
        f"from {package.name} import individuals, models, properties, tools",
        "item = models.Item()",
    ]
    folder = package.folder.parent
    (folder / "service.py").write_text("\n".join([*head, *(f"print({use})" for use in uses)]))
    (folder / "pyrightconfig.json").write_text(json.dumps({"typeCheckingMode": "strict"}))
    command = [sys.executable, "-m", *checker, "service.py", package.name]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    report = done.stdout
    errors = re.findall(r"(\S+):(\d+):(?:\d+ -)? error: (.*)", report)
    assert all(f.endswith("service.py") and "deprecated" in text for f, _, text in errors), report
    return {uses[int(line) - len(head) - 1] for _, line, _ in errors}


@pytest.mark.slow
def test_mypy_sees_each(package):
    checker = [*MYPY, "--enable-error-code=deprecated", "--exclude=_runtime"]
    marked = checked(package, checker)
    assert marked == set(DEPRECATED)


@pytest.mark.slow
def test_pyright_sees_each_but_an_individual(package):
    marked = checked(package, ["pyright", "--pythonpath", sys.executable])
    assert marked == set(DEPRECATED) - {"individuals.gone"}
