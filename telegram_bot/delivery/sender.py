"""Empty the outbox. Each chat has a task of its own, so its messages keep their order and hold up no other."""

import asyncio
import logging
import time
from functools import partial
from typing import Any

from aiogram import methods
from aiogram.exceptions import TelegramAPIError, TelegramMigrateToChat, TelegramNotFound, TelegramRetryAfter

from campaign.actions import chat_access
from campaign.messaging import outbox
from campaign.messaging.addresses import Address
from campaign.messaging.turn_card import CARD
from campaign.models import TELEGRAM
from campaign.narration.chat_access import ChatLoss
from telegram_bot.delivery import queue
from telegram_bot.delivery.api_calls import NEED_TARGET, BatchCalls
from telegram_bot.delivery.batches import Batch, Kind, find_overtaken, pack
from telegram_bot.delivery.failure_notices import report_undelivered
from telegram_bot.delivery.pacing import Pacer
from telegram_bot.delivery.queue import Receipt, State
from telegram_bot.delivery.receipts import Receipts
from telegram_bot.runtime.api import Api
from telegram_bot.runtime.api_failures import ApiFailure, classify
from telegram_bot.runtime.chat_queues import ChatQueues
from telegram_bot.runtime.job_batching import JobBatcher
from telegram_bot.runtime.retrying import Backoff, read_with_retry, retry_during_outage, write_with_retry

logger = logging.getLogger(__name__)

LOOK_SECONDS = 0.2
UPLOAD_SECONDS = 300
# A 404 may be a proxy's passing slip, or a server that will never know the method.
NOT_FOUND_PAUSES = (0.2, 1, 3)

_LOSSES = {
    ApiFailure.CHAT_LOST: ChatLoss.CHAT,
    ApiFailure.TOPIC_CLOSED: ChatLoss.TOPIC_CLOSED,
    ApiFailure.TOPIC_DELETED: ChatLoss.TOPIC_GONE,
}
_UNPACED = (methods.SetMyCommands, methods.PinChatMessage, methods.UnpinChatMessage)
_UPLOADS = (methods.SendDocument, methods.SendPhoto)


