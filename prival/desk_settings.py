"""The look of the GM's desk."""

from typing import Any

UNFOLD: dict[str, Any] = {"SITE_TITLE": "Prival", "SITE_HEADER": "Prival"}
