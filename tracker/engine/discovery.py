"""Imports the modules that register actions, panels and tools as they are loaded."""

from importlib import import_module
from pkgutil import iter_modules


def import_all(*packages: str) -> None:
    """Imports every module of these packages, so that a new one needs no line anywhere else."""
    for package in packages:
        for module in iter_modules(import_module(package).__path__):
            import_module(f"{package}.{module.name}")