class OutboxSender:
    def __init__(self, api: Api, queues: ChatQueues, username: str, *, limited: bool) -> None:
        self._api = api
        self._chat_queues = queues
        self._username = username
        self._pacer = Pacer(limited=limited)
        self._receipts = Receipts()
        self._reader = JobBatcher(writes=False)
        self._rounds: dict[int, asyncio.Task[None]] = {}
        self._woken: set[int] = set()
        self._holding: set[int] = set()

    async def run(self) -> None:
        """Deliver until cancelled: this process's mail as it commits, and that of others within a moment."""
        loop = asyncio.get_running_loop()

        def listener(chat_id: int) -> None:
            loop.call_soon_threadsafe(self._wake, chat_id)

        self._holding = set(await read_with_retry(queue.list_chats, State.HELD))
        outbox.listeners.append(listener)
        saving = asyncio.create_task(self._receipts.keep_saving())
        try:
            while True:
                await self._look()
                self._pacer.forget_idle(time.monotonic())
                await asyncio.sleep(LOOK_SECONDS)
        finally:
            outbox.listeners.remove(listener)
            for task in (saving, *self._rounds.values()):
                task.cancel()

    async def finish(self, seconds: float) -> None:
        """Deliver what can go within the time. The rest keeps until the next start."""
        if self._rounds:
            await asyncio.wait(self._rounds.values(), timeout=seconds)
        await self._receipts.save()

    async def _look(self) -> None:
        for chat_id in await read_with_retry(queue.list_chats, State.WAITING):
            if chat_id not in self._rounds:
                self._wake(chat_id)

    def _wake(self, chat_id: int) -> None:
        self._woken.add(chat_id)
        if chat_id not in self._rounds:
            self._rounds[chat_id] = asyncio.create_task(self._serve(chat_id))

    async def _serve(self, chat_id: int) -> None:
        backoff = Backoff()
        try:
            while chat_id in self._woken:
                # Waiting comes before reading, so that all that gathers meanwhile can merge.
                if delay := self._pacer.delay(chat_id, time.monotonic()):
                    await asyncio.sleep(delay)
                self._woken.discard(chat_id)
                try:
                    await self._deliver_next(chat_id)
                    backoff.reset()
                except TelegramAPIError as error:
                    self._woken.add(chat_id)
                    await backoff.wait(f"Could not send to chat {chat_id}: {error.message}")
        finally:
            del self._rounds[chat_id]

    async def _deliver_next(self, chat_id: int) -> None:
        read = partial(queue.read_waiting, chat_id, self._receipts.unsaved(chat_id))
        rows = await retry_during_outage(lambda: self._reader.run(read))
        if not rows:
            return
        address = Address(TELEGRAM, chat_id, rows[0].thread_id)
        if chat_id in self._holding and await write_with_retry(outbox.release, address):
            # When new mail comes for a chat with held mail, the held mail is tried again first.
            self._woken.add(chat_id)
            return
        full = len(rows) >= queue.WINDOW
        last_id = await read_with_retry(queue.find_last_waiting, chat_id) if full else rows[-1].id
        for row in find_overtaken(rows):
            self._receipts.add(chat_id, Receipt(row.id, State.DROPPED))
            rows.remove(row)
        batch = pack(rows, merge=not self._pacer.has_room(chat_id, len(rows), time.monotonic()))
        if full or len(rows) > len(batch.rows):
            self._woken.add(chat_id)
        try:
            self._settle(batch, State.SENT, await self._send_batch(batch))
        except TelegramMigrateToChat as error:
            await self._chat_queues.drain(chat_id)
            await self._receipts.save()
            await write_with_retry(chat_access.follow_migration, chat_id, error.migrate_to_chat_id)
        except TelegramAPIError as error:
            failure = classify(error)
            if failure is ApiFailure.PASSING:
                raise
            if failure in _LOSSES:
                await self._hold(address, _LOSSES[failure], last_id, error.message)
            else:
                logger.error("Telegram rejected message %d: %s", batch.head.id, error.message)
                await self._give_up(batch, error.message)
        except Exception as error:
            logger.exception("Message %d cannot be sent, and is set aside.", batch.head.id)
            await self._give_up(batch, type(error).__name__)

    async def _send_batch(self, batch: Batch) -> int | None:
        row, target = batch.head, None
        if row.kind in NEED_TARGET:
            await self._receipts.save()
            target = await read_with_retry(queue.find_message, row.chat_id, row.key)
        message_id = await BatchCalls(partial(self._call, row.chat_id), batch, target).send()
        if row.kind == Kind.EDIT and row.key.startswith(CARD) and message_id != target:
            # The card had been deleted, and has been sent anew.
            await write_with_retry(outbox.pin, Address(TELEGRAM, row.chat_id, row.thread_id), row.key)
        return message_id

    async def _call(self, chat_id: int, method: methods.TelegramMethod[Any]) -> Any:
        paced, pauses = not isinstance(method, _UNPACED), list(NOT_FOUND_PAUSES)
        while True:
            if paced and (delay := self._pacer.delay(chat_id, time.monotonic())):
                await asyncio.sleep(delay)
            if delay := self._pacer.reserve(time.monotonic()):
                await asyncio.sleep(delay)
            try:
                result = await self._api.call(method, UPLOAD_SECONDS if isinstance(method, _UPLOADS) else 30)
            except TelegramRetryAfter as error:
                logger.info("Telegram asks chat %d to wait %d s.", chat_id, error.retry_after)
                await asyncio.sleep(error.retry_after)
                continue
            except TelegramNotFound:
                if not pauses:
                    raise
                await asyncio.sleep(pauses.pop(0))
                continue
            if paced:
                self._pacer.record(chat_id, time.monotonic())
            return result

    def _settle(self, batch: Batch, state: State, message_id: int | None = None, error: str = "") -> None:
        for row in batch.rows:
            self._receipts.add(row.chat_id, Receipt(row.id, state, message_id if row.key else None, error))

    async def _give_up(self, batch: Batch, error: str) -> None:
        await write_with_retry(report_undelivered, batch.rows, error)
        self._settle(batch, State.FAILED, error=error)

    async def _hold(self, address: Address, loss: ChatLoss, last_id: int, error: str) -> None:
        """Mail that came after the attempt began stays waiting: it may answer the /start that opens the chat."""
        logger.info("Chat %d is out of reach, and its messages wait: %s", address.chat_id, error)
        self._holding.add(address.chat_id)
        await self._receipts.save()
        await write_with_retry(chat_access.hold_mail, address, loss, last_id, error, self._username)
