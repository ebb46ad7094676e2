"""Business rules as Python, as SPARQL and in the ledger."""
