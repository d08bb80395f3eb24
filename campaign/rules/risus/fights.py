"""Challenges, answers, the GM's approval, and the ends of fights (R10 to R13)."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from campaign.rules.common.events import Event, Who
from campaign.rules.common.harm import require_active
from campaign.rules.common.movement import require_together
from campaign.rules.common.requests import Petition, Request, file_request, load_petition
from campaign.rules.common.rows import Character, same_name
from campaign.rules.refusal import Refusal
from campaign.rules.risus.exchanges import choose_answer, exchange, muster
from campaign.rules.risus.pools import require_usable
from campaign.rules.risus.rows import Challenge, RisusTable, Servant, Stance
from campaign.rules.risus.teams import find_leader, is_teamed, let_hit_land, list_members, require_no_hit, store_team


@dataclass(frozen=True)
class Challenged(Event):
    KIND = "risus.Challenged"

    who: Who
    target: Who
    skill: str
    wild: bool


@dataclass(frozen=True)
class Answered(Event):
    KIND = "risus.Answered"

    who: Who
    skill: str
    wild: bool


@dataclass(frozen=True)
class ChallengeDropped(Event):
    KIND = "risus.ChallengeDropped"

    who: Who


@dataclass(frozen=True)
class FightsEnded(Event):
    KIND = "risus.FightsEnded"


@dataclass(frozen=True)
class ExchangeAsked(Petition):
    """`who` is the challenger, and `asker` is the one whose skill is in doubt."""

    KIND = "risus.ExchangeAsked"
    LAPSES = True

    target: Who
    asker: Who
    skill: str
    wild: bool

    def grant(self, table: RisusTable) -> None:
        challenger = table.character(self.who.id)
        if (waiting := challenger.challenge) is None:
            raise Refusal("no_request")
        answer = waiting.answer and replace(waiting.answer, doubtful=False)
        challenger.challenge = replace(waiting, stance=replace(waiting.stance, doubtful=False), answer=answer)
        if not _roll_if_ready(table, challenger) and (waits := describe_challenge(table, challenger)):
            table.emit(waits)

    def decline(self, table: RisusTable) -> None:
        """If only the answer was in doubt, the challenge stands, and another skill may be named."""
        challenger = table.character(self.who.id)
        waiting = challenger.challenge
        challenger.challenge = None if waiting is None or waiting.stance.doubtful else replace(waiting, answer=None)
        if waits := describe_challenge(table, challenger):
            table.emit(waits)

    def lapse(self, table: RisusTable) -> None:
        table.character(self.who.id).challenge = None


def take_stance(table: RisusTable, character: Servant, skill: str | None, *, wild: bool, trusted: bool) -> Stance:
    """A team member's skill is the one that it has in the team."""
    team = character.team
    if team and (is_teamed(character) or skill is None):
        if (skill and not same_name(skill, character.team_skill)) or (wild and not team.wild):
            raise Refusal("team_has_skill", who=character.name, skill=character.team_skill)
        leader = find_leader(table, character)
        racial = _find_racial_member(table, character) is not None
        return Stance(
            require_usable(table, leader, leader.team_skill).name, team.wild, not trusted and (team.wild or racial)
        )
    name = require_usable(table, character, skill or "").name
    return Stance(name, wild, not trusted and (wild or same_name(name, character.racial)))


def _find_racial_member(table: RisusTable, character: Servant) -> Servant | None:
    """The first PC in its team who brings a racial skill."""
    return next(
        (each for each in list_members(table, character) if each.pc and same_name(each.team_skill, each.racial)), None
    )


def find_challenger(table: RisusTable, character: Servant, opponent: Servant) -> Servant | None:
    """The one on the opponent's side whose challenge to this character's side is waiting."""
    mine = {each.id for each in list_members(table, character)}
    return next(
        (each for each in list_members(table, opponent) if each.challenge and each.challenge.target in mine), None
    )


def fight(
    table: RisusTable, character: Servant, opponent: Servant, skill: str | None, *, wild: bool, trusted: bool
) -> None:
    """Challenge, or answer a challenge. The GM is `trusted`: no approval is needed, and nothing is counted."""
    _check_sides(table, character, opponent)
    stance = take_stance(table, character, skill, wild=wild, trusted=trusted)
    challenger = find_challenger(table, character, opponent)
    if challenger and challenger.challenge:
        stance = replace(stance, doubtful=stance.doubtful and not is_teamed(character))
        challenger.challenge = replace(challenger.challenge, answer=stance)
    else:
        challenger = character
        _challenge(table, character, opponent, stance, free=trusted)
    asked = _find_request(table, challenger)
    if asked and challenger.challenge and not (challenger.challenge.stance.doubtful or stance.doubtful):
        table.remove(asked)
    if _roll_if_ready(table, challenger):
        return
    if challenger is not character and not (stance.doubtful and asked is None):
        table.emit(Answered(table.who(character), stance.skill, stance.wild))
    if waits := describe_challenge(table, challenger):
        table.emit(waits)
    if stance.doubtful and asked is None:
        target = opponent if challenger is character else character
        asker, doubted = _find_doubted(table, character, stance)
        file_request(
            table, ExchangeAsked(table.who(challenger), table.who(target), table.who(asker), doubted, stance.wild)
        )


def _find_doubted(table: RisusTable, character: Servant, stance: Stance) -> tuple[Servant, str]:
    """Whose skill the GM is to judge, and which. In a team it need not be the one who called the attack."""
    if not is_teamed(character):
        return character, stance.skill

    leader = find_leader(table, character)
    member = leader if stance.wild else _find_racial_member(table, character) or leader
    return member, member.team_skill


