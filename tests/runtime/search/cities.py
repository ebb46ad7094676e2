"""A small ontology to search, and an embedding model that needs no download."""

from importlib import import_module
from zlib import crc32

import numpy as np

from tests.support import EX, local

ONTOLOGY = """
@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
:Place a owl:Class ; rdfs:comment "Somewhere that can be visited." .
:Hospital a owl:Class ; rdfs:subClassOf :Place ; rdfs:label "hospital"@en, "医院"@zh .
:Company a owl:Class ; owl:hasKey (:registration) . :Person a owl:Class . :Address a owl:Class .
:Employer a owl:Class ; owl:equivalentClass [ owl:intersectionOf ( :Company
    [ a owl:Restriction ; owl:onProperty :employs ; owl:someValuesFrom :Person ] ) ] .
:Unit a owl:Class .
:millimetre a :Unit ; rdfs:label "millimetre" ; :symbol "mm" .
:millimolar a :Unit ; rdfs:label "millimolar" ; :symbol "mM" .
:kelvin a :Unit ; rdfs:label "kelvin" ; skos:altLabel "degree absolute" ; :symbol "K" .
:employs a owl:ObjectProperty ; rdfs:label "employs" ; rdfs:range :Person .
:address a owl:ObjectProperty .
""" + "".join(
    f":{name} a owl:DatatypeProperty, owl:FunctionalProperty ; rdfs:range xsd:string .\n"
    for name in "name alias note symbol registration companyName jobTitle givenName familyName".split()  # noqa: E501, SIM905
)
_MEANS = {"clinic": "hospital", "infirmary": "hospital", "car": "automobile"}


def part(package, module):
    return import_module(f"{package.name}._runtime.{module}")


def toy_model(salt="", width=1009):
    """A bag of words that knows a few synonyms."""

    def embed(texts):
        vectors = np.full((len(texts), width), 1e-6, "<f4")
        for vector, text in zip(vectors, texts, strict=True):
            for word in text.lower().split():
                vector[crc32((_MEANS.get(word, word) + salt).encode()) % width] += 1
        return [(vector / np.linalg.norm(vector)).tobytes() for vector in vectors]

    return embed


def add(graph, key, name=None, kind="Place", **fields):
    return graph.add({"id": EX + key, "type": kind, **({"name": name} if name else {}), **fields})


def ids(found):
    return [local(hit.id) for hit in getattr(found, "hits", found)]


def states(graph):
    return {name: index["state"] for name, index in graph.health()["indexes"].items()}
