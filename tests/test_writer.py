from concurrent.futures import ThreadPoolExecutor
from threading import get_ident

import pytest
from django.contrib.auth.models import Group
from django.db import connection, transaction
from django.utils import translation

from campaign.storage.writer import aread, awrite, write
from tests.servers.waiting import run_async

pytestmark = pytest.mark.django_db(transaction=True)


def test_writes_from_many_threads_and_from_async_code_share_one_thread():
    def add(name):
        Group.objects.create(name=name)
        return write(get_ident)

    with ThreadPoolExecutor(4) as callers:
        threads = set(callers.map(lambda number: write(add, str(number)), range(20)))
    threads.add(run_async(awrite(add, "async")))
    assert run_async(aread(Group.objects.count)) == 21
    assert (len(threads) == 1) == (connection.vendor == "sqlite")


def test_a_job_inside_a_transaction_is_part_of_it():
    with transaction.atomic():
        write(Group.objects.create, name="undone")
        transaction.set_rollback(True)
    assert not Group.objects.exists()


def test_a_job_keeps_the_callers_language_and_raises_to_the_caller():
    with translation.override("en"):
        assert write(translation.get_language) == "en"
    with pytest.raises(Group.DoesNotExist):
        write(Group.objects.get, name="nobody")
