"""`schema.json` for a schema of documents: its root, and `#/$defs/<Class>` for each class."""

from dataclasses import replace
from functools import cache
from urllib.parse import quote

from ...model.documents import DocumentClass, DocumentSchema
from ...runtime.trees.values import text_of
from ...runtime.values.forms import Json
from ...schema import assertions as a
from ...schema.keywords import Keywords, KeywordWriter, is_unsaid
from ...schema.widening import Widening

_INDENTED_UP_TO = 200


def widening_for(schema: DocumentSchema) -> Widening:
    """Under `oneOf` or `not`, a keyword that a validator passes over would refuse valid data."""
    stated = ((iri, each.assertion) for iri, of in schema.classes.items() for each in of.stated)
    return Widening(is_unsaid, dict.fromkeys(stated))


def schema_file(schema: DocumentSchema, widening: Widening) -> bytes:
    keyless: dict[str, tuple[str, str]] = {}

    def refer(iri: str, without: str) -> str:
        name = f"_keyed_{schema.name(iri)}" if without else schema.name(iri)
        if without:
            keyless[name] = iri, without
        return f"#/$defs/{quote(name)}"

    write, source, wide = KeywordWriter(refer), schema.model.schema, cache(widening.of)
    classes = {
        iri: replace(
            of, stated=[each._replace(assertion=wide(each.assertion)) for each in of.stated]
        )
        for iri, of in schema.classes.items()
    }
    definitions = {schema.name(iri): _class(of, schema, write) for iri, of in classes.items()}
    while missing := sorted(keyless.keys() - definitions.keys()):
        for name in missing:
            iri, key = keyless[name]
            definitions[name] = _class(classes[iri], schema, write, without=key)
    root = schema.documents.root
    head: Keywords = {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "$id": f"urn:ontoc:{source.name}:{source.version}",
        "title": source.title or source.name,
        **({"$ref": refer(root, "")} if root else {}),
    }
    ordered = dict(sorted(definitions.items()))
    if len(ordered) <= _INDENTED_UP_TO:
        return f"{text_of({**head, '$defs': ordered}, 2)}\n".encode()
    lines = ",\n".join(f"    {text_of(name)}: {text_of(each)}" for name, each in ordered.items())
    return f'{text_of(head, 2)[:-2]},\n  "$defs": {{\n{lines}\n  }}\n}}\n'.encode()


def _class(
    of: DocumentClass, schema: DocumentSchema, write: KeywordWriter, without: str = ""
) -> Json:
    term = of.term
    parts = [
        each.assertion for each in of.stated if not without or each.assertion is not a.Has(without)
    ]
    if len(set(of.designated.values())) > 1:
        own = write.joined(parts)
        texts = (text_of(text) for text, iri in of.designated.items() if iri != term.iri)
        named: a.Assertion = a.Among((*texts,))
        named = a.Some((named, a.every([a.Typed(("array",)), a.Contains(named)])))
        key = of.layout.designator
        children = [iri for iri, each in schema.classes.items() if term.iri in each.term.parents]
        keywords: Keywords = {
            "if": write.joined([a.Typed(("object",)), a.Has(key), a.Member(key, named)]),
            "then": {"anyOf": [write.reference(iri, without) for iri in children]},
            "else": _described(own, of),
        }
    else:
        keywords = _described(write.joined(parts), of)
    words: Keywords = {"title": term.label, "description": term.description}
    words["deprecated"] = bool(term.deprecated)
    return {**{key: text for key, text in words.items() if text}, **keywords}


def _described(keywords: Keywords, of: DocumentClass) -> Keywords:
    members = keywords.get("properties")
    for key, member in members.items() if isinstance(members, dict) else ():
        words = of.fields[key].description if key in of.fields else ""
        if words and isinstance(member, dict):
            member["description"] = words
    return keywords
