"""A small d20 game for one rule at a time. Ann and Bob are PCs; Foe is an NPC who, unless told, only waits."""

from campaign.files.exporting import write_yaml
from tests.playing import Game

ITEMS = [
    {"name": "Knife", "kind": "melee", "skill": "Knives", "damage": 5},
    {"name": "Maul", "kind": "melee", "damage": 10, "heavy": True},
    {"name": "Hammer", "kind": "melee", "damage": 10, "heavy": True, "windup": True},
    {"name": "Claws", "kind": "melee", "natural": True},
    {"name": "Wail", "kind": "mental", "damage": "1d6+20", "natural": True},
    {"name": "Rounds"},
    {"name": "Revolver", "kind": "ranged", "size": "short", "mechanism": "revolver", "shots": 2, "magazine": 6},
    {
        "name": "Rifle",
        "kind": "ranged",
        "size": "large",
        "mechanism": "manual",
        "shots": 2,
        "magazine": 5,
        "ammo": "Rounds",
    },
    {"name": "Uzi", "kind": "ranged", "mechanism": "automatic", "shots": 5, "burst": True, "magazine": 30, "sights": 1},
    {"name": "Bow", "kind": "ranged"},
    {"name": "Dart", "kind": "thrown", "damage": 4},
    {"name": "Grenade", "kind": "explosive", "fragments": True},
    {"name": "Dynamite", "kind": "explosive"},
    {"name": "Tonic", "kind": "aid", "heal": "1d6", "calm": "1d4", "treats_burns": True},
]


class Arena(Game):
    def __init__(self, ann=None, foe=None, bob=None, *, item=None, place=None, **settings):
        characters = [
            {"name": "Ann", "player": "anna", "hp": 1000, **(ann or {})},
            {"name": "Foe", "hp": 1000, "orders": ["wait", "wait"], **(foe or {})},
            *([{"name": "Bob", "player": "boris", "hp": 1000, **bob}] if bob is not None else []),
        ]
        document = {
            "system": "d20",
            "language": "en",
            "settings": {"dodge_skill": "Dodge", "unarmed_skill": "Fists", **settings},
            "locations": [{"name": "Pit", **(place or {})}, {"name": "Hall", "open": True}],
            "items": [*ITEMS, *([{"name": "Thing", **item}] if item else [])],
            "characters": [{"location": "Pit", **each} for each in characters],
        }
        super().__init__(write_yaml(document))

    def turn(self, dice, ann="", foe="", bob=""):
        """Give the orders and end the turn, which must draw exactly these dice. Returns the report."""
        for name, orders in (("Ann", ann), ("Foe", foe), ("Bob", bob)):
            if orders:
                self.say("gm", f"/as {name}: /do {orders}", private=True)
        return self.say("gm", "/endturn", dice)[0]["text"]

    def lost(self, name):
        return 1000 - self.state[name]["hp"]

    def effects(self, name):
        return self.state[name]["effects"]
