"""A schema resolved once: the fields and effective constraints of each class."""
