"""`kitbash check`: the test against Discord itself, which only a host can run."""
