import sys
from argparse import Namespace

from campaign.files.chronicle import write_chronicle
from campaign.files.exporting import describe_campaign, write_yaml
from campaign.models import TELEGRAM, Campaign
from campaign.storage.snapshots import snapshot
from prival.database import migrate
from prival.failure import BadUsage
from prival.progress import show_progress


def run(options: Namespace) -> None:
    migrate()
    campaign = _find_campaign(options)
    if options.format == "yaml":
        sys.stdout.write(write_yaml(describe_campaign(campaign.id)))
        return
    with snapshot(), show_progress("Exporting", unit=" parts") as bar:
        for piece in write_chronicle(campaign, options.format):
            sys.stdout.buffer.write(piece.encode())
            bar.update()


def _find_campaign(options: Namespace) -> Campaign:
    wanted = {"id": options.id, "chat_id": options.chat, "thread_id": options.topic}
    found = list(Campaign.objects.filter(**{key: value for key, value in wanted.items() if value is not None}))
    if len(found) == 1:
        return found[0]
    listed = found or list(Campaign.objects.filter(transport=TELEGRAM).order_by("id")[:20])
    known = ", ".join(f"{each.id} ({each.title})" for each in listed) or "none"
    trouble = "That chat has several campaigns; name one by its id" if found else "There is no such campaign. There are"
    raise BadUsage(f"{trouble}: {known}.")
