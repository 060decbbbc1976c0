"""Campaigns on disk: one document for each, a journal of events, and where their cards are."""
