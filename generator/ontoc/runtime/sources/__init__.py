"""Tables that a mapping reads as entities: ledgers that are loaded, and live databases."""
