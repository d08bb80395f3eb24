import re
from pathlib import Path

from tests.benchmarks.chatting import ServedGames
from tests.benchmarks.figures import Figure

BARE = "import time, aiogram, uvicorn, django.core.asgi, django.db.models; print('ready', flush=True); time.sleep(600)"


def read_megabytes(process):
    return int(re.search(r"VmRSS:\s+(\d+)", Path(f"/proc/{process.pid}/status").read_text())[1]) / 1024


def measure(workshop):
    table, sizes = ServedGames(workshop, chats=200).start(), []
    table.home.get("/admin/login/")
    table.tg.ask(table.player, table.chats[0], "/do я прячусь за колонной и жду", "укрытие")
    for _ in range(2):
        for _ in range(workshop.sized(50)):
            table.flood(200)
        sizes.append(read_megabytes(table.process))
    bare = read_megabytes(table.home.start_python(BARE, django=False).wait_for("ready"))
    yield Figure(
        "Memory with the reader of words, after 20,000 updates, against bare imports", sizes[1], bare, "MB", at_most=1.5
    )
    yield Figure("The same, against after 10,000", sizes[1], sizes[0], "MB", at_most=1.02)
