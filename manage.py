#!/usr/bin/env python
"""Django's own commands, such as `shell` and `createsuperuser`."""

import os
import sys

from django.core.management import execute_from_command_line

from prival.failure import Failure

if __name__ == "__main__":
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "prival.settings")
    try:
        execute_from_command_line(sys.argv)
    except Failure as failure:
        print(failure, file=sys.stderr)
        sys.exit(failure.status)
