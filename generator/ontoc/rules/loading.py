"""Adds the rules of a `rules.yaml` to a schema, and keeps them whole when it is cut down."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from ..linkml.read import resolver
from ..linkml.rules import read_rules
from ..model.resolve import resolve
from ..runtime.errors import InputError
from ..schema.prefixes import Curies
from ..schema.terms import Schema
from ..tailor.overlay import load_entries
from ..tailor.subset import subset
from .checked import check_rules

_QUOTE = "an expression that holds `: ` or ` #`, or begins with a quote or a bracket, needs quotes"
_UNQUOTED = ("mapping values are not", "did not find expected")


def with_rules(schema: Schema, path: Path) -> Schema:
    """A rule of the file takes the place of one that the schema has under the same name."""
    try:
        entries = load_entries(path, resolve=False)
    except InputError as error:
        found = (
            d._replace(fix=d.fix or _QUOTE * d.cause.startswith(_UNQUOTED))
            for d in error.diagnostics
        )
        raise InputError(*found) from None
    named = {term.names.json: iri for iri, term in schema.classes.items()}
    of_class = resolver("class", named, Curies(schema.prefixes))
    added = read_rules(entries, of_class)
    rules = {(rule.on, rule.name): rule for rule in (*schema.rules, *added)}
    return replace(schema, rules=tuple(rules.values()))


def subset_with_rules(schema: Schema, classes: Sequence[str]) -> Schema:
    """The subset for some classes, with the rules of each class in it and all that those read."""
    checked = check_rules(resolve(schema)) if schema.rules else []
    wanted = set(classes)
    while True:
        smaller = subset(schema, sorted(wanted))
        kept = [rule for rule in checked if rule.written.on in smaller.classes]
        needed = {iri for rule in kept for iri in rule.mentions()}
        if needed <= wanted:
            return replace(smaller, rules=tuple(rule.written for rule in kept))
        wanted |= needed
