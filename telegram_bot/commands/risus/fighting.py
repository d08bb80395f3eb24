"""Checks, exchanges and teams."""

from collections.abc import Callable
from dataclasses import replace

from campaign.actions.orders import risus as orders
from campaign.actions.orders.common import require_can_order
from campaign.language import Phrase
from campaign.parsing.args import Option
from campaign.queries.risus.legal_moves import list_leaders_to_join, list_opponents
from campaign.queries.risus.odds import measure_check
from campaign.rules.common.harm import require_active
from campaign.rules.refusal import Refusal
from campaign.rules.risus import fights, pools, teams
from campaign.rules.risus.rows import Servant
from telegram_bot.commands.risus.arguments import (
    NO_SKILL,
    SKILL,
    WILD,
    list_skills,
    note_chance,
    read_terms,
)
from telegram_bot.routing.choices import choose_character, list_characters, list_locations
from telegram_bot.routing.context import Call
from telegram_bot.routing.registry import GM, command

NOBODY = Phrase("Здесь не с кем драться.", "There is nobody here to fight.")
OPPONENT = Phrase("С кем драться?", "Fight whom?")
_FITTING = [
    Option(False, "fitting", label=Phrase("⚔️ Подходящий навык", "⚔️ A fitting skill")),
    Option(True, "wild", label=Phrase("🤪 Недопустимый: −3 куба врагу", "🤪 A wild one: 3 dice if it wins")),
]


@command(
    "check",
    "проверка",
    summary=Phrase("Проверка навыка", "Make a check"),
    topic="play",
    examples=[Phrase("/check Ножи, +1, против 10", "/check Knives, +1, vs 10")],
)
def check(call: Call) -> None:
    me = call.me()
    require_active(call.table, me)
    skill = call.args.choose(SKILL, list_skills(call, me), nothing=NO_SKILL)
    terms = read_terms(call, measure_check(call.table, me, pools.count_pool(call.table, me, skill)))
    pools.check(call.table, me, skill, *terms)


def _read_wild(call: Call) -> bool:
    if call.args.bare:
        return call.args.ask(Phrase("Годится ли навык для такой драки?", "Does the skill fit this fight?"), _FITTING)
    return call.args.flag(*WILD)


def _fight(call: Call, me: Servant, opponent: Servant) -> None:
    args = call.args
    wild = args.flag(*WILD)
    if me.team and args.empty and (teams.is_teamed(me) or not args.bare):
        skill = None
    else:
        options = list_skills(call, me, note=lambda skill: note_chance(call, me, opponent, skill.name))
        skill = args.choose(SKILL, options, nothing=NO_SKILL).name
        wild = wild or _read_wild(call)
    args.done()
    orders.fight(call.table, me, opponent, skill, wild=wild, by_gm=call.is_gm)


def _begin(call: Call) -> Servant:
    me: Servant = call.me()
    require_can_order(call.table, me, by_gm=call.is_gm)
    return me


@command(
    "fight",
    "бой",
    "драться",
    "атака",
    summary=Phrase("Обмен ударами: вызвать или ответить", "Fight: challenge, or answer"),
    topic="fight",
    examples=[
        Phrase("/fight Гуль, Ножи", "/fight Ghoul, Knives"),
        Phrase("/бой гуля садоводство недопустимый", "/fight Ghoul, Gardening, wild"),
    ],
)
def fight(call: Call) -> None:
    me = _begin(call)
    teams.require_no_hit(me)
    opponents = {each.id for each in list_opponents(call.sender_view, me)}
    options = list_characters(call, lambda each: each.id in opponents)
    if call.args.empty and teams.is_teamed(me):
        options = [
            replace(each, label=each.name + note_chance(call, me, call.table.character(each.value), ""))
            if each.offered
            else each
            for each in options
        ]
    _fight(call, me, call.table.character(call.args.choose(OPPONENT, options, nothing=NOBODY)))


