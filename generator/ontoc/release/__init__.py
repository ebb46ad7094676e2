"""From one version of a package to the next: diffs, archives and publishing."""
