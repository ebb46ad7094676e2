"""The ledger in words: its summary, and its entries for one term."""

from collections.abc import Iterator
from typing import NotRequired, TypedDict

from .build import Build
from .emit.ledger import OUTPUTS, Entry, Ledger
from .emit.phrases import Phrases, clipped
from .model.fields import Field
from .runtime.commands import counted
from .runtime.errors import Diagnostic, refusal, suggestion
from .schema import expressions as ex
from .tailor.names import term_names

_SHOWN = 5
_OUTPUT_NAMES = dict(
    zip(OUTPUTS, ("checkers", "model", "JSON Schema", "tool schema", "SHACL"), strict=True)
)


class Explanation(TypedDict):
    iri: str
    name: str
    kind: str
    description: str
    parents: list[str]
    fields: dict[str, str]
    axioms: list[Entry]
    empty: NotRequired[str]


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
    outputs = ", ".join(
        f"{name} {counts[f'full_in_{key}']:,}" for key, name in _OUTPUT_NAMES.items()
    )
    individuals = counted(counts["individuals"], "individual")
    return (
        f"{ledger['name']} {ledger['version']}: {', '.join(terms)}, {individuals}\n"
        f"{counted(counts['axioms'], 'axiom')}: {kinds}\n"
        f"In full, by output: {outputs}"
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


def explain(build: Build, name: str) -> Explanation:
    model, schema = build.model, build.model.schema
    named = {**term_names(schema.properties, {}), **term_names(schema.classes, {})}
    named |= {term.names.json: iri for iri, term in schema.properties.items()}
    iri = named.get(name) or model.curies.expand(name)
    phrases = Phrases(model)
    if iri in model.classes:
        of = model.classes[iri]
        kind, parents = "class", [model.name(each) for each in of.term.parents]
        fields = list(of.fields.values())
        above = model.logic.classes.ancestors(iri) - {iri}
        inherited = {*above, *of.fields}
    elif iri in model.properties:
        slot = model.properties[iri].term
        kind, parents = "property", [phrases.manchester.path(path) for path in slot.parents]
        fields, inherited = (
            [model.anywhere[iri]],
            {path.lstrip("^") for path in model.logic.paths.supers(iri)},
        )
    else:
        raise refusal(
            "unknown-term",
            name,
            "the ontology has no such class or property",
            suggestion(name, named),
        )
    described = schema.classes.get(iri) or schema.properties[iri]
    restricting = {
        each.axiom
        for each in model.logic.constraints
        if iri in model.properties and iri in ex.mentions(each.check)
    }
    entries = [
        entry
        for entry in build.ledger["axioms"]
        if iri in entry["about"]
        or entry["id"] in restricting
        or ("outputs" in entry and inherited.intersection(entry["about"]))
    ]
    explanation = Explanation(
        iri=iri,
        name=described.names.json,
        kind=kind,
        description=described.description or described.label,
        parents=parents,
        fields={field.property.term.names.json: _field(field, phrases) for field in fields},
        axioms=sorted(entries, key=lambda entry: iri not in entry["about"]),
    )
    if iri in model.empty:
        explanation["empty"] = model.empty[iri]
    return explanation


def _field(field: Field, phrases: Phrases) -> str:
    most = "*" if field.at_most is None else field.at_most
    values = "any value" if field.range == ex.ANYTHING else phrases.of(field.range)
    return f"{field.at_least}..{most}  {clipped(values, 200)}"


def explanation_text(explanation: Explanation) -> str:
    lines = [f"{explanation['kind']} {explanation['name']} <{explanation['iri']}>"]
    lines += [f"  {line}" for line in explanation["description"].splitlines() if line]
    lines += [f"  under {', '.join(explanation['parents'])}"] if explanation["parents"] else []
    lines += (
        [f"  It can have no instance: {explanation['empty']}."] if "empty" in explanation else []
    )
    if fields := explanation["fields"]:
        width = max(map(len, fields))
        lines += [
            "",
            "Fields",
            *(f"  {key:{width}}  {text}" for key, text in sorted(fields.items())),
        ]
    lines += ["", "Axioms"] if explanation["axioms"] else []
    for entry in explanation["axioms"]:
        outputs = (
            _OUTPUT_NAMES[output] + " (in part)" * (extent == "partial")
            for output, extent in entry.get("outputs", {}).items()
            if extent != "none"
        )
        by = f" by {', '.join(outputs)}" if "outputs" in entry else ""
        status = f"{entry['status']}{by}. {entry.get('reason', '')} {entry.get('note', '')}"
        lines += [
            f"  {entry['id']}  {clipped(entry['axiom'], 300)}",
            f"{'':14}{' '.join(status.split())}",
        ]
    return "\n".join(lines)
