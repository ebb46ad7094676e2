"""Compile ontologies into typed, installable Python packages."""

__version__ = "0.3.0"
