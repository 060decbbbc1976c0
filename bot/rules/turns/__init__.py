"""Taking turns, in any game: everyone gets exactly one turn a Round."""
