"""Giving orders, and the GM's word on claims (D2, T2)."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from campaign.rules.common.effects import SHOCKED
from campaign.rules.common.events import EVERYONE, GM_ONLY, Event, Who, privately
from campaign.rules.common.harm import require_active
from campaign.rules.common.places import check_way, require_together
from campaign.rules.common.state import Character, Item, Location, Status
from campaign.rules.d20.arms import count_jam, count_rounds, find_wielded, list_carried, make_bare_hands
from campaign.rules.d20.orders import ACTIONS_A_TURN, Manner, Order, Verb, Worded
from campaign.rules.d20.state import (
    AID,
    EXPLOSIVE,
    MELEE,
    MENTAL,
    RANGED,
    STUNNED,
    THROWN,
    THROWN_KINDS,
    WIELDED_KINDS,
    D20Table,
    Fighter,
    Gear,
)
from campaign.rules.refusal import Refusal

# The options that each kind of weapon, or each defence, can take.
FITTING = {
    MELEE: {"part", "chaotic", "pace", "difficulty", "bonus"},
    RANGED: {"part", "chaotic", "pace", "pointblank", "inline", "shots", "difficulty", "bonus"},
    THROWN: {"part", "far", "difficulty", "bonus"},
    EXPLOSIVE: {"difficulty", "bonus"},
    Verb.DODGE: {"riposte"},
    Verb.BLOCK: {"riposte"},
}
RIPOSTES = {Verb.DODGE: ("throwback",), Verb.BLOCK: ("disarm", "knockdown", "stun", "counter")}


@dataclass(frozen=True)
class OrdersGiven(Event):
    """None stands for an order that was given in secret. `warnings` are reasons for which one would now be skipped."""

    CHRONICLED = False

    who: Who
    turn: int
    orders: tuple[Worded | None, ...]
    left: int
    warnings: tuple[str, ...] = ()
    claims: bool = False


@dataclass(frozen=True)
class StandingOrdersSet(Event):
    who: Who
    orders: tuple[Worded, ...]


@dataclass(frozen=True)
class ClaimsJudged(Event):
    CHRONICLED = False

    who: Who
    approved: bool


@dataclass(frozen=True)
class Nudged(Event):
    CHRONICLED = False

    who: Who


def is_reeling(table: D20Table, character: Fighter) -> bool:
    """Stunned in this very turn, and so able to do nothing more."""
    stun = character.find_effect(STUNNED)
    return stun is not None and (stun.last_turn is None or stun.last_turn > table.frame.turn)


def count_actions(table: D20Table, character: Fighter) -> int:
    if is_reeling(table, character):
        return 0
    return 1 if character.has(STUNNED) or character.has(SHOCKED) else ACTIONS_A_TURN


def count_free(table: D20Table, character: Fighter) -> int:
    return max(0, count_actions(table, character) - len(character.orders) - character.dodges_spent)


def is_whole(table: D20Table, order: Order) -> bool:
    """Whether all that it names still exists."""
    named = [(Character, each) for each in order.targets] + [(Item, order.item), (Location, order.location)]
    return all(row_id is None or table.find(kind, row_id) for kind, row_id in named)


def word(table: D20Table, order: Order) -> Worded:
    return Worded(
        order.verb,
        tuple(table.character(each).name for each in order.targets),
        order.anyone,
        table.item(order.item).name if order.item else "",
        order.named,
        table.location(order.location).name if order.location else "",
        order.manner,
        order.text,
    )


def foresee_hand(table: D20Table, character: Fighter, earlier: Sequence[Order]) -> Gear | None:
    """What should be in hand after these orders."""
    switches = [order.item for order in earlier if order.pending and order.verb == Verb.SWITCH and order.item]
    return table.item(switches[-1]) if switches else find_wielded(table, character)


def tie(table: D20Table, character: Fighter, order: Order, earlier: Sequence[Order]) -> Order:
    """Tie an attack that names no weapon to the one that should be in hand."""
    if order.verb != Verb.ATTACK or order.named:
        return order
    hand = foresee_hand(table, character, earlier)
    return replace(order, item=hand.id if hand else None)


def find_weapon(table: D20Table, order: Order) -> Gear:
    return table.item(order.item) if order.item else make_bare_hands(table)


def find_windup(table: D20Table, character: Fighter, hand: Gear | None) -> Gear | None:
    natural = [item for item in list_carried(table, character) if item.natural]
    return next((item for item in (hand, *natural) if item and item.windup), None)


def check_manner(order: Order, weapon: Gear) -> None:
    manner = order.manner
    kind = weapon.kind if order.verb in (Verb.ATTACK, Verb.THROW) else order.verb
    given = [name for name, value in vars(manner).items() if value != getattr(Manner(), name)]
    if not FITTING.get(kind, set()).issuperset(given) or manner.riposte not in ("", *RIPOSTES.get(order.verb, ())):
        misfit = [name for name in given if name not in FITTING.get(kind, set())] or ["riposte"]
        raise Refusal("option_misfits", manner=Manner(**{name: getattr(manner, name) for name in misfit}))
    if manner.chaotic and manner.part:
        raise Refusal("options_clash", manner=Manner(part=manner.part, chaotic=True))
    if manner.shots is not None and not 1 <= manner.shots <= weapon.shots:
        raise Refusal("too_many_shots", item=weapon.name, most=weapon.shots)


def check_order(table: D20Table, character: Fighter, order: Order, earlier: Sequence[Order]) -> None:
    item, hand = table.item(order.item) if order.item else None, foresee_hand(table, character, earlier)
    if item:
        used = [
            each
            for each in (*earlier, order)
            if each.pending and each.item == item.id and each.verb in (Verb.THROW, Verb.USE)
        ]
        if character.count(item.id) < max(1, len(used)):
            raise Refusal(
                "too_few_items",
                who=character.name,
                item=item.name,
                has=character.count(item.id),
                wanted=max(1, len(used)),
            )
        _check_item(order, item, hand)
    for target in map(table.character, order.targets):
        require_together(character, target)
        if target.status == Status.DEAD:
            raise Refusal("is_dead", who=target.name)
        if target is character and order.verb != Verb.USE:
            raise Refusal("own_target")
    if order.anyone and character.pc:
        raise Refusal("any_is_for_npcs")
    if order.location:
        check_way(table, character, table.location(order.location))
    needs = {
        Verb.AIM: hand and hand.kind == RANGED,
        Verb.RELOAD: hand and hand.magazine,
        Verb.UNJAM: hand,
        Verb.WINDUP: find_windup(table, character, hand),
    }
    if not needs.get(order.verb, True):
        raise Refusal(f"nothing_to_{order.verb}")
    check_manner(order, find_weapon(table, order))


def _check_item(order: Order, item: Gear, hand: Gear | None) -> None:
    kinds = {Verb.ATTACK: WIELDED_KINDS, Verb.SWITCH: WIELDED_KINDS, Verb.THROW: THROWN_KINDS, Verb.USE: (AID,)}
    if item.kind not in kinds[order.verb]:
        raise Refusal(f"cannot_{order.verb}", item=item.name)
    if order.verb == Verb.ATTACK and item is not hand and not (item.natural or item.kind == MENTAL):
        raise Refusal("not_in_hand", item=item.name)
    if order.verb == Verb.THROW and item.kind == THROWN and len(order.targets) > 1:
        raise Refusal("one_target", item=item.name)


def find_hindrance(character: Fighter, weapon: Gear) -> str:
    """Why this weapon cannot attack now, if it cannot."""
    if count_jam(character, weapon):
        return "jammed"
    if weapon.kind == RANGED and count_rounds(character, weapon) == 0:
        return "empty"
    return "unwound" if weapon.kind == MELEE and weapon.windup and character.wound_up_id != weapon.id else ""


def _foresee_hindrance(table: D20Table, character: Fighter, order: Order, earlier: Sequence[Order]) -> str:
    hindrance = find_hindrance(character, find_weapon(table, order)) if order.verb == Verb.ATTACK else ""
    remedy = {"jammed": Verb.UNJAM, "empty": Verb.RELOAD, "unwound": Verb.WINDUP}.get(hindrance)
    mended = (
        any(each.pending and each.verb == remedy for each in earlier)
        and count_jam(character, find_weapon(table, order)) < 2
    )
    return "" if mended else hindrance


def withdraw(character: Fighter, *, standing_only: bool = False) -> None:
    character.orders = [each for each in character.orders if not each.pending or (standing_only and not each.standing)]


def give_orders(
    table: D20Table, character: Fighter, orders: Sequence[Order], *, secret: bool = False, trusted: bool = False
) -> None:
    """Add to this turn's orders. The GM is `trusted` to make claims."""
    require_active(table, character)
    withdraw(character, standing_only=True)
    if len(orders) > count_free(table, character):
        raise Refusal(
            "too_many_actions",
            who=character.name,
            most=count_actions(table, character),
            free=count_free(table, character),
        )
    warnings = []
    for each in orders:
        order = replace(tie(table, character, each, character.orders), secret=secret, approved=trusted)
        check_order(table, character, order, character.orders)
        warnings.append(_foresee_hindrance(table, character, order, character.orders))
        character.orders.append(order)
    public = character.pc and not secret
    shown = tuple(None if public and each.secret else word(table, each) for each in character.orders)
    claims = any(each.has_claim for each in character.orders[len(character.orders) - len(orders) :])
    event = OrdersGiven(
        table.who(character),
        table.frame.turn,
        shown,
        count_free(table, character),
        tuple(filter(None, warnings)),
        claims,
    )
    table.emit(event, EVERYONE if public else privately(character.player_id), quiet=not public and not claims)


