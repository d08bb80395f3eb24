"""Failures that are the operator's to mend, and so get one line instead of a traceback."""


class Failure(Exception):
    """The command could not do its work."""

    status = 1


class BadUsage(Failure):
    """The command line, a variable or a file is wrong."""

    status = 2
