"""Things and coins: what characters carry, and what lies on the ground."""
