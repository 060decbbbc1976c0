"""A game's data files, which lie beside its code."""

from importlib.resources import files
from typing import Any


def read(package: str, name: str) -> dict[str, Any]:
    import tomllib  # loaded with the first file, to keep start-up small

    return tomllib.loads((files(package) / f"{name}.toml").read_text(encoding="utf-8"))
