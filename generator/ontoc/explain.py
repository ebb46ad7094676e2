"""One class or property in words: its fields, and its entries in the ledger."""

from typing import NotRequired, TypedDict

from .build import Build
from .emit.ledger import Entry
from .emit.outline import Row, outline_of
from .emit.phrases import Phrases, clipped
from .model.fields import Field
from .model.resolve import Model
from .runtime.errors import refusal, suggestion
from .schema import expressions as ex
from .summary import OUTPUT_NAMES
from .tailor.names import term_names


class Explanation(TypedDict):
    iri: str
    name: str
    kind: str
    description: str
    parents: list[str]
    fields: dict[str, str]
    axioms: list[Entry]
    empty: NotRequired[str]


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
        fields=_keys(model, iri)
        if schema.documents
        else {field.property.term.names.json: _field(field, phrases) for field in fields},
        axioms=sorted(entries, key=lambda e: ("Disjoint" in e["axiom"], iri not in e["about"])),
    )
    if iri in model.empty:
        explanation["empty"] = model.empty[iri]
    return explanation


def _field(field: Field, phrases: Phrases) -> str:
    most = "*" if field.at_most is None else field.at_most
    values = "any value" if field.range == ex.ANYTHING else phrases.of(field.range)
    # The model's field is optional where an inverse could supply the value, and the class needs it.
    return f"{max(field.at_least, field.asked)}..{most}  {clipped(values, 200)}"


def _keys(model: Model, iri: str) -> dict[str, str]:
    """The keys of a class of documents, or one key as each class that declares it has it."""

    def said(row: Row) -> str:
        return f"{int(row.required)}..1  {clipped(''.join(map(str, row.values)), 200)}"

    outline = outline_of(model)
    if iri in outline.own:
        return {row.key: said(row) for row in (*outline.own[iri], *outline.inherited[iri])}
    declared = ((owner, row) for owner, rows in outline.own.items() for row in rows)
    return {f"{model.name(of)}.{row.key}": said(row) for of, row in declared if row.term.iri == iri}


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
            OUTPUT_NAMES[output] + " (in part)" * (extent == "partial")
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
