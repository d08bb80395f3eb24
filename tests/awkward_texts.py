"""Messages of a given length in the shapes that make careless patterns backtrack."""

from telegram_bot.routing.registry import list_commands

LONGEST_MESSAGE = 4096
SHAPES = {
    "spaces": (" ", "\n", " \t"),
    "commas": (",", ", ", ": ", "; "),
    "brackets": ("(", "[[", "[[d6]]", "{"),
    "digits": ("9", "1 ", "1d6+", "-1, "),
    "repeated words": ("Ann ", "Ann, ", "dodge; ", "attack Ogre, head, ", "hp 5, ", "щ"),
}
# What a command may need before it reads on.
OPENINGS = ("", "Ann", "Ann, ", "Ogre, Fists, ", "attack Ogre, ")


def list_heads(system):
    """Every command, and a plain post."""
    return [*(f"/{command.name} " for command in list_commands(system)), "So "]


def write_awkward(start, unit, length):
    return (start + unit * length)[: length - 1] + "x"
