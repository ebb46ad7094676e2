"""What a build tells its user of the ledger."""

from collections import Counter
from collections.abc import Iterator

from .build import Build
from .emit.ledger import OUTPUTS, Ledger
from .emit.phrases import clipped
from .runtime.commands import counted
from .runtime.errors import Diagnostic

_SHOWN = 5
OUTPUT_NAMES = dict(
    zip(OUTPUTS, ("checkers", "model", "JSON Schema", "tool schema", "SHACL"), strict=True)
)


def summary(ledger: Ledger) -> str:
    counts = ledger["summary"]
    terms = (
        counted(counts["classes"], "class", "classes"),
        counted(counts["properties"], "property", "properties"),
    )
    statuses = {
        "enforced": "enforced",
        "warning": "as warnings",
        "inference": "for inference or description",
        "advisory": "as advice",
        "declined": "not enforced",
        "excluded": "excluded",
    }
    kinds = ", ".join(
        f"{counts[key]:,} {words}"
        for key, words in statuses.items()
        if counts[key] or key == "enforced"
    )
    in_part = Counter(
        output
        for entry in ledger["axioms"]
        for output, extent in entry.get("outputs", {}).items()
        if extent == "partial"
    )
    outputs = ", ".join(
        f"{name} {counts[f'full_in_{key}']:,}" + f" (+{in_part[key]:,})" * bool(in_part[key])
        for key, name in OUTPUT_NAMES.items()
    )
    individuals = counted(counts["individuals"], "individual")
    return (
        f"{ledger['name']} {ledger['version']}: {', '.join(terms)}, {individuals}\n"
        f"{counted(counts['axioms'], 'axiom')}: {kinds}\n"
        f"In full{' (and in part)' * bool(in_part)}, by output: {outputs}"
    )


def unenforced(ledger: Ledger, severity: str) -> list[Diagnostic]:
    return [
        Diagnostic(
            "not-enforced",
            "",
            f"{clipped(entry['axiom'], 200)} [{entry['id']}]",
            entry.get("reason", ""),
            severity,
        )
        for entry in ledger["axioms"]
        if entry["status"] == "declined"
    ]


def findings(build: Build) -> Iterator[Diagnostic]:
    """What the author of an ontology would want to hear of. The ledger has the whole of it."""
    ledger, name = build.ledger, build.model.name
    groups = [
        unenforced(ledger, "warning"),
        [
            Diagnostic(
                "empty-class", "", f"{name(iri)} can have no instance: {reason}", "", "warning"
            )
            for iri, reason in ledger["empty_classes"].items()
        ],
        [
            Diagnostic(
                "known-individual",
                name(each["entity"] or ""),
                f"{each['message']} ({each['code']})",
                "",
                "warning",
            )
            for each in ledger["known_violations"]
            if each["severity"] == "error"
        ],
    ]
    for group in groups:
        yield from group[:_SHOWN]
        if len(group) > _SHOWN:
            yield Diagnostic(
                group[0].code, "", f"{len(group) - _SHOWN:,} more are in ledger.json", "", "warning"
            )
