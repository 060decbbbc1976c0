"""Slash commands. Each body hands its options to a rule; docstrings are what Discord shows."""
