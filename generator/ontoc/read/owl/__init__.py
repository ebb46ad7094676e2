"""OWL 2 and RDFS, read as constraints on a closed world."""
