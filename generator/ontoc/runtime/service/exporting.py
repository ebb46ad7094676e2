"""A stored graph as files: RDF or JSON Lines."""

import json
import os
from collections.abc import Generator, Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import IO

import pyoxigraph as ox

from ..checking.sparql import is_strict_iri
from ..documents.writing import DocumentWriter
from ..errors import refusal
from ..values import iris
from ..values.terms import Triple
from ..vocabulary import vocabulary
from .identity import unique
from .pipeline import Service
from .terms import triple_text

SYNTAXES = {
    "turtle": ".ttl",
    "ntriples": ".nt",
    "jsonld": ".jsonld",
    "rdfxml": ".rdf",
    "jsonl": ".jsonl",
}
"""Each with the suffix of its files."""


def export(service: Service, output: IO[bytes], syntax: str = "turtle") -> None:
    """Write the stated facts, term for term. Only JSON Lines needs memory for them all."""
    if syntax not in SYNTAXES:
        raise refusal("usage", syntax, f"the syntaxes are {', '.join(SYNTAXES)}")
    with service.reading():
        triples = service.store.triples()
        if syntax == "jsonl":
            for document in DocumentWriter(vocabulary(), triples).documents():
                output.write(json.dumps(document, ensure_ascii=False).encode() + b"\n")
        elif syntax == "ntriples":
            output.writelines(pieces(triples))
        else:
            # Only the parser makes terms of the slightly broken IRIs that real data holds.
            texts = pieces(triples)
            quads = (q for text in texts for q in ox.parse(text, ox.RdfFormat.TURTLE, lenient=True))
            known = {"xsd": iris.XSD, **vocabulary().tables["prefixes"]}
            prefixes = {name: known[name] for name in sorted(known) if is_strict_iri(known[name])}
            chosen = ox.RdfFormat.from_extension(SYNTAXES[syntax][1:])
            ox.serialize(quads, output, chosen, prefixes=None if syntax == "jsonld" else prefixes)


def export_file(service: Service, target: Path, syntax: str | None) -> None:
    """With no syntax named, the file's suffix chooses one."""
    by_suffix = {suffix: name for name, suffix in SYNTAXES.items()}
    if not (syntax := syntax or by_suffix.get(target.suffix.lower())):
        fix = f"name one, or end the file's name in one of {' '.join(by_suffix)}"
        raise refusal("usage", target, "its suffix names no syntax", fix)
    own = (Path(service.store.location + end).resolve() for end in ("", "-wal", "-shm"))
    if target.resolve() in own:
        raise refusal("usage", target, "this is the store itself", "name another file")
    with replacing(target) as partial, partial.open("wb") as output:
        export(service, output, syntax)


def pieces(triples: Iterable[Triple]) -> Iterator[bytes]:
    """N-Triples, some thousands of lines at a time."""
    lines = map(triple_text, triples)
    while piece := "".join(islice(lines, 5_000)):
        yield piece.encode()


@contextmanager
def replacing(target: Path) -> Generator[Path, None, None]:
    """A file that takes the target's place once it is whole."""
    if not target.parent.is_dir():
        raise refusal("file-system", target.parent, "there is no such folder")
    partial = target.with_name(f".{target.name}.{unique()}")
    try:
        yield partial
        os.replace(partial, target)
    finally:
        partial.unlink(missing_ok=True)
