"""Reading skills and checks, and weighing exchanges by what the asker may know."""

from collections.abc import Callable, Sequence
from fractions import Fraction

from campaign.language import Phrase
from campaign.narration.chances import show_chance
from campaign.parsing.args import Option
from campaign.parsing.numbers import SIGNED, VERSUS, read_signed
from campaign.rules.common.effects import list_modifiers
from campaign.rules.common.events import add_modifiers
from campaign.rules.refusal import Refusal
from campaign.rules.risus.exchanges import choose_answer, muster
from campaign.rules.risus.fights import find_challenger
from campaign.rules.risus.odds import Force, size_up, weigh_check, weigh_exchange
from campaign.rules.risus.pools import count_pool
from campaign.rules.risus.state import Cliche, Servant, Stance
from campaign.rules.risus.teams import find_leader, is_teamed, list_members
from telegram_bot.call import Call

WILD = ("wild", "недопустимый", "недопустимо", "недопустимым", "дикий", "дико")
SKILL = Phrase("Каким навыком?", "With which skill?")
NO_SKILL = Phrase("Подходящего навыка нет. Освоить новый: /learn", "No skill will do. To learn one: /learn")
DIFFICULTIES = {
    5: Phrase("легко", "easy"),
    10: Phrase("непросто", "tricky"),
    15: Phrase("трудно", "hard"),
    20: Phrase("героически", "heroic"),
    30: Phrase("немыслимо", "absurd"),
}


def list_skills(
    call: Call,
    character: Servant,
    offer: Callable[[Cliche], object] | None = None,
    note: Callable[[Cliche], str] = lambda skill: "",
) -> list[Option[Cliche]]:
    """By default those that can be rolled are on offer."""
    asking = call.args.empty and call.args.answers.peek() is None
    options = []
    for skill in character.skills:
        pool = count_pool(call.table, character, skill)
        offered = bool(offer(skill) if offer else pool)
        label = f"{skill.name} {skill.level if offer else pool}{note(skill) if offered and asking else ''}"
        options.append(Option(skill, skill.name, label=label, offered=offered, private=not character.pc))
    return options


def read_terms(call: Call, force: Force | None) -> tuple[int, int | None]:
    """Bonus dice and the difficulty, in either order. A bare command is asked the difficulty, with its chances."""
    args, bonus, difficulty = call.args, 0, None
    while not args.empty:
        if found := args.take(SIGNED):
            bonus += read_signed(found[0])
        elif found := args.take(VERSUS):
            difficulty = read_signed(found[1])
        elif (named := args.maybe([Option(n, word.en, (word.ru,)) for n, word in DIFFICULTIES.items()])) is not None:
            difficulty = named
        else:
            args.done()
    if args.bare:
        options: list[Option[int | None]] = [Option(None, "none", label=Phrase("Без сложности", "No difficulty"))]
        for n, word in DIFFICULTIES.items():
            chance = f" · {show_chance(weigh_check(force, n))}" if force else ""
            options.append(Option(n, str(n), label=f"{n}, {word.text(call.voice.language)}{chance}"))
        difficulty = args.ask(Phrase("Какая сложность?", "How hard is it?"), options)
    return bonus, difficulty


def measure_check(call: Call, character: Servant, dice: int) -> Force:
    return Force(dice, 0, add_modifiers(list_modifiers(call.table, character)))


def read_asked_check(call: Call, characters: Sequence[Servant]) -> str:
    skills = {each.name: each for character in characters for each in list_skills(call, character, lambda skill: True)}
    skill = call.args.choose(SKILL, skills.values(), nothing=NO_SKILL)
    bonus, difficulty = read_terms(call, None)
    against = "" if difficulty is None else call.voice.label(", против {n}", ", vs {n}", n=difficulty)
    return f"{skill.name}{f', {bonus:+}' if bonus else ''}{against}"


def size_up_opponent(call: Call, me: Servant, opponent: Servant, *, knowing: bool) -> Force | None:
    """Unless the asker is `knowing`, an NPC counts as the dice that it last showed, if it has shown any."""
    table = call.table
    members = list_members(table, opponent)
    if not knowing and not call.group_view.has_in_sight(opponent):
        return None
    if not knowing and any(not each.pc for each in members):
        leader = find_leader(table, opponent) if opponent.team and opponent.team.leader else opponent
        pools = {
            each.id: count_pool(table, each, each.find_skill(each.team_skill))
            if each.pc
            else each.shown and each.shown.left
            for each in members
        }
        if any(pool is None for pool in pools.values()) or (
            len(members) > 1 and not (opponent.team and opponent.team.leader)
        ):
            return None
        return Force(pools.pop(leader.id) or 0, sum(pool or 0 for pool in pools.values()))
    challenger = find_challenger(table, me, opponent)
    stance = challenger.challenge.stance if challenger and challenger.challenge else choose_answer(table, opponent)
    return size_up(table, muster(table, opponent, stance)) if stance or is_teamed(opponent) else None


def weigh_fight(call: Call, me: Servant, skill: str, enemy: Force) -> tuple[Fraction, Fraction, Fraction]:
    return weigh_exchange(size_up(call.table, muster(call.table, me, Stance(skill))), enemy)


def note_chance(call: Call, me: Servant, opponent: Servant, skill: str) -> str:
    """For a button: the chance to win, if that can be told."""
    enemy = size_up_opponent(call, me, opponent, knowing=call.chat_view.viewer.is_gm)
    try:
        return f" · {show_chance(weigh_fight(call, me, skill, enemy)[0])}" if enemy else ""
    except Refusal:
        return ""
