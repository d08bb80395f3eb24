"""What a new campaign starts with, and the demo campaigns.

Each file in `stock/` is a campaign file in two languages at once: `<русский|English>`. A demo is its game's catalogue
followed by a scene. What is in a game's `-newest` file is left out of a replay of the first format.
"""

import re
from importlib.resources import files

from campaign.actions.session import Moment
from campaign.files.document import read_document
from campaign.files.importing import import_campaign
from campaign.files.keys import NEWEST_FORMAT
from campaign.files.nodes import Node
from campaign.games import GAMES
from campaign.language import LANGUAGES
from campaign.models import TELEGRAM, Campaign, Person


def read_stock(name: str, language: str) -> str:
    text = (files("campaign.files") / "stock" / name).read_text("utf-8")
    return re.sub(r"<([^<>|]*)\|([^<>|]*)>", r"\1" if language == "ru" else r"\2", text)


def read_demo(system: str, language: str, *, demo: bool = True, file_format: int = NEWEST_FORMAT) -> Node:
    scene = f"{system}-demo.yaml" if demo else "new.yaml"
    head = f"format: {file_format}\nlanguage: {language}\n"
    root = read_document(head + read_stock(f"{system}.yaml", language) + read_stock(scene, language))
    newest = f"{system}-newest.yaml"
    if file_format == NEWEST_FORMAT and (files("campaign.files") / "stock" / newest).is_file():
        return _merge(root, read_document(read_stock(newest, language)))
    return root


def _merge(root: Node, more: Node) -> Node:
    pairs = {key.text(): (key, value) for key, value in root.pairs()}
    for key, value in more.pairs():
        pairs[key.text()] = key, _merge(pairs[key.text()][1], value) if key.text() in pairs else value
    return Node(root.line, tuple(pairs.values()))


def list_first_moves(system: str, language: str) -> list[tuple[int, str]]:
    """What to try in a demo, and who tries it: 0 is the GM, and the others are the PCs' players in roster order."""
    lines = read_stock(f"{system}-moves.txt", language).splitlines()
    return [(int(line[0]), line[2:]) for line in lines]


def start_campaign(
    system: str,
    language: str,
    gm: Person | None,
    moment: Moment,
    *,
    demo: bool,
    title: str = "",
    transport: str = TELEGRAM,
    file_format: int = NEWEST_FORMAT,
) -> Campaign:
    """It is paused, and a demo's PCs wait to be claimed."""
    campaign = import_campaign(
        read_demo(system, language, demo=demo, file_format=file_format), gm, moment, transport=transport
    ).campaign
    if title:
        campaign.title = title
        campaign.save(update_fields=["title"])
    return campaign


def load_demos() -> None:
    for language in LANGUAGES:
        for system in GAMES:
            start_campaign(system, language, None, Moment.present(), demo=True)
