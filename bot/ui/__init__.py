"""Everything between an interaction and its reply."""
