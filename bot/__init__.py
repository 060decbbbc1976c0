"""Kitbash: a Discord bot for tabletop groups."""
