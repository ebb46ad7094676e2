"""Everything that runs at the user's side. It is copied into each package as `_runtime`."""
