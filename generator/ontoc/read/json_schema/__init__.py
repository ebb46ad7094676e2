"""JSON Schema, from draft-04 to 2020-12, and the schemas of an OpenAPI 3 document."""
