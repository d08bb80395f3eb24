from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st

from telegram_bot.delivery.pacing import Pacer

GROUP, PERSON = -5, 5


def send(chat_id, pauses):
    pacer, now, times = Pacer(limited=True), 0.0, []
    for pause in pauses:
        now += pause
        now += pacer.delay(chat_id, now)
        pacer.record(chat_id, now)
        pacer.forget_idle(now)
        times.append(now)
    return times


def most_within(times, seconds):
    return max(sum(start <= time < start + seconds for time in times) for start in times)


@given(st.lists(st.sampled_from([0, 0, 0, 0.4, 2, 25]), min_size=30, max_size=90))
def test_a_group_never_gets_more_than_twenty_a_minute_or_three_in_three_seconds(pauses):
    times = send(GROUP, pauses)
    assert most_within(times, 60) <= 20
    assert most_within(times, 3) <= 3


def test_a_busy_group_is_slowed_but_never_left_in_silence():
    times = send(GROUP, [0] * 200)
    assert max(later - earlier for earlier, later in pairwise(times)) < 8
    assert times[-1] < 200 / 17 * 60


def test_a_private_chat_has_only_the_limit_of_one_a_second():
    assert 55 <= most_within(send(PERSON, [0] * 100), 60) <= 60


def test_all_chats_share_thirty_a_second():
    pacer = Pacer(limited=True)
    times = [pacer.reserve(0) for _ in range(100)]
    assert most_within(times, 1) == 30


def test_lifted_limits_make_nobody_wait():
    pacer = Pacer(limited=False)
    for _ in range(100):
        pacer.record(GROUP, 0)
        assert (pacer.reserve(0), pacer.delay(GROUP, 0), pacer.has_room(GROUP, 50, 0)) == (0, 0, True)


def test_menus_leave_a_groups_results_their_room():
    pacer, now, sent = Pacer(limited=True), 0.0, []
    while now < 200:
        now += pacer.delay(-1, now, minor=True) + 0.01
        pacer.record(-1, now, minor=True)
        sent.append(now)
        assert pacer.delay(-1, now) == 0
    assert max(sum(start <= each < start + 60 for each in sent) for start in sent) == 14
