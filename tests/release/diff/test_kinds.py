"""A before and an after for each kind of change."""

import re

import pytest

from ontoc.release.diff.changes import Kind
from tests.release.pairs import changes, diff, one_of, project, restricted, restriction, union
from tests.support import ROOT

BASE = """
:A a owl:Class . :B a owl:Class .
:p a owl:DatatypeProperty . :r a owl:ObjectProperty . :s a owl:ObjectProperty .
"""
WRITERS, ALL = "data python tools", "data python tools readers"
ON_A = ":p rdfs:domain :A ."
TEXT = f"{ON_A} :p rdfs:range xsd:string ."
SINGLE = f"{TEXT} :p a owl:FunctionalProperty ."
C = ":C a owl:Class ."


def under(on, of=":A", **parts):
    return f"{of} rdfs:subClassOf {restriction(on, **parts)} ."


def ranged(values):
    return f"{ON_A} :p rdfs:range {values} ."


def named(definition):
    return f":T a rdfs:Datatype ; owl:equivalentClass {definition} ."


def shaped(parts, owner="[] sh:targetClass :A ;", path=":p"):
    return f"{SHACL} {owner} sh:property [ sh:path {path} ; {parts} ] ."


def ruled(clause, text="It holds.", more=""):
    rules = f"A: {{fit: {{text: {text}, {clause}}}}}"
    return {"turtle": f"{SINGLE} {more}", "files": {"rules.yaml": rules}}


SHORT, ADVICE = "require: len(self.p) < 9", "when: len(self.p) < 9, advise: Wait."
UNREFERRED = restriction("[ owl:inverseOf :s ]", maxCardinality=0)
SHACL = "@prefix sh: <http://www.w3.org/ns/shacl#> ."
REFERRED, NEGATED = (shaped(f"sh:{word} :S", path=":r") for word in ("node", "not"))

