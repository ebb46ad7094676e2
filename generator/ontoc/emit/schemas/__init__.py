"""JSON Schemas: of the classes, and of the tools."""
