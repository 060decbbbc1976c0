"""Kitbashing, in any game: asking, building, and using an item until it falls apart."""
