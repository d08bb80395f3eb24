"""An order put together with buttons, which offer only what could be done, each with its chance."""

from collections.abc import Sequence
from copy import deepcopy
from dataclasses import replace
from fractions import Fraction

from campaign.language import Phrase
from campaign.narration.chances import show_chance
from campaign.narration.d20.words import OPTIONS, write_order
from campaign.parsing import d20 as reading
from campaign.parsing.args import Option
from campaign.rules.d20 import ordering, vetting
from campaign.rules.d20.arms import count_jam, count_rounds, list_carried
from campaign.rules.d20.defences import Guard
from campaign.rules.d20.odds import weigh_attack
from campaign.rules.d20.order_visibility import list_known_orders, word
from campaign.rules.d20.orders import ATTACKS, DEFENCES, Aim, Order, Verb
from campaign.rules.d20.plans import take_poise
from campaign.rules.d20.state import AID, COVER, PRONE, RANGED, THROWN_KINDS, WIELDED_KINDS, Fighter
from campaign.rules.refusal import Refusal
from telegram_bot.call import Call
from telegram_bot.choices import list_characters, list_locations

AGAIN, CLEAR = "again", "clear"
_ENOUGH = Option(None, "done", label=Phrase("✅ Хватит: остальное — уклонение", "✅ Enough: dodge with the rest"))


def make_scene(call: Call, me: Fighter) -> reading.Scene:
    return reading.Scene(
        call.table,
        me,
        lambda offer: list_characters(call, offer),
        lambda: list_locations(call, lambda place: (place.open or not me.pc) and place.id != me.location_id),
    )


def weigh(call: Call, me: Fighter, order: Order, earlier: Sequence[Order], *, knowing: bool) -> Fraction:
    """Unless the asker is `knowing`, the target's defences, orders and nature are left out."""
    table, target = call.table, call.table.character(order.targets[0])
    order = vetting.tie(table, me, order, earlier)
    poise = take_poise(table, me, vetting.find_weapon(table, order), order.manner)
    for each in (each for each in earlier if each.pending):
        times = poise.aim.times if poise.aim and (poise.aim.target,) == each.targets else 0
        if each.verb == Verb.AIM and not order.manner.pace:
            poise = replace(poise, aim=Aim(each.targets[0], times + 1))
        elif each.verb in (*ATTACKS, Verb.MOVE, Verb.SPRINT, Verb.SWITCH):
            poise = replace(poise, aim=None)
    if not knowing:
        return weigh_attack(table, poise, target, None, sticky=False)
    # Raising a guard adopts standing orders, and a question must change nothing.
    target = deepcopy(target)
    defence = Guard(table).find(target, *poise.answered_by)
    sprinting = any(each.sprints for each in target.orders[len(earlier) : len(earlier) + 1])
    return weigh_attack(table, poise, target, defence, sticky=True, sprinting=sprinting)


def ask_orders(call: Call, me: Fighter) -> list[Order] | str:
    """The new orders, or `AGAIN` or `CLEAR`."""
    table, scene, language = call.table, make_scene(call, me), call.voice.language
    orders: list[Order] = []
    while len(orders) < ordering.count_free(table, me):
        earlier = [*list_known_orders(call.chat_view.viewer if me.pc else call.sender_view.viewer, me), *orders]
        options: list[Option[Verb | str | None]] = [*reading.list_verbs(_list_possible(scene, earlier).get)]
        if me.last_orders and not earlier:
            options.insert(0, Option(AGAIN, AGAIN, label=Phrase("🔁 Как в прошлый ход", "🔁 Same as last turn")))
        if any(each.pending for each in me.orders) and not orders:
            options.append(Option(CLEAR, CLEAR, label=Phrase("🗑 Стереть заявку", "🗑 Clear my orders")))
        so_far = "".join(
            f"{n}. {write_order(word(table, o), language)}\n" for n, o in enumerate(orders, len(me.orders) + 1)
        )
        prompt = Phrase("{who}, ход {turn}\n{so_far}Действие {n}?", "{who}, turn {turn}\n{so_far}Action {n}?")
        verb = call.args.ask(
            prompt(who=me.name, turn=table.frame.turn, so_far=so_far, n=len(earlier) + 1),
            [*options, _ENOUGH] if orders else options,
        )
        if verb is None:
            break
        if not isinstance(verb, Verb):
            return verb
        orders.append(_ask_manner(call, scene, reading.read_subject(call.args, scene, verb, earlier), earlier))
    return orders


