"""The benchmark: `kitbash run` beside a do-nothing bot. See `python -m tests.bench --help`."""
