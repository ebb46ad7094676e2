"""One reader for each source language."""
