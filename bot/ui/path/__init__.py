"""From an interaction to its reply."""
