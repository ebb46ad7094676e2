"""A catalogue of any size under schemas/acme, in each of the forms that data comes in."""

import json
import random
from itertools import chain

import pyoxigraph

ACME = "https://example.org/acme/"
XSD = "http://www.w3.org/2001/XMLSchema#"
PREFIXES = f"@prefix : <{ACME}> . @prefix xsd: <{XSD}> .\n"
LINKS = ("suppliedBy", "item")
DATATYPES = {"price": "decimal", "weight": "decimal", "placedOn": "date"}
CONTEXT = {
    "@vocab": ACME,
    "id": "@id",
    "type": "@type",
    **{key: {"@type": "@id"} for key in LINKS},
    **{key: {"@type": XSD + name} for key, name in DATATYPES.items()},
}


def documents(size, one_bad_in):
    """Suppliers, products and orders. Of each `one_bad_in` entities, one is a free product."""
    draw = random.Random(1)
    suppliers, products = size // 20, size * 13 // 20
    for n in range(suppliers):
        yield {"id": f"{ACME}s{n}", "type": "Supplier", "name": f"Supplier {n}"}
    for n in range(products):
        letters = "".join(chr(65 + n // 10_000 // 26**k % 26) for k in range(3))
        is_bad = n * (size // one_bad_in) % products < size // one_bad_in
        yield {
            "id": f"{ACME}p{n}",
            "type": "PhysicalProduct",
            "name": f"Product {n}",
            "sku": f"{letters}-{n % 10_000:04}",
            "price": "0.0" if is_bad else f"{draw.randint(1, 99_999) / 100:.2f}",
            "category": draw.choice(["home", "clothing", "electronics"]),
            "tags": [f"t{draw.randrange(100)}", f"u{draw.randrange(100)}"],
            "weight": str(draw.randint(1, 999) / 10),
            "suppliedBy": f"{ACME}s{draw.randrange(suppliers)}",
        }
    for n in range(size - suppliers - products):
        yield {
            "id": f"{ACME}o{n}",
            "type": "Order",
            "orderNumber": n + 1,
            "placedOn": f"2026-{draw.randint(1, 12):02}-{draw.randint(1, 28):02}",
            "item": [f"{ACME}p{each}" for each in draw.sample(range(products), 2)],
        }


def _turtle(document):
    def term(key, value):
        if isinstance(value, list):
            return ", ".join(term(key, each) for each in value)
        if key in ("id", "type", *LINKS):
            return ":" + value.removeprefix(ACME)
        if DATATYPES.get(key) == "decimal":
            return value
        return json.dumps(value) + "^^xsd:date" * (key in DATATYPES)

    subject, kind, *rest = (term(*pair) for pair in document.items())
    pairs = (f" ; :{key} {text}" for key, text in zip(list(document)[2:], rest, strict=True))
    return f"{subject} a {kind}{''.join(pairs)} .\n"


def write(path, size, one_bad_in=1_000, more=""):
    """Write the form that the suffix names. `more` is further Turtle, for the forms of RDF."""
    entities = documents(size, one_bad_in)
    if path.suffix == ".jsonl":
        with path.open("w") as file:
            file.writelines(json.dumps(each) + "\n" for each in entities)
    elif path.suffix == ".jsonld":
        extra = pyoxigraph.parse(PREFIXES + more, pyoxigraph.RdfFormat.TURTLE)
        nodes = json.loads(pyoxigraph.serialize(extra, format=pyoxigraph.RdfFormat.JSON_LD))
        path.write_text(json.dumps({"@context": CONTEXT, "@graph": [*nodes, *entities]}))
    else:
        turtle = path.with_suffix(".ttl")
        with turtle.open("w") as file:
            file.writelines(chain([PREFIXES, more], map(_turtle, entities)))
        if path != turtle:
            pyoxigraph.serialize(pyoxigraph.parse(path=turtle), path)
