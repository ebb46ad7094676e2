"""Proposes an ontology for review, from databases, ledgers and documents."""
