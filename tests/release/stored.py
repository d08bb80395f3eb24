"""What a release stored, as `record.py` saved it."""

import json
from pathlib import Path
from zipfile import ZipFile

RELEASE = Path(__file__).parent / "99eae81"
GM, ANNA, BORIS = (2**53 + number for number in range(3))
D20_CHAT, RISUS_CHAT = -1001, -1002


def read_rows(table):
    """A table of the backup, with its JSON columns still as text."""
    with ZipFile(RELEASE / "backup.zip") as archive:
        columns = json.loads(archive.read("manifest.json"))["tables"][table]["columns"]
        lines = archive.read(f"tables/{table}.jsonl").splitlines()
    return [dict(zip(columns, json.loads(line), strict=True)) for line in lines]


def list_lost(old, new, path=""):
    """Where a value of `old` is missing from `new` or differs there. `new` may have more keys."""
    if isinstance(old, dict) and isinstance(new, dict):
        return [lost for key in old for lost in list_lost(old[key], new.get(key, ...), f"{path}.{key}")]
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return [lost for pair in zip(old, new, strict=True) for lost in list_lost(*pair, f"{path}[]")]
    return [] if old == new else [path]
