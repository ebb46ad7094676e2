"""SHACL shapes that need no reasoner."""
