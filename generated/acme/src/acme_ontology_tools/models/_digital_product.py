"""The model of https://example.org/acme/DigitalProduct."""

from ._product import Product


class DigitalProduct(Product, frozen=True):
    """A product that is downloaded."""

    class_iri = "https://example.org/acme/DigitalProduct"
