"""`/train`, `/offer`, `/learn` and `/donate`."""

from fractions import Fraction

from campaign.actions.edits import check_new_name
from campaign.language import Phrase
from campaign.narration.chances import show_chance
from campaign.rules.common.requests import submit
from campaign.rules.risus import growth
from campaign.rules.risus.rows import TOP_LEVEL, Cliche
from telegram_bot.commands.risus.arguments import NO_SKILL, list_skills
from telegram_bot.routing.choices import choose_character
from telegram_bot.routing.context import Call
from telegram_bot.routing.registry import GM, command

_WHICH = Phrase("Какой навык?", "Which skill?")
_NO_NEW = Phrase("Новых навыков нет: переливать некуда.", "No skill is new, so there is nothing to donate to.")


def _can_rise(skill: Cliche) -> bool:
    return skill.level < TOP_LEVEL


@command(
    "train",
    "тренировать",
    "тренировка",
    summary=Phrase("Тренировать навык", "Train a skill"),
    topic="growth",
    examples=[Phrase("/train Ножи", "/train Knives")],
)
def train(call: Call) -> None:
    me = call.me()
    options = list_skills(call, me, _can_rise, lambda skill: f" · {show_chance(Fraction(1, 2**skill.level))}")
    skill = call.args.choose(_WHICH, options, nothing=NO_SKILL)
    call.args.done()
    growth.train(call.table, me, skill)


@command(
    "offer",
    "предложить",
    summary=Phrase("Предложить тренировку", "Offer a training roll"),
    topic="rulings",
    examples=[Phrase("/offer Анна, Ножи", "/offer Ann, Knives")],
    role=GM,
)
def offer(call: Call) -> None:
    character = choose_character(call, offer=lambda each: each.pc and each.in_play)
    skill = call.args.choose(_WHICH, list_skills(call, character, _can_rise), nothing=NO_SKILL)
    call.args.done()
    growth.offer_training(call.table, character, skill)


@command(
    "learn",
    "освоить",
    "изучить",
    "выучить",
    summary=Phrase("Попросить новый навык", "Ask for a new skill"),
    topic="growth",
    examples=[Phrase("/learn Игра на нервах", "/learn Heckling")],
)
def learn(call: Call) -> None:
    me = call.me()
    known = [each.skill for each in call.table.catalogue() if me.count(each.id)] + [
        call.voice.label("Рукопашный бой", "Brawling")
    ]
    name = " ".join(
        call.args.rest(_WHICH, [each for each in dict.fromkeys(known) if each and not me.find_skill(each)]).split()
    )
    if not me.find_skill(name):
        check_new_name(call.session, "skill", name, {"character_id": me.id})
    submit(call.table, growth.LearningAsked(call.table.who(me), name), trusted=call.is_gm)


@command(
    "donate",
    "перелить",
    "пожертвовать",
    summary=Phrase("Перелить уровень в новый навык", "Move a level into a new skill"),
    topic="growth",
    examples=[Phrase("/donate Ножи, Садоводство", "/donate Knives, Gardening")],
)
def donate(call: Call) -> None:
    me, args = call.me(), call.args
    donor = args.choose(
        Phrase("Откуда взять уровень?", "Take a level from what?"),
        list_skills(call, me, lambda s: s.level > 1),
        nothing=NO_SKILL,
    )
    options = list_skills(
        call, me, lambda skill: growth.is_new(call.table, skill) and skill is not donor and _can_rise(skill)
    )
    receiver = args.choose(Phrase("В какой навык?", "Into which skill?"), options, nothing=_NO_NEW)
    args.done()
    growth.donate(call.table, me, donor, receiver)
