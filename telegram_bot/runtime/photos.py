"""Fetching the photos of posts, one at a time and outside any update."""

import asyncio
import logging
from collections import Counter
from importlib import import_module
from io import BytesIO

from aiogram import methods
from aiogram.exceptions import TelegramAPIError
from django.db import transaction

from campaign.actions.posts import set_picture
from campaign.limits import PHOTO_BYTES, PHOTOS_OF_CAMPAIGN
from campaign.models import TELEGRAM, Post
from campaign.rules.refusal import Refusal
from campaign.storage.writer import aprepare
from telegram_bot.runtime.api import Api
from telegram_bot.runtime.api_failures import ApiFailure, classify
from telegram_bot.runtime.retrying import read_with_retry, write_with_retry

logger = logging.getLogger(__name__)

LOOK_SECONDS = 1.0
LONGEST_PAUSE = 300
MOST_TRIES = 12


async def fetch_photos(api: Api) -> None:
    """One that cannot be had leaves its note in the chronicle."""
    failures: Counter[int] = Counter()
    while True:
        for post_id, file_id in await read_with_retry(_list_unfetched):
            try:
                picture = await _fetch(api, file_id) if await read_with_retry(_has_room, post_id) else None
            except (TelegramAPIError, Refusal) as error:
                failures[post_id] += 1
                passing = isinstance(error, TelegramAPIError) and classify(error) is ApiFailure.PASSING
                if passing and failures[post_id] < MOST_TRIES:
                    continue
                logger.warning("The photo of post %d is not kept: %r", post_id, error)
                picture = None
            await write_with_retry(_keep, post_id, picture)
            del failures[post_id]
        await asyncio.sleep(min(LONGEST_PAUSE, LOOK_SECONDS * 2 ** min(failures.values(), default=0)))


async def _fetch(api: Api, file_id: str) -> bytes | None:
    file = await api.call(methods.GetFile(file_id=file_id))
    content = await api.download(file.get("file_path", ""), PHOTO_BYTES)
    return await aprepare(_shrink, content) if content else None


def _shrink(content: bytes) -> bytes:
    # Pillow is loaded by the first picture.
    shrunk: bytes = import_module("campaign.files.pictures").shrink_picture(BytesIO(content))
    return shrunk


def _list_unfetched() -> list[tuple[int, str]]:
    unfetched = Post.objects.filter(file_id__gt="", campaign__transport=TELEGRAM)
    return list(unfetched.order_by("id").values_list("id", "file_id")[:50])


def _has_room(post_id: int) -> bool:
    return Post.objects.filter(campaign__posts=post_id).exclude(picture="").count() < PHOTOS_OF_CAMPAIGN


@transaction.atomic
def _keep(post_id: int, picture: bytes | None) -> None:
    if post := Post.objects.filter(id=post_id, file_id__gt="").first():
        try:
            set_picture(post, picture)
        except OSError:
            logger.exception("The photo of post %d cannot be saved.", post_id)
            set_picture(post, None)
