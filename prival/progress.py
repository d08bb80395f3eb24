"""Progress bars, which show only on a terminal and only when the work turns out to be long."""

from typing import NoReturn

from tqdm import tqdm


def show_progress(what: str, total: int | None = None, unit: str = " rows") -> "tqdm[NoReturn]":
    return tqdm(desc=what, total=total, unit=unit, unit_scale=True, disable=None, delay=0.5, leave=False)
