"""`<name>.ontology.zip`: a domain's knowledge with none of its data. See docs/archives.md."""
