"""Fetch updates by long polling. Asking for later ones confirms a batch, so that waits until the batch is stored."""

import asyncio
import logging
from contextlib import suppress

from aiogram import methods
from aiogram.exceptions import TelegramAPIError, TelegramRetryAfter, TelegramUnauthorizedError

from telegram_bot.runtime.api import WRONG_TOKEN, Api
from telegram_bot.runtime.chat_queues import ChatQueues
from telegram_bot.runtime.inbox import Update
from telegram_bot.runtime.retrying import Backoff

logger = logging.getLogger(__name__)

UPDATE_KINDS = ["message", "edited_message", "callback_query", "my_chat_member"]
POLL_SECONDS = 25


async def poll(api: Api, queues: ChatQueues) -> None:
    offset = None
    backoff = Backoff()
    while True:
        request = methods.GetUpdates(offset=offset, timeout=POLL_SECONDS, allowed_updates=UPDATE_KINDS)
        try:
            batch = await api.call(request, timeout=POLL_SECONDS + 15)
        except TelegramRetryAfter as error:
            await asyncio.sleep(error.retry_after)
        except TelegramAPIError as error:
            if "webhook is active" in error.message:
                with suppress(TelegramAPIError):
                    await api.call(methods.DeleteWebhook())
            await backoff.wait(_explain(error))
        else:
            if backoff.failures:
                logger.info("Telegram answers again.")
                backoff.reset()
            updates = [update for raw in batch if (update := Update.read(raw))]
            if updates:
                await queues.accept(updates)
            elif batch:
                await backoff.wait("The Bot API server sends updates with no id.")
            # Not the highest id ever seen: after a week's silence Telegram starts again from a random one.
            offset = updates[-1].id + 1 if updates else None


def _explain(error: TelegramAPIError) -> str:
    if isinstance(error, TelegramUnauthorizedError):
        return WRONG_TOKEN
    if "other getUpdates" in error.message:
        return (
            "Another program is using this bot's token and takes its updates. Stop it, or give it a token of its own."
        )
    return f"Could not fetch updates: {error.message}"
