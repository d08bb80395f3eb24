"""The `prival` command."""

import argparse
import os
import sys

import django
import uvicorn
from django.conf import settings
from django.core.management import call_command

from prival.failure import Failure


def main() -> int:
    parser = argparse.ArgumentParser(prog="prival")
    parser.add_argument("command", choices=["migrate", "web"])
    parser.add_argument("--port")
    options = parser.parse_args()
    if options.port:
        os.environ["PRIVAL_PORT"] = options.port
    os.environ["DJANGO_SETTINGS_MODULE"] = "prival.settings"
    try:
        django.setup()
    except Failure as failure:
        print(failure, file=sys.stderr)
        return failure.status
    if options.command == "migrate":
        call_command("migrate", verbosity=0)
    else:
        print("Prival is running", flush=True)
        uvicorn.run("prival.asgi:application", host=settings.PRIVAL_HOST, port=settings.PRIVAL_PORT, log_config=None)
    return 0
