"""One document, beside a hand-written pydantic model: `python -m tests.benchmarks.models`.

The hand-written models have the same checks, natively wherever pydantic has a way, and each must
refuse the same spoilt documents. They keep pydantic's own types, expand no CURIE and nest no
entity, which ours do beside the checks.
"""

import json
import time
import timeit
from datetime import date
from decimal import Decimal
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, Field, StrictInt, StrictStr, ValidationError

from tests.support import ROOT, build_package

from .measure import table

TARGET = 1.2
Iri = Annotated[StrictStr, Field(pattern=r'^[A-Za-z_][A-Za-z0-9+._-]*:[^\x00-\x20<>"{}|^`\\]+$')]
Sku = Annotated[StrictStr, Field(pattern="^[A-Z]{3}-[0-9]{4}$")]


def distinct(values):
    if len(set(values)) < len(values):
        raise ValueError("a value is repeated")
    return values


def many(item, **counts):
    return Annotated[list[item], Field(**counts), AfterValidator(distinct)]


class Closed(BaseModel, frozen=True, extra="forbid"):
    pass


class Product(Closed):
    id: Iri | None = None
    type: Literal["Product"] = "Product"
    name: Annotated[StrictStr, Field(max_length=200)]
    price: Annotated[Decimal, Field(ge=Decimal("0.01"))]
    category: Literal["electronics", "clothing", "home"]
    sku: Sku | None = None
    supplied_by: Iri | None = Field(None, alias="suppliedBy")
    tags: many(StrictStr, max_length=10) = ()
    weight: Annotated[Decimal, Field(ge=0)] | None = None


class Order(Closed):
    id: Iri | None = None
    type: Literal["Order"] = "Order"
    item: many(Iri, min_length=1)
    order_number: StrictInt = Field(ge=1, alias="orderNumber")
    placed_on: date = Field(alias="placedOn")


class MOP(Closed):
    id: Iri | None = None
    type: Literal["MOP"] = "MOP"
    name: StrictStr | None = None
    formula_notation: StrictStr = Field(alias="formulaNotation")
    ligands: many(Iri, min_length=1)
    metal_center: Iri = Field(alias="metalCenter")
    solvent_system: StrictStr | None = Field(None, alias="solventSystem")
    yield_percent: Annotated[Decimal, Field(ge=0, le=100)] | None = Field(
        None, alias="yieldPercent"
    )


class Buyer(Closed, strict=True):
    name: str = Field(min_length=1)
    country: str = Field(None, pattern="^[A-Z]{2}$")


class Line(Closed, strict=True):
    sku: Sku
    quantity: int = Field(ge=1)
    price: float = Field(None, ge=0)


class Purchase(Closed):
    number: StrictInt = Field(ge=1)
    status: Literal["open", "paid", "sent"]
    buyer: Buyer
    lines: list[Line] = Field(min_length=1)
    note: StrictStr = Field(None, max_length=500)


EX = "https://example.org/data/"
CASES = [
    (
        "schemas/acme",
        Product,
        {
            "id": EX + "lamp",
            "type": "Product",
            "name": "Desk lamp",
            "price": "24.90",
            "category": "home",
            "sku": "LMP-0042",
            "suppliedBy": EX + "brightworks",
            "tags": ["light", "desk"],
        },
        {"price": "0", "sku": "lmp", "tags": ["a", "a"], "suppliedBy": "a b", "colour": "red"},
    ),
    (
        "schemas/acme",
        Order,
        {"item": [EX + "lamp", EX + "desk"], "orderNumber": 7, "placedOn": "2027-01-02"},
        {"item": [], "orderNumber": True, "placedOn": "2027-02-30", "type": "Supplier"},
    ),
    (
        "schemas/mops",
        MOP,
        {
            "id": EX + "mop-1",
            "name": "MOP-1",
            "formulaNotation": "[Cu2]12[(C6H4)(CO2)2]24",
            "ligands": [EX + "bdc", EX + "btc"],
            "metalCenter": EX + "cu2",
            "yieldPercent": 65.5,
        },
        {"yieldPercent": 101, "ligands": [EX + "a", EX + "a"], "metalCenter": None, "name": 1},
    ),
    (
        "tests/benchmarks/purchase.schema.json",
        Purchase,
        {
            "number": 7,
            "status": "paid",
            "buyer": {"name": "Ada", "country": "GB"},
            "lines": [
                {"sku": "LMP-0042", "quantity": 2, "price": 24.9},
                {"sku": "DSK-0001", "quantity": 1},
            ],
        },
        {"number": 0, "status": "lost", "buyer": {}, "lines": [{"sku": "a", "quantity": 1}]},
    ),
]
"""A source, a hand-written model, a good document, and values that each spoil it."""


def refuses(model, document):
    try:
        model.model_validate(document)
    except ValidationError:
        return True
    return False


def microseconds(*calls, number=1_000):
    """The best processor time of each. They take turns, so that a busy spell slows them all."""
    timers = [timeit.Timer(call, timer=time.process_time) for call in calls]
    rounds = [[timer.timeit(number) for timer in timers] for _ in range(40)]
    return [min(times) * 1e6 / number for times in zip(*rounds, strict=True)]


def rows(folder):
    for number, (source, theirs, good, spoilers) in enumerate(CASES):
        ours = getattr(build_package(folder / str(number), ROOT / source).models, theirs.__name__)
        for key, value in spoilers.items():
            if not all(refuses(model, {**good, key: value}) for model in (ours, theirs)):
                raise SystemExit(f"a model of {theirs.__name__} takes {key}: {value!r}")
        for method, given in (("model_validate", good), ("model_validate_json", json.dumps(good))):
            times = microseconds(*(partial(getattr(m, method), given) for m in (ours, theirs)))
            cells = (f"{each:.1f} µs" for each in times)
            yield f"{theirs.__name__}.{method}", *cells, f"{times[0] / times[1]:.2f}", TARGET


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        header = ["Call", "ontoc", "By hand", "Our time / theirs", "Target"]
        table(header, rows(Path(scratch)))