def describe_challenge(table: RisusTable, challenger: Servant) -> Challenged | None:
    """The challenge, if it waits for a player's answer."""
    waiting = challenger.challenge
    if waiting is None or waiting.answer or not _answers_itself(target := table.character(waiting.target)):
        return None
    return Challenged(table.who(challenger), table.who(target), waiting.stance.skill, waiting.stance.wild)


def _answers_itself(character: Servant) -> bool:
    return character.pc and not is_teamed(character)


def _check_sides(table: RisusTable, character: Servant, opponent: Servant) -> None:
    require_active(table, character)
    require_together(character, opponent)
    if opponent in list_members(table, character):
        raise Refusal("own_side")
    if not opponent.active:
        raise Refusal("already_down", who=opponent.name)
    require_no_hit(character)
    require_no_hit(opponent)


def _check_limit(table: RisusTable, character: Servant) -> None:
    started = character.team.exchanges if character.team and is_teamed(character) else character.exchanges
    if 0 < table.settings.exchanges_per_turn <= started:
        raise Refusal("exchanged_enough", most=table.settings.exchanges_per_turn)


def _challenge(table: RisusTable, character: Servant, opponent: Servant, stance: Stance, *, free: bool) -> None:
    if any(member.challenge for member in list_members(table, character)):
        raise Refusal("challenge_waits")
    if not free:
        _check_limit(table, character)
    if not is_teamed(opponent) and choose_answer(table, opponent) is None:
        raise Refusal("cannot_answer", who=opponent.name)
    character.challenge = Challenge(opponent.id, stance, free=free)


def _roll_if_ready(table: RisusTable, challenger: Servant, *, unanswered: bool = False) -> bool:
    waiting = challenger.challenge
    if waiting is None or waiting.stance.doubtful or (waiting.answer and waiting.answer.doubtful):
        return False
    target = table.character(waiting.target)
    if waiting.answer is None and _answers_itself(target) and not unanswered:
        return False
    _check_sides(table, challenger, target)
    answer = waiting.answer or choose_answer(table, target)
    if answer is None and not is_teamed(target):
        raise Refusal("cannot_answer", who=target.name)
    for fighter, stance in ((challenger, waiting.stance), (target, answer)):
        if stance and not is_teamed(fighter):
            require_usable(table, fighter, stance.skill)
    challenger.challenge = None
    if not waiting.free and challenger.team and is_teamed(challenger):
        store_team(table, replace(challenger.team, exchanges=challenger.team.exchanges + 1))
    elif not waiting.free:
        challenger.exchanges += 1
    exchange(table, muster(table, challenger, waiting.stance), muster(table, target, answer))
    return True


def _find_request(table: RisusTable, challenger: Servant) -> Request | None:
    asked = table.select(Request, character_id=challenger.id)
    return next((each for each in asked if isinstance(load_petition(table, each.payload), ExchangeAsked)), None)


def drop_challenge(table: RisusTable, challenger: Servant, *, announce: bool = True) -> None:
    if challenger.challenge:
        challenger.challenge = None
        if request := _find_request(table, challenger):
            table.remove(request)
        if announce:
            table.emit(ChallengeDropped(table.who(challenger)))


def resolve_waiting(table: RisusTable) -> None:
    """At a turn's end hits land, and a PC that has not answered answers as an NPC would."""
    cast = table.cast()
    _land_hits(table, cast)
    for challenger in cast:
        try:
            _roll_if_ready(table, challenger, unanswered=True)
        except Refusal:
            drop_challenge(table, challenger)
        _land_hits(table, list_members(table, challenger))
    _land_hits(table, cast)


def _land_hits(table: RisusTable, characters: Sequence[Servant]) -> None:
    for character in characters:
        if character.team and character.team.hit:
            let_hit_land(table, character)


def list_challengers(table: RisusTable) -> list[Servant]:
    """Those whose challenge was stored are `busy`, and any others are on the table already."""
    table.load(Character, busy=True)
    return [
        each for _, each in sorted(table.rows[Character.TABLE].items()) if isinstance(each, Servant) and each.challenge
    ]


def forget_foes(table: RisusTable, character: Servant, gone: set[int]) -> None:
    character.opponents = [each for each in character.opponents if each not in gone]
    if (team := character.team) and gone.intersection(team.foes):
        foes = tuple(each for each in team.foes if each not in gone)
        store_team(table, replace(team, foes=foes, leader=team.leader if foes else None))


def leave_fights(table: RisusTable, characters: Sequence[Servant]) -> None:
    """End these characters' fights, for them and for those who faced them."""
    ids = {each.id for each in characters}
    for character in characters:
        foes = character.foes
        for foe in (table.find(Character, each) for each in sorted(foes)):
            if isinstance(foe, Servant):
                forget_foes(table, foe, ids)
        forget_foes(table, character, foes)
        character.vengeance, character.avengers = False, []
        drop_challenge(table, character, announce=False)
    for other in list_challengers(table):
        if other.challenge and other.challenge.target in ids:
            drop_challenge(table, other)


def end_fights(table: RisusTable, characters: Sequence[Servant]) -> None:
    """The GM's ruling. Teams stay together, and a waiting hit is let off."""
    fighting = [each for each in characters if each.fighting or each.challenge]
    if not fighting:
        raise Refusal("no_fight")
    for character in fighting:
        if character.team:
            store_team(table, replace(character.team, hit=None))
    leave_fights(table, fighting)
    table.emit(FightsEnded(), scene=table.sight.find_scene_around(*fighting))
