"""The commands on a stored graph. Each imports what it needs, so that `validate` starts fast."""
