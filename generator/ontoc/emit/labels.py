"""`labels.json`: what people call each term, small enough for a page to wait for."""

from ..model.resolve import Model
from .languages.data import json_lines


def labels_file(model: Model) -> bytes:
    schema = model.schema
    labels = {
        iri: [term.label, *term.aliases]
        for iri, term in (*schema.classes.items(), *schema.properties.items())
        if term.aliases or term.label not in ("", term.names.json)
    }
    return json_lines({"format": 1, "title": schema.title or schema.name}, "labels", labels)
