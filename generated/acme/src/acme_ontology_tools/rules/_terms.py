"""The ontology's constraints, as code."""

from collections.abc import Sequence
from decimal import Decimal

from .._runtime.checking.checker import Checker
from .._runtime.values.facets import matches
from .._runtime.values.terms import (
    Literal,
    Term,
    as_decimal,
    as_integer,
    as_moment,
    as_string,
)

PHYSICAL_PRODUCT = "https://example.org/acme/PhysicalProduct"
PRODUCT = "https://example.org/acme/Product"
SUPPLIER = "https://example.org/acme/Supplier"
ORDER_NUMBER = "https://example.org/acme/orderNumber"
ITEM = "https://example.org/acme/item"
PLACED_ON = "https://example.org/acme/placedOn"
ORDER = "https://example.org/acme/Order"
WEIGHT = "https://example.org/acme/weight"
TAGS = "https://example.org/acme/tags"
PRICE = "https://example.org/acme/price"
CATEGORY = "https://example.org/acme/category"
NAME = "https://example.org/acme/name"
SKU = "https://example.org/acme/sku"
ALLOWED = frozenset({Literal("electronics"), Literal("clothing"), Literal("home")})
DATE = "http://www.w3.org/2001/XMLSchema#date"
BOUND = Decimal("0.01")
PATTERN = "^(?:[A-Z]{3}-[0-9]{4})$"
SUPPLIED_BY = "https://example.org/acme/suppliedBy"


def outline_of_digital_product(graph: Checker, node: str) -> None:
    if graph.is_a(node, PHYSICAL_PRODUCT):
        graph.report(
            "disjoint",
            node,
            expected="a PhysicalProduct",
            source="acme:DigitalProduct DisjointWith acme:PhysicalProduct",
        )


def outline_of_order(graph: Checker, node: str) -> None:
    if graph.is_a(node, PRODUCT):
        graph.report(
            "disjoint",
            node,
            expected="a Product",
            source="DisjointClasses acme:Order, acme:Product, acme:Supplier",
        )
    if graph.is_a(node, SUPPLIER):
        graph.report(
            "disjoint",
            node,
            expected="a Supplier",
            source="DisjointClasses acme:Order, acme:Product, acme:Supplier",
        )
    if not graph.values(node, ORDER_NUMBER) and not graph.is_open(node, ORDER_NUMBER):
        graph.report(
            "min-count",
            node,
            ORDER_NUMBER,
            expected="at least 1 value",
            found=graph.values(node, ORDER_NUMBER),
            source="acme:Order SubClassOf acme:orderNumber exactly 1",
        )
    if len(graph.values(node, ORDER_NUMBER)) > 1:
        graph.report(
            "max-count",
            node,
            ORDER_NUMBER,
            expected="at most 1 value",
            found=graph.values(node, ORDER_NUMBER),
            source="acme:Order SubClassOf acme:orderNumber exactly 1",
        )
    if not graph.values(node, ITEM) and not graph.is_open(node, ITEM):
        graph.report(
            "min-count",
            node,
            ITEM,
            expected="at least 1 value",
            found=graph.values(node, ITEM),
            source="acme:Order SubClassOf acme:item some acme:Product",
        )
    if not graph.values(node, PLACED_ON) and not graph.is_open(node, PLACED_ON):
        graph.report(
            "min-count",
            node,
            PLACED_ON,
            expected="at least 1 value",
            found=graph.values(node, PLACED_ON),
            source="acme:Order SubClassOf acme:placedOn exactly 1",
        )
    if len(graph.values(node, PLACED_ON)) > 1:
        graph.report(
            "max-count",
            node,
            PLACED_ON,
            expected="at most 1 value",
            found=graph.values(node, PLACED_ON),
            source="acme:Order SubClassOf acme:placedOn exactly 1",
        )


def class_order(graph: Checker, node: str) -> None:
    if twin := graph.twin(node, ORDER, [ORDER_NUMBER]):
        graph.report(
            "key",
            node,
            ORDER_NUMBER,
            twin,
            expected="orderNumber",
            source="acme:Order HasKey acme:orderNumber",
        )


def outline_of_physical_product(graph: Checker, node: str) -> None:
    if not graph.values(node, WEIGHT) and not graph.is_open(node, WEIGHT):
        graph.report(
            "min-count",
            node,
            WEIGHT,
            expected="at least 1 value",
            found=graph.values(node, WEIGHT),
            source="acme:PhysicalProduct SubClassOf acme:weight min 1",
        )


