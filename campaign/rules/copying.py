"""A changed copy of a frozen value, for combat's inner loops."""

from typing import TypeVar

T = TypeVar("T")


def copy_with(value: T, **changes: object) -> T:
    """As `dataclasses.replace`, but five times as fast. Not for a class that computes anything from its fields."""
    copy = object.__new__(type(value))
    vars(copy).update(vars(value), **changes)
    return copy
