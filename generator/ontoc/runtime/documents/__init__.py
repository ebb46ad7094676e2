"""JSON documents of entities, to and from triples."""
