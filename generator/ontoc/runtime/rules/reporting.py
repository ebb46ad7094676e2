"""An investigation for each reader: as text for a person, and within a model's context."""

from collections.abc import Iterator
from textwrap import indent
from typing import cast

from ..commands import counted
from ..server.pages import MAX_SIZE, size_of
from ..service.pipeline import Result, Service
from ..values.forms import Document, Json, listed
from ..vocabulary import vocabulary
from .investigation import DEPTH, SIZE, Investigation, investigate
from .outcomes import MAX_LISTED, Outcome, told


def as_text(found: Investigation) -> Iterator[str]:
    terms = vocabulary()
    labels = {node.id: node.label for node in found.nodes}

    def named(node: str) -> str:
        return (
            f"{label} ({terms.compact(node)})"
            if (label := labels.get(node))
            else terms.compact(node)
        )

    def of_rule(outcome: Outcome) -> Iterator[str]:
        yield outcome.text + (f" [{outcome.source}]" if outcome.source else "")
        yield from [f"advice: {outcome.advice}"] if outcome.advice else []
        yield from (f"selected: {named(node)}" for node in outcome.selected[:MAX_LISTED])
        yield from (f"excluded: {named(n)}: {why}" for n, why in outcome.excluded[:MAX_LISTED])
        yield from (f"unknown: {cause}" for cause in outcome.causes)
        if outcome.facts and not (outcome.selected or outcome.excluded):
            yield f"facts: {told(outcome.facts, focus.id, terms)}"

    focus = found.nodes[0]
    yield f"{named(focus.id)}: {', '.join(focus.classes) or 'of no class'}"
    yield from (f"  {key}: {', '.join(map(_plain, each))}" for key, each in focus.values.items())
    yield "\nRules" if found.rules else "\nNo rule applies to it."
    for outcome in found.rules:
        yield f"  {outcome.rule}: {outcome.outcome.replace('_', ' ')}"
        yield from (indent(line, "    ") for line in of_rule(outcome))
    if found.faults:
        yield "\nFaults in the databases"
        yield from (f"  {named(each.entity)}: {each.message}" for each in found.faults)
    size = f"{counted(len(found.nodes), 'entity', 'entities')}, {counted(len(found.edges), 'link')}"
    yield f"\nEvidence: {size}" + ", cut short by --size" * found.truncated
    for subject, path, value in found.edges:
        yield f"  {terms.compact(subject)} {terms.key(path)} {named(value)}"


def _plain(value: Json) -> str:
    if isinstance(value, dict):
        return str(next(iter(value.values())))
    return str(value).lower() if isinstance(value, bool) else str(value)


def as_tool_result(service: Service, arguments: Document) -> Result:
    """What does not fit is cut from the far end of the subgraph, and then from the rules' lists."""
    depth, size = arguments.get("depth"), arguments.get("size")
    found = investigate(
        service,
        str(arguments["id"]),
        depth=DEPTH if depth is None else int(cast("int", depth)),
        size=SIZE if size is None else int(cast("int", size)),
        relations=[str(each) for each in listed(arguments.get("relations"))],
    )
    result: Result = found.to_json()
    most = MAX_LISTED
    while size_of(result) > MAX_SIZE and (most or len(found.nodes) > 1):
        if len(found.nodes) > 1 and (not most or size_of(result["rules"]) < MAX_SIZE // 2):
            nodes = found.nodes[: len(found.nodes) * 3 // 4]
            kept = {node.id for node in nodes}
            edges = [edge for edge in found.edges if {edge.subject, edge.object} <= kept]
            found = Investigation(nodes, edges, found.rules, True, found.faults)
        else:
            most //= 2
        rules: list[Json] = [each.to_json(most) for each in found.rules]
        result = {**found.to_json(), "rules": rules}
    return result
