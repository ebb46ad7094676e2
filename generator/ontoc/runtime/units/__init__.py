"""Units of measure: known individuals that data may name by symbol or label."""