@command(
    "answer",
    "ответить",
    summary=Phrase("Ответить на вызов", "Answer a challenge"),
    topic="fight",
    listed=False,
)
def answer(call: Call) -> None:
    me = _begin(call)
    challenger = choose_character(call, OPPONENT, lambda each: each.active and each.location_id == me.location_id)
    if not fights.find_challenger(call.table, me, challenger):
        raise Refusal("no_request")
    _fight(call, me, challenger)


@command(
    "team",
    "команда",
    summary=Phrase("Собрать команду или вступить в неё", "Open a team, or join one"),
    topic="fight",
    examples=[Phrase("/team Ножи", "/team Knives"), Phrase("/team Ножи, Борис", "/team Knives, Bob")],
)
def team(call: Call) -> None:
    me, args = _begin(call), call.args
    skill = args.choose(SKILL, list_skills(call, me), nothing=NO_SKILL)
    wild = args.flag(*WILD, anywhere=True)
    ally = None if args.empty else choose_character(call)
    wild = args.flag(*WILD) or wild
    args.done()
    if args.bare:
        options: list[Option[Servant | None]] = [
            Option(each, each.name, label=Phrase("В команду: {who}", "Join {who}")(who=each.name))
            for each in list_leaders_to_join(call.sender_view, me)
        ]
        if options and not teams.is_teamed(me):
            ally = args.ask(
                Phrase("С кем?", "With whom?"),
                [*options, Option(None, "+", label=Phrase("Собрать свою", "Open my own"))],
            )
        settled = ally.team if ally else me.team if teams.is_teamed(me) else None
        wild = settled.wild if settled else _read_wild(call)
    orders.join_team(call.table, me, skill.name, ally, wild=wild, by_gm=call.is_gm)


def _find_member(call: Call, fits: Callable[[Servant], object], lack: Refusal) -> Servant:
    """The GM need not say as whom, while only one team is in question."""
    if not call.rules:
        me: Servant = call.me()
        call.args.done()
        return me
    if not call.args.empty:
        me = choose_character(call)
        call.args.done()
        return me
    leaders = {teams.find_leader(call.table, each) for each in call.table.cast() if each.team and fits(each)}
    if not leaders:
        raise lack
    options = [
        Option(each, each.name, private=not call.group_view.has_in_sight(each))
        for each in sorted(leaders, key=lambda each: each.id)
    ]
    return call.args.choose(Phrase("Чья команда?", "Whose team?"), options, auto=True)


@command(
    "shield",
    "заслонить",
    "прикрыть",
    summary=Phrase("Заслонить товарища", "Shield a teammate"),
    topic="fight",
)
def shield(call: Call) -> None:
    call.args.done()
    teams.shield(call.table, call.me())


@command(
    "take",
    "принять",
    summary=Phrase("Принять удар по команде", "Let the team's hit land"),
    topic="fight",
)
def take(call: Call) -> None:
    teams.let_hit_land(call.table, _find_member(call, lambda each: each.team and each.team.hit, Refusal("no_hit")))


@command("disband", "распустить", summary=Phrase("Распустить команду", "Disband the team"), topic="fight")
def disband(call: Call) -> None:
    teams.disband(call.table, _find_member(call, lambda each: True, Refusal("no_teams")), by_gm=call.is_gm)


@command(
    "dropout",
    "выйти",
    "выбыть",
    summary=Phrase("Выйти из команды", "Drop out of the team"),
    topic="fight",
)
def dropout(call: Call) -> None:
    call.args.done()
    teams.drop_out(call.table, call.me())


@command(
    "endfight",
    "конецбоя",
    "мир",
    summary=Phrase("Закончить бой", "End the fight"),
    topic="rulings",
    role=GM,
)
def endfight(call: Call) -> None:
    place = None if call.args.empty else call.args.choose(Phrase("Где?", "Where?"), list_locations(call))
    call.args.done()
    fights.end_fights(call.table, call.table.characters(location_id=place.id) if place else call.table.characters())