def set_standing_orders(table: D20Table, character: Fighter, orders: Sequence[Order]) -> None:
    if len(orders) > ACTIONS_A_TURN:
        raise Refusal("too_many_actions", who=character.name, most=ACTIONS_A_TURN, free=ACTIONS_A_TURN)
    for number, order in enumerate(orders):
        tied, hand = tie(table, character, order, orders[:number]), foresee_hand(table, character, orders[:number])
        if tied.item:
            _check_item(tied, table.item(tied.item), hand)
        check_manner(tied, find_weapon(table, tied))
    character.standing_orders = [replace(order, approved=True, standing=True) for order in orders]
    table.emit(
        StandingOrdersSet(table.who(character), tuple(word(table, each) for each in orders)), GM_ONLY, quiet=True
    )


def adopt_standing_orders(table: D20Table, character: Fighter) -> None:
    if not character.pc and not character.orders and character.active:
        for order in character.standing_orders[: count_free(table, character)]:
            character.orders.append(tie(table, character, order, character.orders))


def judge_claims(table: D20Table, character: Fighter, *, approved: bool) -> None:
    """A struck claim leaves the plain order, and a struck `other` frees its action."""
    claimed = [order for order in character.orders if order.has_claim]
    if not claimed:
        raise Refusal("no_request")
    character.orders = [
        order
        if not order.has_claim
        else replace(order, approved=True)
        if approved
        else replace(order, manner=order.manner.without_claims())
        for order in character.orders
        if approved or not (order.has_claim and order.verb == Verb.OTHER)
    ]
    secret = any(order.secret for order in claimed)
    table.emit(ClaimsJudged(table.who(character), approved), privately(character.player_id) if secret else EVERYONE)
