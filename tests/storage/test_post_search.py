import pytest
from django.utils import timezone

from campaign.models import Campaign, Post
from campaign.storage.post_search import list_authors, search_posts

POSTS = {
    "Ёж": 'Жорик сказал: "100% жуть"',
    "Анна": "Дверь в морг открыта",
    "": "NEAR the door* OR (not)",
}


@pytest.fixture
def campaign(db):
    mine, other = (Campaign.objects.create(title=title, system="d20") for title in "ab")
    for each in (mine, other):
        for author, text in POSTS.items():
            Post.objects.create(campaign=each, turn=1, at=timezone.now(), author=author, text=text)
    other.posts.filter(author="").update(author="Чужой")
    return mine


def find(campaign, *terms):
    return sorted(post.author for post in search_posts(Post.objects.all(), campaign.id, terms))


@pytest.mark.parametrize(
    ("terms", "authors"),
    [
        ([], ["", "Анна", "Ёж"]),
        (["ОРИК"], ["Ёж"]),
        (["ёж"], ["Ёж"]),
        (["ор"], ["Анна", "Ёж"]),
        (["ор", "анна", "двер"], ["Анна"]),
        (["в морг"], ["Анна"]),
        (["морг в"], []),
        (['"100%'], ["Ёж"]),
        (["1%ь"], []),
        (["NEAR", "door*", "OR", "(not"], [""]),
    ],
)
def test_a_search_finds_any_part_of_a_word_in_its_own_campaign(campaign, terms, authors):
    assert find(campaign, *terms) == sorted(authors)


def test_a_search_follows_edits_and_deletions(campaign):
    campaign.posts.filter(author="Анна").update(text="Окно")
    campaign.posts.filter(author="Ёж").delete()
    assert [find(campaign, term) for term in ("дверь", "окно", "жорик")] == [[], ["Анна"], []]


def test_each_author_is_listed_once(campaign):
    Post.objects.create(campaign=campaign, turn=1, at=timezone.now(), author="Анна")
    assert sorted(list_authors(campaign.id)) == sorted(["Анна", "Ёж"])
