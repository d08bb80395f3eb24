"""Importing the modules of a package, so that what they register is known."""

from importlib import import_module
from pkgutil import walk_packages


def import_all(package: str) -> None:
    for module in walk_packages(import_module(package).__path__, prefix=f"{package}."):
        import_module(module.name)
