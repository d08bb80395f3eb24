"""Training, learning, donating, absorbing and evolving."""

from fractions import Fraction

from campaign.actions.edits import check_new_name
from campaign.language import Phrase, join_lines
from campaign.narration.chances import show_chance
from campaign.narration.messages import Message
from campaign.narration.risus.sheet import show_tally
from campaign.narration.telling import make_own_button
from campaign.parsing.args import Option
from campaign.parsing.numbers import NUMBER
from campaign.rules.common.harm import require_active
from campaign.rules.common.requests import submit
from campaign.rules.common.state import Status
from campaign.rules.refusal import Refusal
from campaign.rules.risus import growth
from campaign.rules.risus.state import TOP_LEVEL, Cliche, Evolution, Lair, Servant
from telegram_bot.call import Call
from telegram_bot.choices import choose_character
from telegram_bot.commands.risus.reading import NO_SKILL, list_skills
from telegram_bot.registry import GM, command

_WHICH = Phrase("Какой навык?", "Which skill?")
_NO_NEW = Phrase("Новых навыков нет: переливать некуда.", "No skill is new, so there is nothing to donate to.")
_NO_SOURCE = Phrase("Поглощать здесь нечего.", "There is nothing to absorb here.")
_NO_FORMS = Phrase("Начальных форм в этой кампании нет.", "This campaign has no starting forms.")


def _can_rise(skill: Cliche) -> bool:
    return skill.level < TOP_LEVEL


@command(
    "train",
    "тренировать",
    "тренировка",
    summary=Phrase("Тренировать навык", "Train a skill"),
    topic="growth",
    examples=[Phrase("/train Ножи", "/train Knives")],
    system="risus",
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
    system="risus",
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
    system="risus",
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
    system="risus",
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


@command(
    "absorb",
    "поглотить",
    summary=Phrase("Поглотить эссенцию", "Absorb essence"),
    topic="growth",
    examples=[Phrase("/absorb Морг, 5", "/absorb Morgue, 5")],
    system="risus",
)
def absorb(call: Call) -> None:
    me, table = call.me(), call.table
    require_active(table, me)
    here = table.location(me.location_id)
    options: list[Option[Servant | Lair]] = [Option(here, here.name, offered=bool(here.essence))]
    options += [
        Option(each, each.name, offered=not each.pc and each.status != Status.ACTIVE and bool(each.essence))
        for each in table.present(here.id)
    ]
    source = call.args.choose(Phrase("Чью эссенцию?", "Whose essence?"), options, nothing=_NO_SOURCE)
    most = call.args.take(NUMBER)
    call.args.done()
    if most and not int(most[0]):
        raise Refusal("out_of_range", value=0, low=1, high=1_000_000)
    creature, place = (source.id, None) if isinstance(source, Servant) else (None, source.id)
    submit(
        table,
        growth.AbsorbingAsked(table.who(me), source.name, creature, place, int(most[0]) if most else None),
        trusted=call.is_gm,
    )


@command(
    "evolve",
    "эволюция",
    summary=Phrase("Пути эволюции", "Evolve, or see the paths"),
    topic="growth",
    examples=[Phrase("/evolve Костяной шут", "/evolve Bone Jester")],
    system="risus",
)
def evolve(call: Call) -> Message | None:
    me, table = call.me(), call.table
    paths = growth.list_paths(table, me.form)
    if call.args.empty:
        return _show_paths(call, me, paths)
    path = call.args.choose(Phrase("В кого?", "Into what?"), [Option(each, each.target) for each in paths])
    call.args.done()
    submit(table, growth.EvolutionAsked(table.who(me), path.target), trusted=call.is_gm)
    return None


def _show_paths(call: Call, me: Servant, paths: list[Evolution]) -> Message:
    table, voice = call.table, call.voice
    lines = [voice("🧬 <b>{who}</b>, форма: {form}", "🧬 <b>{who}</b>, form: {form}", who=me.name, form=me.form or "—")]
    buttons = []
    for path in paths:
        cost, lacks = growth.list_cost(table, path), growth.list_lacks(table, me, path)
        line = voice(
            "→ <b>{to}</b>: {cost}",
            "→ <b>{to}</b>: {cost}",
            to=path.target,
            cost=show_tally(cost) or voice("даром", "free"),
        )
        lines.append(
            line + voice(" · не хватает: {lacks}", " · still needs: {lacks}", lacks=show_tally(lacks))
            if lacks
            else line
        )
        buttons += [] if lacks else [[make_own_button(f"🧬 {path.target}", me.name, f"/evolve {path.target}")]]
    if all(growth.list_cost(table, path) for path in paths):
        lines.append(
            voice(
                "⚠️ Бесплатного пути отсюда мастер пока не придумал.", "⚠️ The GM has yet to give this form a free path."
            )
        )
    return Message(join_lines(lines), buttons, private=not me.pc)


@command(
    "form", "форма", summary=Phrase("Выбрать начальную форму", "Choose a starting form"), topic="start", system="risus"
)
def form(call: Call) -> None:
    me = call.me()
    options = [Option(each, each.name) for each in growth.list_starting_forms(call.table)]
    chosen = call.args.choose(Phrase("Кем вы восстали?", "What did you rise as?"), options, nothing=_NO_FORMS)
    call.args.done()
    growth.take_form(call.table, me, chosen)
