"""An order put together with buttons, which offer only what could be done, each with its chance."""

from collections.abc import Sequence
from functools import partial

from campaign.language import Phrase
from campaign.narration.chances import show_chance
from campaign.narration.d20.words import OPTIONS, write_order
from campaign.parsing import d20 as reading
from campaign.parsing.args import Option
from campaign.queries.d20.legal_orders import Refinement, list_legal_orders, list_refinements
from campaign.queries.d20.odds import weigh_order
from campaign.rules.common.movement import can_head_for
from campaign.rules.d20 import ordering
from campaign.rules.d20.order_visibility import list_known_orders, word
from campaign.rules.d20.orders import ATTACKS, DEFENCES, Order, Verb
from campaign.rules.d20.rows import Fighter
from telegram_bot.routing.choices import list_characters, list_locations
from telegram_bot.routing.context import Call

AGAIN, CLEAR = "again", "clear"
_ENOUGH = Option(None, "done", label=Phrase("✅ Хватит: остальное — уклонение", "✅ Enough: dodge with the rest"))


def make_scene(call: Call, me: Fighter) -> reading.Scene:
    return reading.Scene(
        call.table,
        me,
        lambda offer: list_characters(call, offer),
        lambda: list_locations(call, partial(can_head_for, me)),
    )


def list_known(call: Call, me: Fighter, orders: Sequence[Order]) -> list[Order]:
    """These orders as the chat that the menu goes to may know them. An NPC's menu is always private."""
    return list_known_orders((call.chat_view if me.pc else call.sender_view).viewer, me, orders)


def ask_orders(call: Call, me: Fighter, kept: Sequence[Order]) -> list[Order] | str:
    """The orders to follow those that are `kept`, or `AGAIN` or `CLEAR`."""
    table, scene, language = call.table, make_scene(call, me), call.voice.language
    orders: list[Order] = []
    while ordering.count_free(table, me, earlier := [*kept, *orders]):
        possible = {order.verb for order in list_legal_orders(call.sender_view, me, earlier)}
        options: list[Option[Verb | str | None]] = [*reading.list_verbs(possible.__contains__)]
        if me.last_orders and not earlier:
            options.insert(0, Option(AGAIN, AGAIN, label=Phrase("🔁 Как в прошлый ход", "🔁 Same as last turn")))
        if any(each.pending for each in kept) and not orders:
            options.append(Option(CLEAR, CLEAR, label=Phrase("🗑 Стереть заявку", "🗑 Clear my orders")))
        so_far = "".join(f"{n}. {write_order(word(table, o), language)}\n" for n, o in enumerate(orders, len(kept) + 1))
        prompt = Phrase("{who}, ход {turn}\n{so_far}Действие {n}?", "{who}, turn {turn}\n{so_far}Action {n}?")
        verb = call.args.ask(
            prompt(who=me.name, turn=table.frame.turn, so_far=so_far, n=len(earlier) + 1),
            [*options, _ENOUGH] if orders else options,
        )
        if verb is None:
            break
        if not isinstance(verb, Verb):
            return verb
        orders.append(_ask_manner(call, me, reading.read_subject(call.args, scene, verb, earlier), earlier))
    return orders


def _name_refinement(call: Call, refinement: Refinement) -> tuple[str, str | Phrase]:
    """The answer that its button holds, and the button's label."""
    value = refinement.value
    if isinstance(value, str):
        return value, OPTIONS[value]
    if refinement.kind == "shots":
        return f"shots {value}", Phrase("{n:выстрел|выстрела|выстрелов}", "{n:shot|shots}")(n=value)
    if refinement.kind == "weapon":
        return f"with {value}", call.table.item(value).name
    return f"and {value}", f"+ {call.table.character(value).name}"


def _ask_manner(call: Call, me: Fighter, order: Order, earlier: Sequence[Order]) -> Order:
    language = call.voice.language

    def label(text: str | Phrase, variant: Order) -> str:
        text = text if isinstance(text, str) else text.text(language)
        if variant.verb not in ATTACKS or not variant.targets or call.args.answers.peek() is not None:
            return text
        return f"{text} · {show_chance(weigh_order(call.chat_view, me, variant, earlier))}"

    while order.verb in (*ATTACKS, *DEFENCES) and (more := list_refinements(call.sender_view, me, order, earlier)):
        options: list[Option[Order | None]] = [
            Option(None, "done", label=label(Phrase("✅ Так", "✅ Like that"), order))
        ]
        for each in more:
            answer, text = _name_refinement(call, each)
            options.append(Option(each.order, answer, label=label(text, each.order)))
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
