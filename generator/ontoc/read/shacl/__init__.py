"""SHACL shapes, alone or mixed with OWL."""