# Before, after, the bump, and every change that is reported. A dict is the arguments of a project.
PAIRS = {
    "nothing": (TEXT, TEXT, "none", []),
    "the package's name": ("", {"name": "store"}, "major", ["package-renamed shop python"]),
    "a class goes": (C, "", "major", [f"class-removed C {ALL}"]),
    "a class comes": ("", C, "minor", ["class-added C"]),
    "a class comes with its own demands": (
        TEXT,
        f"{TEXT} {C} :C rdfs:subClassOf :A ; owl:disjointWith :B ."
        + under(":p", ":C", minCardinality=1),
        "minor",
        ["class-added C"],
    ),
    "a property goes": (
        ":q a owl:DatatypeProperty ; rdfs:domain :A .",
        "",
        "major",
        [f"property-removed q {ALL}"],
    ),
    "an optional property comes": (
        "",
        ":q a owl:DatatypeProperty , owl:FunctionalProperty ; rdfs:domain :A .",
        "minor",
        ["property-added q"],
    ),
    "a required property comes": (
        "",
        f":q a owl:DatatypeProperty ; rdfs:domain :A . {under(':q', minCardinality=1)}",
        "major",
        ["property-added q", f"field-required A.q {WRITERS}"],
    ),
    "a datatype goes": (named(one_of('"a"')), "", "major", ["datatype-removed T python"]),
    "a datatype comes": ("", named(one_of('"a"')), "minor", ["datatype-added T"]),
    "an unused datatype narrows": (
        named(one_of('"a"', '"b"')),
        named(one_of('"a"')),
        "major",
        ["range-narrowed T python"],
    ),
    "an individual goes": (":i a :A .", "", "major", [f"individual-removed ex:i {WRITERS}"]),
    "an individual comes": (TEXT, f'{TEXT} :i a :A ; :p "x" .', "minor", ["individual-added ex:i"]),
    "an individual comes and takes a key": (
        f"{TEXT} :A owl:hasKey ( :p ) .",
        f'{TEXT} :A owl:hasKey ( :p ) . :i a :A ; :p "x" .',
        "major",
        ["individual-added ex:i", f"individual-changed ex:i {WRITERS}"],
    ),
    "an individual comes and holds another to a limit that data may pass": (
        f":k a :A . :r rdfs:range {UNREFERRED} .",
        f":k a :A . :r rdfs:range {UNREFERRED} . :i a :B ; :r :k .",
        "major",
        ["individual-added ex:i", f"individual-changed ex:i {WRITERS}"],
    ),
    "an individual joins a class that data may not refer to": (
        f":k a :A . :B rdfs:subClassOf {UNREFERRED} .",
        f":k a :A , :B . :B rdfs:subClassOf {UNREFERRED} .",
        "major",
        [f"individual-changed ex:k {WRITERS}"],
    ),
    "an individual changes class": (
        ":i a :A .",
        ":i a :B .",
        "major",
        [f"individual-changed ex:i {WRITERS}", "fact-added ex:i"],
    ),
    "an individual gains a fact": (":i a :A .", ':i a :A ; :p "x" .', "minor", ["fact-added ex:i"]),
    "a rename": (
        TEXT,
        {"turtle": TEXT, "overlay": "slots: {p: {rename: title}}"},
        "major",
        [f"term-renamed p {ALL}"],
    ),
    "a prefix": (
        "",
        {"overlay": "prefixes: {shop: 'https://example.org/ex/'}"},
        "major",
        [f"prefix-changed ex: {WRITERS}"],
    ),
    "a parent goes": (":B rdfs:subClassOf :A .", "", "major", [f"parent-removed B {ALL}"]),
    "a parent comes": (TEXT, f"{TEXT} :B rdfs:subClassOf :A .", "minor", ["parent-added B"]),
    "a parent comes between": (
        ":B rdfs:subClassOf :A .",
        f"{C} :B rdfs:subClassOf :C . :C rdfs:subClassOf :A .",
        "minor",
        ["class-added C", "parent-added B"],
    ),
    "a parent brings a demand": (
        TEXT + under(":p", minCardinality=1),
        TEXT + under(":p", minCardinality=1) + ":B rdfs:subClassOf :A .",
        "major",
        ["parent-added B", f"field-required B.p {WRITERS}"],
    ),
    "a parent brings a disjointness": (
        f"{C} :A owl:disjointWith :B .",
        f"{C} :A owl:disjointWith :B . :C rdfs:subClassOf :A .",
        "major",
        ["parent-added C", f"constraint-added C {WRITERS}"],
    ),
    "a super-property goes": (
        ":r rdfs:subPropertyOf :s .",
        "",
        "major",
        [f"inference-removed r {ALL}"],
    ),
    "a super-property comes": ("", ":r rdfs:subPropertyOf :s .", "minor", ["inference-added r"]),
    "transitivity meets a constraint": (
        ":r a owl:IrreflexiveProperty .",
        ":r a owl:IrreflexiveProperty , owl:TransitiveProperty .",
        "major",
        ["inference-added r", f"constraint-added r {WRITERS}"],
    ),
    "a field becomes required": (
        SINGLE,
        SINGLE + under(":p", minCardinality=1),
        "major",
        [f"field-required A.p {WRITERS}"],
    ),
    "a field becomes optional": (
        SINGLE + under(":p", minCardinality=1),
        SINGLE,
        "major",
        ["field-optional A.p readers", "constraint-loosened A.p"],
    ),
    "a field becomes plural": (
        SINGLE,
        TEXT,
        "major",
        [f"field-plural p {ALL}", "constraint-loosened p"],
    ),
    "a field becomes single": (
        TEXT,
        SINGLE,
        "major",
        [f"field-single p {ALL}", f"maximum-lowered p {WRITERS}"],
    ),
    "a maximum falls": (
        TEXT + under(":p", maxCardinality=5),
        TEXT + under(":p", maxCardinality=3),
        "major",
        [f"maximum-lowered A.p {WRITERS}"],
    ),
    "a maximum rises": (
        TEXT + under(":p", maxCardinality=3),
        TEXT + under(":p", maxCardinality=5),
        "minor",
        ["constraint-loosened A.p"],
    ),
    "a domain widens": (
        ON_A,
        f":p rdfs:domain {union(':A', ':B')} .",
        "minor",
        ["field-added B.p", "constraint-loosened p"],
    ),
    "a domain narrows": (
        f":p rdfs:domain {union(':A', ':B')} .",
        ON_A,
        "major",
        ["field-removed B.p python tools readers", f"domain-narrowed p {WRITERS}"],
    ),
    "a field moves up, and its tool with it": (
        f"{ON_A} :A rdfs:subClassOf :B .",
        ":p rdfs:domain :B . :A rdfs:subClassOf :B .",
        "major",
        ["field-added B.p", "constraint-loosened p", "tool-removed update_A_p python tools"],
    ),
    "a bound tightens": (
        ranged(restricted("decimal", minInclusive=0)),
        ranged(restricted("decimal", minExclusive=0)),
        "major",
        [f"range-narrowed p {WRITERS}"],
    ),
    "a bound loosens": (
        ranged(restricted("decimal", minExclusive=0.5, maxInclusive=9)),
        ranged(restricted("decimal", minInclusive=0)),
        "minor",
        ["constraint-loosened p"],
    ),
    "a date's bound loosens": (
        ranged(restricted("date", maxInclusive='"2030-01-01"^^xsd:date')),
        ranged(restricted("date", maxInclusive='"2040-01-01"^^xsd:date')),
        "minor",
        ["constraint-loosened p"],
    ),
    "a length loosens": (
        ranged(restricted("string", maxLength=20)),
        ranged(restricted("string", maxLength=200)),
        "minor",
        ["constraint-loosened p"],
    ),
    "a pattern changes": (
        ranged(restricted("string", pattern='"[a-c]+"')),
        ranged(restricted("string", pattern='"[a-z]+"')),
        "major",
        [f"range-narrowed p {WRITERS}"],
    ),
    "a choice goes": (
        ranged(one_of('"a"', '"b"')),
        ranged(one_of('"a"')),
        "major",
        [f"range-narrowed p {WRITERS}"],
    ),
    "a choice comes": (
        ranged(one_of('"a"')),
        ranged(one_of('"a"', '"b"')),
        "minor",
        ["constraint-loosened p"],
    ),
    "choices give way to any text": (
        ranged(one_of('"a"')),
        TEXT,
        "major",
        ["type-widened p readers", "constraint-loosened p"],
    ),
    "integers become decimals": (
        ranged("xsd:integer"),
        ranged("xsd:decimal"),
        "major",
        ["type-widened p readers", "constraint-loosened p"],
    ),
    "an integer gets more room": (
        ranged("xsd:short"),
        ranged("xsd:integer"),
        "minor",
        ["constraint-loosened p"],
    ),
    "a reference widens": (
        ":r rdfs:range :A .",
        f":r rdfs:range {union(':A', ':B')} .",
        "major",
        ["type-widened r readers", "constraint-loosened r"],
    ),
    "entities nest": (
        ":r rdfs:domain :A .",
        {"turtle": ":r rdfs:domain :A .", "overlay": "slots: {r: {inlined: true}}"},
        "major",
        [f"form-changed r {ALL}", "tool-removed link_r python tools"],
    ),
    "a free property gets a field": (
        "",
        under(":p", minCardinality=0),
        "major",
        ["field-added A.p", "form-changed A.p data tools"],
    ),
    "a key": (TEXT, f"{TEXT} :A owl:hasKey ( :p ) .", "major", [f"key-added A {WRITERS}"]),
    "a disjointness": ("", ":A owl:disjointWith :B .", "major", [f"constraint-added A {WRITERS}"]),
    "an error becomes a warning": (
        ":A owl:disjointWith :B .",
        {"turtle": ":A owl:disjointWith :B .", "overlay": "warn: [A]"},
        "minor",
        ["constraint-loosened A"],
    ),
    "a warning becomes an error": (
        {"turtle": ":A owl:disjointWith :B .", "overlay": "warn: [A]"},
        ":A owl:disjointWith :B .",
        "major",
        [f"constraint-added A {WRITERS}"],
    ),
    "a warning comes": (
        "",
        {"turtle": ":A owl:disjointWith :B .", "overlay": "warn: [A]"},
        "minor",
        ["warning-added A"],
    ),
    "a shape requires a value": (
        shaped("sh:maxCount 1"),
        shaped("sh:maxCount 1 ; sh:minCount 1"),
        "major",
        [f"field-required A.p {WRITERS}"],
    ),
    "a shape loosens": (
        shaped("sh:datatype xsd:string ; sh:maxLength 5"),
        shaped("sh:datatype xsd:string ; sh:maxLength 9"),
        "minor",
        ["constraint-loosened A.p"],
    ),
    "a shape gains an optional property": (
        shaped("sh:maxCount 1"),
        shaped("sh:maxCount 1") + shaped("sh:maxCount 1 ; sh:datatype xsd:date", path=":q"),
        "minor",
        ["property-added q"],
    ),
    "a shape with no target tightens": (
        REFERRED + shaped("sh:minCount 1", ":S"),
        REFERRED + shaped("sh:minCount 2", ":S"),
        "major",
        [f"constraint-added ex:S.p {WRITERS}"],
    ),
    "an empty shape gets its first constraint": (
        REFERRED,
        REFERRED + shaped("sh:minCount 1", ":S"),
        "major",
        [f"constraint-added ex:S.p {WRITERS}"],
    ),
    "a shape loosens under a negation": (
        NEGATED + shaped("sh:minCount 2", ":S"),
        NEGATED + shaped("sh:minCount 1", ":S"),
        "major",
        [f"constraint-added A.r {WRITERS}", "constraint-loosened ex:S.p"],
    ),
    "a requirement comes": (SINGLE, ruled(SHORT), "major", [f"rule-tightened A.fit {WRITERS}"]),
    "a requirement reaches a further class": (
        ruled(SHORT),
        ruled(SHORT, more=":B rdfs:subClassOf :A ."),
        "major",
        [f"rule-tightened A.fit {WRITERS}", "parent-added B"],
    ),
    "a rule goes": (ruled(SHORT), SINGLE, "major", ["rule-removed A.fit python"]),
    "advice comes": (SINGLE, ruled(ADVICE), "minor", ["rule-added A.fit"]),
    "advice changes": (
        ruled(ADVICE),
        ruled(ADVICE.replace("9", "5")),
        "minor",
        ["rule-changed A.fit"],
    ),
    "a rule's words": (
        ruled(SHORT),
        ruled(SHORT, "It is short."),
        "patch",
        ["wording-changed A.fit"],
    ),
    "a deprecation": ("", ":A owl:deprecated true .", "minor", ["term-deprecated A"]),
    "a comment": ("", ':A rdfs:comment "One." .', "patch", ["wording-changed A"]),
    "a prompt": (
        "",
        {"files": {"prompts/a.md": "Ask."}},
        "patch",
        ["content-changed prompts/a.md"],
    ),
    "the same in other words": (
        SINGLE + under(":p", cardinality=1),
        SINGLE + under(":p", minCardinality=1),
        "patch",
        ["content-changed the schema"],
    ),
}
ELSEWHERE = {
    "export-removed",
    "export-added",
    "runtime-changed",
    "unenforced-added",
    "term-changed",
}
"""The kinds that test_packages.py has the pairs for."""


def side(folder, given):
    arguments = {"turtle": given} if isinstance(given, str) else {"turtle": "", **given}
    return project(folder, **{**arguments, "turtle": BASE + arguments["turtle"]})


@pytest.mark.parametrize(("before", "after", "bump", "expected"), PAIRS.values(), ids=PAIRS)
def test_pair(tmp_path, before, after, bump, expected):
    report = diff(side(tmp_path / "old", before), side(tmp_path / "new", after))
    assert (report["bump"], changes(report)) == (bump, set(expected))


def test_each_kind_has_a_pair():
    paired = {change.split()[0] for *_, expected in PAIRS.values() for change in expected}
    assert paired | ELSEWHERE == {kind.id for kind in Kind}


def test_the_manual_lists_each_kind_with_its_bump_and_whom_it_breaks():
    text = (ROOT / "docs/diff.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| `([a-z-]+)` \| (major|minor|patch) \|([a-z, ]*)\|", text, re.MULTILINE)
    assert [(name, bump, whom.strip()) for name, bump, whom in rows] == [
        (kind.id, str(kind.bump), ", ".join(kind.breaks)) for kind in Kind
    ]
