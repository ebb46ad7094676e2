"""`labels.json`: what people call each term, small enough for a page to wait for."""

import re

from ..model.resolve import Model
from .languages.data import json_lines

_IDENTIFIER = re.compile(r"\w*[a-z][A-Z]\w*")


def labels_file(model: Model) -> bytes:
    schema = model.schema
    terms = {**schema.classes, **schema.properties}
    labelled = {iri: t.label for iri, t in terms.items() if t.label not in ("", t.names.json)}
    # Labels that are mostly in camel case are a second set of names, and read no better.
    are_names = 2 * sum(bool(_IDENTIFIER.fullmatch(x)) for x in labelled.values()) > len(labelled)
    labels = {
        iri: [*[""] * are_names, term.label, *term.aliases]
        for iri, term in terms.items()
        if term.aliases or iri in labelled
    }
    return json_lines({"format": 1, "title": schema.title or schema.name}, "labels", labels)