def outline_of_product(graph: Checker, node: str) -> None:
    if graph.is_a(node, SUPPLIER):
        graph.report(
            "disjoint",
            node,
            expected="a Supplier",
            source="DisjointClasses acme:Order, acme:Product, acme:Supplier",
        )
    if len(graph.values(node, TAGS)) > 10:
        graph.report(
            "max-count",
            node,
            TAGS,
            expected="at most 10 values",
            found=graph.values(node, TAGS),
            source="acme:Product SubClassOf acme:tags max 10",
        )
    if not graph.values(node, PRICE) and not graph.is_open(node, PRICE):
        graph.report(
            "min-count",
            node,
            PRICE,
            expected="at least 1 value",
            found=graph.values(node, PRICE),
            source="acme:Product SubClassOf acme:price min 1",
        )
    if not graph.values(node, CATEGORY) and not graph.is_open(node, CATEGORY):
        graph.report(
            "min-count",
            node,
            CATEGORY,
            expected="at least 1 value",
            found=graph.values(node, CATEGORY),
            source="acme:Product SubClassOf acme:category min 1",
        )
    if not graph.values(node, NAME) and not graph.is_open(node, NAME):
        graph.report(
            "min-count",
            node,
            NAME,
            expected="at least 1 value",
            found=graph.values(node, NAME),
            source="acme:Product SubClassOf acme:name min 1",
        )


def class_product(graph: Checker, node: str) -> None:
    if twin := graph.twin(node, PRODUCT, [SKU]):
        graph.report(
            "key",
            node,
            SKU,
            twin,
            expected="sku",
            source="acme:Product HasKey acme:sku",
        )


def outline_of_supplier(graph: Checker, node: str) -> None:
    if not graph.values(node, NAME) and not graph.is_open(node, NAME):
        graph.report(
            "min-count",
            node,
            NAME,
            expected="at least 1 value",
            found=graph.values(node, NAME),
            source="acme:Supplier SubClassOf acme:name min 1",
        )


def domain_of_category(graph: Checker, node: str) -> None:
    if not graph.may_be(node, PRODUCT):
        graph.report(
            "domain",
            node,
            CATEGORY,
            expected="a Product",
            source="acme:category Domain acme:Product",
        )


def values_of_category(graph: Checker, node: str, values: Sequence[Term]) -> None:
    if len(values) > 1:
        graph.report(
            "max-count",
            node,
            CATEGORY,
            expected="at most 1 value",
            found=values,
            source="acme:category is Functional",
        )
    for value in values:
        if value not in ALLOWED:
            graph.report(
                "one-of",
                node,
                CATEGORY,
                value,
                expected="one of \"electronics\", \"clothing\", \"home\"",
                found=ALLOWED,
                source="acme:category Range acme:Category",
            )


def domain_of_item(graph: Checker, node: str) -> None:
    if not graph.may_be(node, ORDER):
        graph.report(
            "domain",
            node,
            ITEM,
            expected="an Order",
            source="acme:item Domain acme:Order",
        )


def values_of_item(graph: Checker, node: str, values: Sequence[Term]) -> None:
    for value in values:
        if not graph.may_be(value, PRODUCT):
            graph.report(
                "class",
                node,
                ITEM,
                value,
                expected="a Product",
                source="acme:item Range acme:Product",
            )


def domain_of_name(graph: Checker, node: str) -> None:
    if not graph.may_be(node, PRODUCT) and not graph.may_be(node, SUPPLIER):
        graph.report(
            "domain",
            node,
            NAME,
            expected="a Product or a Supplier",
            source="acme:name Domain acme:Product or acme:Supplier",
        )


def values_of_name(graph: Checker, node: str, values: Sequence[Term]) -> None:
    if len(values) > 1:
        graph.report(
            "max-count",
            node,
            NAME,
            expected="at most 1 value",
            found=values,
            source="acme:name is Functional",
        )
    for value in values:
        if (string := as_string(value)) is None:
            graph.report(
                "datatype",
                node,
                NAME,
                value,
                expected="an xsd:string",
                source="acme:name Range xsd:string[maxLength 200]",
            )
        elif len(string) > 200:
            graph.report(
                "length",
                node,
                NAME,
                value,
                expected="an xsd:string with a length of at most 200",
                source="acme:name Range xsd:string[maxLength 200]",
            )


def domain_of_order_number(graph: Checker, node: str) -> None:
    if not graph.may_be(node, ORDER):
        graph.report(
            "domain",
            node,
            ORDER_NUMBER,
            expected="an Order",
            source="acme:orderNumber Domain acme:Order",
        )


def values_of_order_number(graph: Checker, node: str, values: Sequence[Term]) -> None:
    for value in values:
        if (integer := as_integer(value)) is None or integer < 1:
            graph.report(
                "datatype",
                node,
                ORDER_NUMBER,
                value,
                expected="an xsd:positiveInteger",
                source="acme:orderNumber Range xsd:positiveInteger",
            )


def domain_of_placed_on(graph: Checker, node: str) -> None:
    if not graph.may_be(node, ORDER):
        graph.report(
            "domain",
            node,
            PLACED_ON,
            expected="an Order",
            source="acme:placedOn Domain acme:Order",
        )


