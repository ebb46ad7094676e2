"""Pure functions from a model to the files of its package."""
