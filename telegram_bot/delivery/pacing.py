"""Telegram's flood limits, as the seconds to wait. Each has a margin, because Telegram counts by its own clock."""

from collections import deque

OVERALL, OVERALL_SECONDS = 30, 1.1
CHAT, CHAT_SECONDS = 3, 3.1
GROUP, GROUP_SECONDS = 20, 61.0


class Pacer:
    """Remembers when messages went. With `limited` off it makes nobody wait."""

    def __init__(self, *, limited: bool) -> None:
        self.limited = limited
        self._overall: deque[float] = deque(maxlen=OVERALL)
        self._chats: dict[int, deque[float]] = {}

    def reserve(self, now: float) -> float:
        """Take the next place in the queue that all chats share, and return the wait for it."""
        if not self.limited:
            return 0
        start = max(now, self._overall[0] + OVERALL_SECONDS) if len(self._overall) == OVERALL else now
        self._overall.append(start)
        return start - now

    def record(self, chat_id: int, now: float) -> None:
        if self.limited:
            self._chats.setdefault(chat_id, deque(maxlen=GROUP)).append(now)

    def delay(self, chat_id: int, now: float) -> float:
        recent = self._since(chat_id, now - GROUP_SECONDS)
        ready = recent[-CHAT] + CHAT_SECONDS if len(recent) >= CHAT else now
        if chat_id < 0 and len(recent) >= GROUP // 2:
            # Spread the second half of the allowance over what is left of the minute, or the bot would fall silent.
            left = recent[0] + GROUP_SECONDS - recent[-1]
            ready = max(ready, recent[-1] + left / (GROUP - len(recent) + 1))
        return max(0, ready - now)

    def has_room(self, chat_id: int, count: int, now: float) -> bool:
        """Whether so many messages could go one after another without a wait."""
        in_chat = len(self._since(chat_id, now - CHAT_SECONDS)) + count <= CHAT
        in_group = chat_id > 0 or len(self._since(chat_id, now - GROUP_SECONDS)) + count <= GROUP // 2
        return not self.limited or (in_chat and in_group)

    def forget_idle(self, now: float) -> None:
        self._chats = {chat_id: times for chat_id, times in self._chats.items() if times[-1] > now - GROUP_SECONDS}

    def _since(self, chat_id: int, start: float) -> list[float]:
        return [time for time in self._chats.get(chat_id, ()) if time > start]
