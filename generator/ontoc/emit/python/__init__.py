"""The Python modules of a package."""
