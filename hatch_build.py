"""Build hook: compiles the translations, and moves the pages into the `prival` package of a wheel."""

import os
from pathlib import Path
from typing import Any

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from hatchling.builders.hooks.plugin.interface import BuildHookInterface

ROOT = Path(__file__).parent


def compile_translations() -> None:
    for source in ROOT.glob("campaign/locale/*/LC_MESSAGES/*.po"):
        # Test workers compile side by side, and none may read half a file.
        draft = source.with_suffix(f".{os.getpid()}")
        with source.open("rb") as text, draft.open("wb") as compiled:
            write_mo(compiled, read_po(text))
        draft.replace(source.with_suffix(".mo"))


class BuildHook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        compile_translations()
        build_data["artifacts"].append("*.mo")
        if version != "editable":
            for folder in ("templates", "static"):
                if (ROOT / folder).is_dir():
                    build_data["force_include"][folder] = f"prival/{folder}"
