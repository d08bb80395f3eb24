import re
from functools import lru_cache
from typing import Any

from django.db.backends.sqlite3 import base


@lru_cache(maxsize=128)
def _compile(pattern: str, escape: str | None) -> re.Pattern[str]:
    wildcards = {"%": ".*", "_": "."}
    parts = []
    letters = iter(pattern)
    for letter in letters:
        parts.append(re.escape(next(letters, "")) if letter == escape else wildcards.get(letter, re.escape(letter)))
    return re.compile("".join(parts), re.IGNORECASE | re.DOTALL)


def like(pattern: object, value: object, escape: str | None = None) -> bool | None:
    """SQLite's own ignores case only for ASCII, so a search for «жорик» would miss «Жорик»."""
    if pattern is None or value is None:
        return None
    return _compile(str(pattern), escape).fullmatch(str(value)) is not None


class DatabaseWrapper(base.DatabaseWrapper):
    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        connection = super().get_new_connection(conn_params)
        for arguments in (2, 3):
            connection.create_function("like", arguments, like, deterministic=True)
        return connection
