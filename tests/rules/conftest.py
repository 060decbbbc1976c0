import pytest

from tests.rules.sandbox import Sandbox


@pytest.fixture
def box():
    """Shit & Kit, with Ada's Mira and Bo's Tobin, who carry nothing yet."""
    return Sandbox()


@pytest.fixture
def packed(box):
    """Mira has 4 Kit."""
    box.give("Mira", "rope", "torch", "dagger", "belt")
    return box
