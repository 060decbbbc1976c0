"""The games as pure functions: no Discord, SQL, clock or global randomness."""
