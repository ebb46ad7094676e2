"""Where a graph is kept: the interface, and SQLite behind it."""
