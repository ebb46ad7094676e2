"""Files to triples and trees, with errors that name their place."""
