"""Expected figures are counted by hand from the files."""

import json

import pytest

from tests.support import ROOT

GOLD = ROOT / "schemas/mops/data/valid/mop-1.yaml"


@pytest.fixture
def scored(mops, tmp_path):
    def scored(found, gold=GOLD, package=mops):
        store = "--store", tmp_path / "graph.db"
        assert package.command("load", found, *store).exit_code == 0
        return json.loads(package.command("score", gold, *store, "--format", "json").stdout)

    return scored


def test_ids_and_spellings_of_numbers_do_not_count(mops, scored):
    text = GOLD.read_text(encoding="utf-8").replace("mops:", "mops:other-").replace("65", "65.0")
    score = scored(mops.write(text, ".yaml"))
    assert (score["f1"], score["gold"], score["entities"]["right"]) == (1, 33, 9)


def test_a_wrong_value_costs_both_and_a_missing_step_costs_recall(mops, scored):
    text = GOLD.read_text(encoding="utf-8").replace("mops:", "mops:other-").replace("80", "90")
    score = scored(mops.write(text.replace("- {order: 3, action: filter}", ""), ".yaml"))
    assert (score["right"], score["found"], score["gold"]) == (28, 29, 33)
    assert (score["precision"], score["recall"], score["f1"]) == (0.9655, 0.8485, 0.9032)
    assert score["classes"]["Temperature"]["recall"] == 0.6667


def test_alike_parts_go_with_their_own_owners_and_an_inverse_is_the_same_fact(build, scored):
    package = build(
        """
        :Box a owl:Class . :Part a owl:Class . :size a owl:DatatypeProperty .
        :has a owl:ObjectProperty . :in a owl:ObjectProperty ; owl:inverseOf :has .
        """
    )
    boxes = range(60)
    gold = (f":g{n} a :Box ; :size {n + 9} ; :has [ a :Part ; :size 1 ] ." for n in boxes)
    found = (f":f{-n} a :Box ; :size {n + 9} . [] a :Part ; :size 1 ; :in :f{-n} ." for n in boxes)
    score = scored(package.write(" ".join(found)), package.write(" ".join(gold)), package)
    assert (score["f1"], score["right"]) == (1, 300)


def test_a_gold_file_with_a_slip_is_refused(mops, tmp_path):
    mops.command("load", GOLD, "--store", tmp_path / "a.db")
    result = mops.command("score", mops.write("type: Stepp", ".yaml"), "--store", tmp_path / "a.db")
    assert result.exit_code == 2 and "did you mean Step?" in result.stderr
