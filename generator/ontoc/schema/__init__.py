"""A schema as typed data: its terms, its axioms and their constraints."""