def _list_possible(scene: reading.Scene, earlier: Sequence[Order]) -> dict[Verb, object]:
    table, me = scene.table, scene.character
    hand, verbs = vetting.foresee_hand(table, me, earlier), [each.verb for each in earlier]
    foes = any(each.offered for each in reading.list_targets(scene))
    prone = (me.has(PRONE) or Verb.PRONE in verbs) and Verb.STAND not in verbs
    spent = [each.item for each in earlier if each.pending and each.verb in (Verb.THROW, Verb.USE)]
    left = {item.kind for item in list_carried(table, me) if me.count(item.id) > spent.count(item.id)}
    fired = Verb.ATTACK in verbs
    return dict.fromkeys(Verb, True) | {
        Verb.ATTACK: foes,
        Verb.THROW: foes and left.intersection(THROWN_KINDS),
        Verb.AIM: foes and hand and hand.kind == RANGED,
        Verb.RELOAD: hand
        and hand.magazine
        and (fired or count_rounds(me, hand) != hand.magazine)
        and (not hand.ammo_id or me.count(hand.ammo_id)),
        Verb.UNJAM: hand and count_jam(me, hand) > verbs.count(Verb.UNJAM),
        Verb.SWITCH: any(item is not hand for item in list_carried(table, me, *WIELDED_KINDS)),
        Verb.WINDUP: vetting.find_windup(table, me, hand) and (fired or not (me.wound_up_id or Verb.WINDUP in verbs)),
        Verb.USE: AID in left,
        Verb.SPRINT: not prone,
        Verb.STAND: prone,
        Verb.PRONE: not prone,
        Verb.COVER: not me.has(COVER) and Verb.COVER not in verbs,
    }


def _list_variants(
    scene: reading.Scene, order: Order, earlier: Sequence[Order]
) -> dict[str, tuple[str | Phrase, Order]]:
    """Each way to add one thing to the order, that the rules would accept."""
    table, me = scene.table, scene.character
    variants: dict[str, tuple[str | Phrase, Order]] = {}
    for name, phrase in OPTIONS.items():
        try:
            variants[name] = (phrase, replace(order, manner=reading.add_option(order.manner, name)))
        except Refusal:
            continue
    weapon = vetting.find_weapon(table, vetting.tie(table, me, order, earlier))
    for shots in sorted({2, 3, weapon.shots} - {1}) if order.manner.shots is None else ():
        label = Phrase("{n:выстрел|выстрела|выстрелов}", "{n:shot|shots}")(n=shots)
        variants[f"shots {shots}"] = (label, replace(order, manner=replace(order.manner, shots=shots)))
    for item in reading.list_innate(table, me) if order.verb == Verb.ATTACK and not order.named else ():
        if item is not weapon:
            variants[f"with {item.id}"] = (item.name, replace(order, item=item.id, named=True))
    for other in reading.list_targets(scene) if reading.is_explosive(table, order) and order.targets else ():
        if other.offered:
            variants[f"and {other.value}"] = (
                f"+ {other.name}",
                replace(order, targets=tuple(dict.fromkeys((*order.targets, other.value)))),
            )
    return {name: each for name, each in variants.items() if each[1] != order and _is_accepted(scene, each[1], earlier)}


def _is_accepted(scene: reading.Scene, order: Order, earlier: Sequence[Order]) -> bool:
    try:
        vetting.check_order(
            scene.table, scene.character, vetting.tie(scene.table, scene.character, order, earlier), earlier
        )
    except Refusal:
        return False
    return True


def _ask_manner(call: Call, scene: reading.Scene, order: Order, earlier: Sequence[Order]) -> Order:
    language = call.voice.language

    def label(text: str | Phrase, variant: Order) -> str:
        text = text if isinstance(text, str) else text.text(language)
        if variant.verb not in ATTACKS or not variant.targets or call.args.answers.peek() is not None:
            return text
        chance = weigh(call, scene.character, variant, earlier, knowing=call.chat_view.viewer.is_gm)
        return f"{text} · {show_chance(chance)}"

    while order.verb in (*ATTACKS, *DEFENCES) and (variants := _list_variants(scene, order, earlier)):
        options: list[Option[Order | None]] = [
            Option(None, "done", label=label(Phrase("✅ Так", "✅ Like that"), order))
        ]
        options += [Option(variant, name, label=label(text, variant)) for name, (text, variant) in variants.items()]
        written = write_order(word(call.table, order), language)
        hint = (
            Phrase(" Проценты — шанс попасть хоть раз.", " A percentage is the chance to hit at least once.")
            if order.verb in ATTACKS
            else ""
        )
        chosen = call.args.ask(
            Phrase("<b>{order}</b>. Уточнить?{hint}", "<b>{order}</b>. Anything more?{hint}")(order=written, hint=hint),
            options,
        )
        if chosen is None:
            break
        order = chosen
    return order
