"""The slow, obvious way to a chance: play every way that the dice can fall."""

from collections import Counter
from fractions import Fraction


class TooDeep(Exception):
    pass


class PathDice:
    """Follows a path of choices, and takes the first face wherever the path ends."""

    def __init__(self, path, most):
        self.path, self.most, self.sides = path, most, []

    def draw(self, sides, lowest=1):
        if len(self.sides) == self.most:
            raise TooDeep
        if len(self.sides) == len(self.path):
            self.path.append(0)
        self.sides.append(sides)
        return lowest + self.path[len(self.sides) - 1]


def brute_force(play, most=50):
    """The chance of each result of `play(dice)`, leaving out the games that need more than `most` dice."""
    chances, path = Counter(), []
    while True:
        dice = PathDice(path, most)
        try:
            result = play(dice)
        except TooDeep:
            pass
        else:
            ways = 1
            for sides in dice.sides:
                ways *= sides
            chances[result] += Fraction(1, ways)
        while path and path[-1] == dice.sides[len(path) - 1] - 1:
            path.pop()
        if not path:
            return chances
        path[-1] += 1
