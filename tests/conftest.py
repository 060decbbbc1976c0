import gc

import pytest
from hypothesis import HealthCheck, settings

pytest.register_assert_rewrite(
    "tests.sizes", "tests.rules.audit", "tests.rules.sandbox", "tests.ui.table"
)

# Seeded and quick by default. `--hypothesis-profile thorough` searches much further.
QUIET = {"deadline": None, "database": None, "suppress_health_check": list(HealthCheck)}
settings.register_profile("quick", max_examples=40, derandomize=True, **QUIET)
settings.register_profile("thorough", max_examples=1500, **QUIET)
settings.load_profile("quick")


def pytest_collection_finish():
    gc.freeze()  # or every collection of garbage walks all that was imported
