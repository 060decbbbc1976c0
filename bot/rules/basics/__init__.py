"""What knows nothing of a campaign: refusals, limits and text."""
