"""A module for each command, with a `run(options)` that may return an exit status.

Only the one that was asked for is imported, so that nothing pays for aiogram or Celery without using it.
"""
