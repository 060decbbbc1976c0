"""Checks, called rolls and free dice, in any game."""
