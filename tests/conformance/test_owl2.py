"""The W3C OWL 2 test cases in RDF/XML. A case holds its own individuals, so a build judges them."""

import csv
from collections import Counter

import pytest

from ontoc.build import compile_package
from ontoc.config import Options, configured
from ontoc.runtime.errors import InputError
from ontoc.runtime.values.iris import TYPE
from tests.support import SHARED, needs_shared

pytestmark = needs_shared

SUITE = SHARED / "suites/owl2"

# The inconsistent cases that are caught, by the fault that each is about. Model-labelled.
# Most others break a closed world for want of some value, which is not their point.
CAUGHT = {
    "disjoint": """
        DisjointClasses-002 WebOnt-I4.5-002 WebOnt-description-logic-101
        WebOnt-description-logic-103 WebOnt-description-logic-104
        rdfbased-sem-bool-complement-inst rdfbased-sem-eqdis-disclass-eqclass
        rdfbased-sem-eqdis-disclass-inst rdfbased-sem-eqdis-disclass-irrflxv
        rdfbased-sem-ndis-alldisjointclasses-fw""",
    "disjoint-properties": """
        New-Feature-DisjointDataProperties-001 rdfbased-sem-eqdis-disprop-eqprop
        rdfbased-sem-eqdis-disprop-inst rdfbased-sem-eqdis-disprop-irrflxv
        rdfbased-sem-ndis-alldisjointproperties-fw""",
    "irreflexive": """
        Footnote-not-about-self New-Feature-IrreflexiveProperty-001
        rdfbased-sem-char-irreflexive-inst""",
    "asymmetric": """
        New-Feature-AsymmetricProperty-001 rdfbased-sem-char-asymmetric-inst
        rdfbased-sem-char-asymmetric-term""",
    "max-count": """
        New-Feature-Keys-006 WebOnt-maxCardinality-001 WebOnt-miscellaneous-203
        WebOnt-miscellaneous-204 rdfbased-sem-restrict-maxcard-inst-obj-zero
        rdfbased-sem-restrict-maxqcr-inst-obj-zero""",
    "forbidden-value": """
        New-Feature-NegativeDataPropertyAssertion-001
        New-Feature-NegativeObjectPropertyAssertion-001
        rdfbased-sem-npa-dat-fw rdfbased-sem-npa-ind-fw""",
    "different": """
        rdfbased-sem-eqdis-different-sameas rdfbased-sem-ndis-alldifferent-fw
        rdfbased-sem-ndis-alldifferent-fw-distinctmembers""",
    "key": "New-Feature-Keys-002",
    "domain": "WebOnt-disjointWith-010",
    "nothing": """
        New-Feature-BottomDataProperty-001 New-Feature-BottomObjectProperty-001
        WebOnt-Nothing-001 rdfbased-sem-class-nothing-ext rdfbased-sem-eqdis-different-irrflxv""",
    "empty-class": """
        WebOnt-description-logic-102 WebOnt-description-logic-105 WebOnt-description-logic-109
        WebOnt-description-logic-641 WebOnt-description-logic-642 WebOnt-description-logic-643
        WebOnt-description-logic-644""",
}
CONTRADICTIONS = {*CAUGHT} - {"max-count", "key", "domain"}
"""The faults that neither unique names nor a closed world can bring about."""


def findings(case, output):
    """The codes of a case's errors, `nothing` or `empty-class` for an impossible individual."""
    sources = [SUITE / "cases" / case / "premise.rdf"]
    try:
        built = compile_package(configured(sources, Options(name="case", output=output)))
    except InputError as error:
        return {f"refused: {error.diagnostics[0].code}"}
    errors = [each for each in built.ledger["known_violations"] if each["severity"] == "error"]
    found = {
        "nothing" if each["message"] == "it must be nothing at all" else each["code"]
        for each in errors
    }
    individuals = built.model.schema.individuals.values()
    types = {iri for each in individuals for iri in each.facts.get(TYPE, ())}
    return found | ({"empty-class"} if types & built.ledger["empty_classes"].keys() else set())


def cases(kind):
    with (SUITE / "INDEX.tsv").open(encoding="utf-8") as index:
        rows = list(csv.DictReader(index, delimiter="\t"))
    return {
        row["id"]: row["profiles"].split(",")
        for row in rows
        if "premise.rdf" in row["files"] and ("InconsistencyTest" in row["types"]) == kind
    }


def test_inconsistent_cases_are_caught_for_their_own_reason(tmp_path):
    inconsistent = cases(True)
    found = {case: findings(case, tmp_path) for case in inconsistent}
    reasons = {case: code for code, names in CAUGHT.items() for case in names.split()}
    assert {case: found[case] for case, code in reasons.items() if code not in found[case]} == {}
    assert {case for case in found if found[case] & CONTRADICTIONS} - reasons.keys() == set()
    in_rl = {case for case, profiles in inconsistent.items() if "RL" in profiles}
    assert in_rl and in_rl <= reasons.keys()
    rest = Counter(
        "missed" if not codes else "refused" if "refused" in min(codes) else "another violation"
        for case, codes in found.items()
        if case not in reasons
    )
    print(f"{len(reasons)} of {len(found)} caught, and all {len(in_rl)} in RL; {dict(rest)}")


@pytest.mark.slow
def test_no_other_case_is_called_contradictory_or_ends_in_a_traceback(tmp_path):
    found = {case: findings(case, tmp_path) for case in cases(False)}
    assert {case: codes for case, codes in found.items() if codes & CONTRADICTIONS} == {}
    refusals = Counter(code for codes in found.values() for code in codes if "refused" in code)
    assert refusals.keys() <= {"refused: empty", "refused: wrong-kind"} | {
        "refused: missing-import",  # WebOnt-imports-012 names its import, and holds none of it.
        "refused: syntax",  # FS2RDF-literals-ar uses rdf:Description as a property.
        "refused: too-deep",  # WebOnt-I5.26-007 has an expression that holds itself.
    }
    print(f"{len(found)} other cases; {dict(refusals)}")
