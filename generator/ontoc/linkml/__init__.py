"""A schema to and from LinkML, the form that every build passes through."""
