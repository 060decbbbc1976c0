"""Each module has `measure(run)`, which starts its own processes and prints its own tables."""
