"""The model of https://example.org/traffic/Agency."""

from ._named import Named


class Agency(Named, frozen=True):
    """A body that is responsible for a segment."""

    class_iri = "https://example.org/traffic/Agency"
