"""Telegram's command menu, fitted to a campaign's game and language and to each member's role."""

from functools import cache
from hashlib import blake2s

from campaign.actions.session import Session
from campaign.messaging import outbox
from campaign.messaging.addresses import Address
from campaign.models import TELEGRAM, Person
from telegram_bot.routing.registry import ANYONE, GM, PLAYER, Role, list_commands

# A phone shows only the top of the menu.
_FIRST = ("act", "fight", "do", "r", "sheet", "ready", "turn")


def build_menu(system: str | None, role: Role, language: str) -> list[tuple[str, str]]:
    commands = [each for each in list_commands(system, role) if each.listed and not each.drastic]
    if system:
        commands = [each for each in commands if each.name not in ("newgame", "start")]
    commands.sort(key=lambda each: _FIRST.index(each.name) if each.name in _FIRST else len(_FIRST))
    return [(each.name, each.summary.text(language)) for each in commands]


def default_menu(private: bool, language: str) -> list[tuple[str, str]]:
    return build_menu(None, PLAYER if private else ANYONE, language)


@cache
def _name_commands(system: str) -> str:
    return " ".join(name for name, _ in build_menu(system, GM, "en"))


def keep_current(session: Session) -> None:
    """Publish a group's menus if its language, GMs, chat or commands have changed since the last time."""
    campaign, home = session.campaign, session.home
    if home is None or home.transport != TELEGRAM:
        return
    facts = repr((campaign.language, home.chat_id, sorted(session.gm_ids), _name_commands(campaign.system)))
    digest = blake2s(facts.encode(), digest_size=8).hexdigest()
    if digest == campaign.menu_digest:
        return
    session.set_unjournalled(menu_digest=digest)
    outbox.set_commands(home, build_menu(campaign.system, PLAYER, campaign.language))
    for gm in Person.objects.filter(id__in=session.gm_ids).exclude(telegram_id=None):
        outbox.set_commands(
            home, build_menu(campaign.system, GM, campaign.language), scope="chat_member", user_id=gm.telegram_id
        )
        if gm.started and gm.telegram_id and gm.current_id in (None, campaign.id):
            publish_private(Address(TELEGRAM, gm.telegram_id), campaign.system, campaign.language, is_gm=True)


def publish_private(address: Address, system: str, language: str, *, is_gm: bool) -> None:
    if address.transport == TELEGRAM:
        outbox.set_commands(address, build_menu(system, GM if is_gm else PLAYER, language))
