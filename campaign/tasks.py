"""The turn clock as Celery tasks. Both are safe to lose, to repeat and to run late."""

from celery import shared_task

from campaign.schedule import advance, find_due
from campaign.storage.writer import DATABASE_OUTAGES, write


@shared_task
def sweep() -> None:
    for campaign_id in write(find_due):
        advance_campaign.delay(campaign_id)


@shared_task(autoretry_for=DATABASE_OUTAGES, retry_backoff=True, max_retries=4)
def advance_campaign(campaign_id: int) -> None:
    write(advance, campaign_id)
