"""The syntaxes of OWL that are not RDF, each read into the triples that RDF would hold."""
