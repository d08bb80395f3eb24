"""Orders as they are given, and a new PC's build."""

from markupsafe import Markup

from campaign.language import Voice, join_lines
from campaign.narration.common.world import show_count
from campaign.narration.d20.words import SKIPS, STATS, write_order
from campaign.narration.game_words import Narrators, Told
from campaign.narration.messages import Button, make_own_button
from campaign.rules.d20 import creation, ordering
from campaign.rules.d20.orders import Verb, Worded


def show_order(order: Worded | None, voice: Voice) -> Markup:
    if order is None:
        return voice("🤫 тайно", "🤫 secret")
    weapon = f" ({order.item})" if order.verb == Verb.ATTACK and order.item and not order.named else ""
    return Markup("{}{}").format(write_order(order, voice.language), weapon)


def list_claim_buttons(name: str, voice: Voice) -> list[Button]:
    return [
        Button(voice.label("👍 Одобрить: {who}", "👍 Approve: {who}", who=name), "/claim", (name, "approve")),
        Button(voice.label("✂️ Вычеркнуть", "✂️ Strike"), "/claim", (name, "strike")),
    ]


def _tell_orders_given(event: ordering.OrdersGiven, voice: Voice) -> Told:
    values = {"who": event.who, "n": event.turn}
    if not event.orders:
        return Told(voice("📝 {who}, ход {n}: заявки нет", "📝 {who}, turn {n}: no orders", **values))
    lines = [
        voice("📝 <b>{who}</b>, ход {n}:", "📝 <b>{who}</b>, turn {n}:", **values),
        *(
            Markup("{}. {}").format(number, show_order(order, voice))
            for number, order in enumerate(event.orders, start=1)
        ),
        *(
            voice(
                "⚠️ Пока что {why}: так атака сорвётся.", "⚠️ As things are, {why}: it would be skipped.", why=SKIPS[each]
            )
            for each in event.warnings
        ),
        voice(
            "Ещё одно действие свободно; без заявки оно станет уклонением.",
            "One action is left; unordered, it is a dodge.",
        )
        if event.left and not event.who.npc
        else None,
        voice("⚖️ Эту заявку подтверждает мастер.", "⚖️ The claim is for the GM to approve.") if event.claims else None,
    ]
    return Told(join_lines(lines), buttons=[list_claim_buttons(event.who.name, voice)] if event.claims else [])


def _tell_standing_orders_set(event: ordering.StandingOrdersSet, voice: Voice) -> Markup:
    orders = Markup("; ").join(show_order(each, voice) for each in event.orders) or "—"
    return voice("📝 {who}, каждый ход: {orders}", "📝 {who}, every turn: {orders}", who=event.who, orders=orders)


def _tell_claims_judged(event: ordering.ClaimsJudged, voice: Voice) -> Markup:
    if event.approved:
        return voice("👍 {who}: мастер принимает заявку как есть", "👍 {who}: the GM approves the claim", who=event.who)
    return voice("✂️ {who}: мастер вычёркивает спорное из заявки", "✂️ {who}: the GM strikes the claim", who=event.who)


def _tell_nudged(event: ordering.Nudged, voice: Voice) -> Told:
    text = voice(
        "📝 {who}: пост есть, а заявки на этот ход нет.",
        "📝 {who}: you have posted, but given no orders for this turn.",
        who=event.who,
    )
    return Told(
        text, buttons=[[make_own_button(voice.label("📝 Сделать заявку", "📝 Give orders"), event.who.name, "/do")]]
    )


def _tell_build_offered(event: creation.BuildOffered, voice: Voice) -> Told:
    button = make_own_button(
        voice.label("🧬 Характеристики и снаряжение", "🧬 Stats and gear"), event.who.name, "/build"
    )
    return Told(
        voice("Осталось выбрать характеристики и снаряжение.", "Now choose your stats and gear."), buttons=[[button]]
    )


def _tell_build_asked(event: creation.BuildAsked, voice: Voice) -> Markup:
    stats = [voice.fill("{name} {n}", name=name, n=n) for name, n in zip(STATS.values(), event.stats, strict=True)]
    return join_lines(
        [
            voice.fill("🙋 <b>{who}</b>: {stats}", who=event.who, stats=stats),
            voice("Навык: {skill} {n}", "Skill: {skill} {n}", skill=event.skill, n=creation.SKILL_LEVEL)
            if event.skill
            else None,
            voice.fill("🎒 {gear}", gear=[show_count(kit.name, kit.count) for kit in event.gear])
            if event.gear
            else None,
        ]
    )


def _tell_built(event: creation.Built, voice: Voice) -> Markup:
    return voice(
        "📜 {who}: лист заполнен. Заявка на ход: /do",
        "📜 {who}: the sheet is filled in. To give orders: /do",
        who=event.who,
    )


NARRATORS: Narrators = {
    ordering.OrdersGiven: _tell_orders_given,
    ordering.StandingOrdersSet: _tell_standing_orders_set,
    ordering.ClaimsJudged: _tell_claims_judged,
    ordering.Nudged: _tell_nudged,
    creation.BuildOffered: _tell_build_offered,
    creation.BuildAsked: _tell_build_asked,
    creation.Built: _tell_built,
}