def values_of_placed_on(graph: Checker, node: str, values: Sequence[Term]) -> None:
    for value in values:
        if as_moment(value, DATE) is None:
            graph.report(
                "datatype",
                node,
                PLACED_ON,
                value,
                expected="an xsd:date",
                source="acme:placedOn Range xsd:date",
            )


def domain_of_price(graph: Checker, node: str) -> None:
    if not graph.may_be(node, PRODUCT):
        graph.report(
            "domain",
            node,
            PRICE,
            expected="a Product",
            source="acme:price Domain acme:Product",
        )


def values_of_price(graph: Checker, node: str, values: Sequence[Term]) -> None:
    for value in values:
        if (decimal := as_decimal(value)) is None:
            graph.report(
                "datatype",
                node,
                PRICE,
                value,
                expected="an xsd:decimal",
                source="acme:price Range xsd:decimal[>= 0.01]",
            )
        elif decimal < BOUND:
            graph.report(
                "bounds",
                node,
                PRICE,
                value,
                expected="an xsd:decimal of at least 0.01",
                source="acme:price Range xsd:decimal[>= 0.01]",
            )
    if len(values) > 1:
        graph.report(
            "max-count",
            node,
            PRICE,
            expected="at most 1 value",
            found=values,
            source="acme:price is Functional",
        )


def domain_of_sku(graph: Checker, node: str) -> None:
    if not graph.may_be(node, PRODUCT):
        graph.report(
            "domain",
            node,
            SKU,
            expected="a Product",
            source="acme:sku Domain acme:Product",
        )


def values_of_sku(graph: Checker, node: str, values: Sequence[Term]) -> None:
    if len(values) > 1:
        graph.report(
            "max-count",
            node,
            SKU,
            expected="at most 1 value",
            found=values,
            source="acme:sku is Functional",
        )
    for value in values:
        if as_string(value) is None:
            graph.report(
                "datatype",
                node,
                SKU,
                value,
                expected="an xsd:string",
                source="acme:sku Range xsd:string[pattern \"^(?:[A-Z]{3}-[0-9]{4})$\"]",
            )
        elif not matches(value, PATTERN):
            graph.report(
                "pattern",
                node,
                SKU,
                value,
                expected="an xsd:string that matches ^(?:[A-Z]{3}-[0-9]{4})$",
                source="acme:sku Range xsd:string[pattern \"^(?:[A-Z]{3}-[0-9]{4})$\"]",
            )


def domain_of_supplied_by(graph: Checker, node: str) -> None:
    if not graph.may_be(node, PRODUCT):
        graph.report(
            "domain",
            node,
            SUPPLIED_BY,
            expected="a Product",
            source="acme:suppliedBy Domain acme:Product",
        )


def values_of_supplied_by(graph: Checker, node: str, values: Sequence[Term]) -> None:
    for value in values:
        if not graph.may_be(value, SUPPLIER):
            graph.report(
                "class",
                node,
                SUPPLIED_BY,
                value,
                expected="a Supplier",
                source="acme:suppliedBy Range acme:Supplier",
            )
    if len(values) > 1:
        graph.report(
            "max-count",
            node,
            SUPPLIED_BY,
            expected="at most 1 value",
            found=values,
            source="acme:suppliedBy is Functional",
        )


def domain_of_tags(graph: Checker, node: str) -> None:
    if not graph.may_be(node, PRODUCT):
        graph.report(
            "domain",
            node,
            TAGS,
            expected="a Product",
            source="acme:tags Domain acme:Product",
        )


def values_of_tags(graph: Checker, node: str, values: Sequence[Term]) -> None:
    for value in values:
        if as_string(value) is None:
            graph.report(
                "datatype",
                node,
                TAGS,
                value,
                expected="an xsd:string",
                source="acme:tags Range xsd:string",
            )


def domain_of_weight(graph: Checker, node: str) -> None:
    if not graph.may_be(node, PRODUCT):
        graph.report(
            "domain",
            node,
            WEIGHT,
            expected="a Product",
            source="acme:weight Domain acme:Product",
        )


def values_of_weight(graph: Checker, node: str, values: Sequence[Term]) -> None:
    if len(values) > 1:
        graph.report(
            "max-count",
            node,
            WEIGHT,
            expected="at most 1 value",
            found=values,
            source="acme:weight is Functional",
        )
    for value in values:
        if (decimal := as_decimal(value)) is None:
            graph.report(
                "datatype",
                node,
                WEIGHT,
                value,
                expected="an xsd:decimal",
                source="acme:weight Range xsd:decimal[>= 0]",
            )
        elif decimal < 0:
            graph.report(
                "bounds",
                node,
                WEIGHT,
                value,
                expected="an xsd:decimal of at least 0",
                source="acme:weight Range xsd:decimal[>= 0]",
            )
