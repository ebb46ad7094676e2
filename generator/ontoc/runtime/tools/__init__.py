"""Tool calls, and their definitions for each model provider."""
