"""Random ontologies and data: the checkers agree with a naive evaluator, and the rest with them."""

from collections import Counter

import pytest

from ontoc.build import compile_package
from ontoc.config import Options, configured
from tests.support import tree

from .agreement import checkers_verdict, is_plain, losses, oversights, refusals
from .drawing import Drawing
from .evaluator import World
from .turtle import data_text, ontology_text

pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning")

STEPS = 24
"""How many graphs are drawn for an ontology."""


def rebuilt_differences(package, output):
    """The files that differ when the shipped LinkML is the only source."""
    options = configured([package.folder / "schema.linkml.yaml"], Options(output=output))
    shipped, rebuilt = tree(package.folder.parents[1]), compile_package(options).files
    return [p for p, text in rebuilt.items() if "/_runtime/" not in p and shipped.get(p) != text]


@pytest.mark.parametrize(
    "seeds",
    [range(80), pytest.param(range(80, 240), marks=pytest.mark.slow)],
    ids=["first", "further"],
)
def test_all_outputs_agree_with_the_evaluator(seeds, build, tmp_path):
    verdicts, compared = Counter(), 0
    for seed in seeds:
        drawing = Drawing(seed)
        axioms, accepted, refused = drawing.axioms, [], []
        sound = not World(axioms, ()).faults()
        package = build(ontology_text(axioms))
        case = f"seed {seed}:\n{ontology_text(axioms)}\n"
        for facts, faults in drawing.graphs(STEPS):
            verdict = checkers_verdict(package, facts)
            verdicts[verdict] += 1
            assert (verdict == "valid") == (not faults), f"{case}{data_text(facts)}{faults}"
            if verdict == "warned":
                assert any("without end" in a.get("note", "") for a in package.ledger["axioms"])
            if sound and is_plain(axioms, facts):
                (refused if verdict == "invalid" else accepted).append(facts)
        # pySHACL is slow, so the other outputs see only a few graphs.
        for facts in refused[:1]:
            assert not list(oversights(package, axioms, facts)), case + data_text(facts)
        for facts in accepted[2::4]:
            found = [*refusals(package, axioms, facts), *losses(package, axioms, facts)]
            assert not found, case + data_text(facts)
            compared += 1
        assert not rebuilt_differences(package, tmp_path / "unwritten"), case
    print(f"{len(seeds)} ontologies: {dict(verdicts)}; {compared} graphs for the other outputs")
    assert min(verdicts["valid"], verdicts["invalid"]) > verdicts.total() / 3
    assert compared > len(seeds)
