"""The one writer of each language that the output is in."""
