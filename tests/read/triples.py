"""Reads sources into triples, in a form that can be compared."""

from collections import defaultdict

import pytest

from ontoc.read.syntaxes.documents import read_document
from ontoc.runtime.errors import InputError
from ontoc.runtime.files.rdf import RdfReader
from ontoc.runtime.values.terms import spelling


def write(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def read(folder, content, name="file.owl", contexts=None):
    path = write(folder / name, content)
    return list(read_document(path.read_bytes(), path, RdfReader((contexts or {}).__getitem__)))


def graph(triples):
    """The triples with each blank node spelt out as what is said of it. None may be in a cycle."""
    said = defaultdict(set)
    for subject, predicate, value in triples:
        said[subject].add((predicate, value))

    def spelt(term):
        if isinstance(term, str) and term.startswith("_:"):
            return frozenset((predicate, spelt(value)) for predicate, value in said[term])
        return spelling(term)

    return {(spelt(subject), predicate, spelt(value)) for subject, predicate, value in triples}


def refused(folder, content, name="file.owl", contexts=None):
    """The code, the line if there is one, and the whole message of a file's refusal."""
    with pytest.raises(InputError) as caught:
        read(folder, content, name, contexts)
    [fault] = caught.value.diagnostics
    assert fault.place.startswith(str(folder / name))
    _, *numbers = fault.place.removeprefix(str(folder / name)).split(":")
    return fault.code, int(numbers[0]) if numbers else None, str(fault)
