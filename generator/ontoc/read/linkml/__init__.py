"""LinkML that ontoc did not write."""
