"""What changed between two versions of a package, and whom it breaks. See docs/diff.md."""
