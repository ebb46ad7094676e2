"""What a project changes in a schema: its overlay, its subset and its names."""
