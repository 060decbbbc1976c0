"""Kitbashing: the form that asks, the card, what is behind it, and the list."""

from bot.ui.screens.kitbash import more  # noqa: F401 (the card leads to its page by name)
