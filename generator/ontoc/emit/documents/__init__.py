"""The outputs for a schema of documents, from the assertions of its classes."""
