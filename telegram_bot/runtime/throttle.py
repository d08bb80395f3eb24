"""The limit on how fast one person may send commands. It is kept in memory, so a restart clears it."""

from collections import deque

from campaign.limits import COMMANDS_A_MINUTE

_recent: dict[int, deque[float]] = {}
_FORGET_ABOVE = 10_000


def count_excess(user_id: int, now: float) -> int:
    """Count a command, and return by how many this user is over the limit: 1 for the first too many, 2 after that."""
    if len(_recent) > _FORGET_ABOVE:
        _recent.clear()
    times = _recent.setdefault(user_id, deque(maxlen=COMMANDS_A_MINUTE + 2))
    times.append(now)
    while times[0] < now - 60:
        times.popleft()
    return max(0, len(times) - COMMANDS_A_MINUTE)
