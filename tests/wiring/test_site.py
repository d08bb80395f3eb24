import pytest
from django.contrib.auth.models import User

pytestmark = pytest.mark.django_db


def test_health_check_answers_under_any_host_name(client):
    assert client.get("/healthz", HTTP_HOST="10.1.2.3").status_code == 200


def test_admin_speaks_russian_unless_the_browser_asks_for_english(client):
    assert 'lang="ru"' in client.get("/admin/login/").text
    assert 'lang="en"' in client.get("/admin/login/", HTTP_ACCEPT_LANGUAGE="en-GB").text


def test_styles_are_served_without_collectstatic(client):
    response = client.get("/static/unfold/css/styles.css")
    assert response.status_code == 200
    assert b"".join(response.streaming_content)


@pytest.mark.parametrize(("text", "found"), [("жорик", 1), ("ОРИ", 1), ("100%", 1), ("%", 1), ("_", 0), (".", 0)])
def test_search_ignores_cyrillic_case_and_takes_wildcards_literally(text, found):
    User.objects.bulk_create([User(username="Жорик 100%"), User(username="Гуль")])
    assert User.objects.filter(username__icontains=text).count() == found
