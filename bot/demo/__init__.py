"""The real bot at a simulated table, for trying it with no token and no network."""
