"""Business rules at run time: what their generated functions call, and their outcomes."""
