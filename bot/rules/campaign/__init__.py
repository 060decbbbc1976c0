"""The campaign as a whole: its setup, its characters and its story."""
