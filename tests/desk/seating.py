"""A campaign in mid-play with its GM signed in, and forms posted as a browser would post them."""

from html.parser import HTMLParser

from django.contrib.auth.models import User
from django.test import Client

from campaign.files.demos import read_stock
from campaign.models import Person
from tests.playing import Game


def write_demo(system, language="ru"):
    """The demo, running, with anna and boris on its two PCs."""
    text = (
        f"language: {language}\n" + read_stock(f"{system}.yaml", language) + read_stock(f"{system}-demo.yaml", language)
    )
    return (
        text.replace("pc: true", "player: anna", 1)
        .replace("pc: true", "player: boris", 1)
        .replace("paused: true\n", "")
    )


def play_demo(system):
    game = Game(write_demo(system))
    game.say("anna", "Я осматриваюсь и вижу Жуть [[d20]]")
    if system == "d20":
        game.say("anna", "/do attack Санитар; block, counter")
        game.say("boris", "/do attack Санитар, head")
        for _ in range(3):
            game.say("gm", "/psy all, -2d6")
            game.say("gm", "/endturn")
        game.say("gm", "/spawn Гуль, 2")
        game.say("boris", "/do attack Гуль 1, pointblank; dodge", private=True)
        game.say("gm", "/effect Анна, Яд, -1, 1 ход")
    else:
        game.say("anna", "/fight Расхититель, Рукопашный бой")
        game.say("gm", "/endturn")
        game.say("boris", "/learn Вой")
    return game


def page(game, name):
    return f"/admin/campaign/campaign/{game.campaign.id}/{name}/"


def sign_in(username="gm", **rights):
    person = Person.objects.get_or_create(username=username)[0]
    person.user = person.user or User.objects.create_user(username, is_staff=True, **rights)
    person.save()
    client = Client()
    client.force_login(person.user, "django.contrib.auth.backends.ModelBackend")
    return client


class Inputs(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.values, self.open = {}, None
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        name = attrs.get("name")
        if tag == "input" and name and (attrs.get("type") not in ("checkbox", "radio") or "checked" in attrs):
            self.values[name] = attrs.get("value") or ("on" if attrs.get("type") == "checkbox" else "")
        elif tag in ("select", "textarea") and name:
            self.open, self.values[name] = (tag, name), ""
        elif tag == "option" and self.open and "selected" in attrs:
            self.values[self.open[1]] = attrs["value"]

    def handle_data(self, data):
        if self.open and self.open[0] == "textarea":
            self.values[self.open[1]] += data.removeprefix("\n")

    def handle_endtag(self, tag):
        if tag in ("select", "textarea"):
            self.open = None


def open_form(client, url):
    response = client.get(url)
    assert response.status_code == 200
    return {name: value for name, value in Inputs(response.text).values.items() if "__prefix__" not in name}


def save(client, url, form=None, **changes):
    response = client.post(url, (form or open_form(client, url)) | changes)
    assert response.status_code == 302, response.context and response.context.get("errors")
    return response
