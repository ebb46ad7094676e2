"""The documentation site of a domain: static pages that need no server and no network."""
