"""Discord's side: its components, its channels, and keeping cards in step."""
