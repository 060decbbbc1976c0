"""Command options, and what is suggested for them."""
