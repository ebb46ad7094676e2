"""Documents that keep their own keys and shape: those of a JSON Schema or a LinkML source."""
