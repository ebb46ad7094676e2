"""RDF terms, the XSD value spaces, and their forms in Python and JSON."""
