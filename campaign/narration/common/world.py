"""Places, things and who is in the game."""

from markupsafe import Markup

from campaign.language import Voice, join_lines
from campaign.narration.telling import narrates
from campaign.rules.common.creatures import Appeared, Renumbered
from campaign.rules.common.inventory import ItemGiven, ItemPlaced, ItemsLooted, ItemTaken
from campaign.rules.common.places import Met, MoveCancelled, Moved, MoveOrdered, MoveSkipped
from campaign.rules.common.roster import AbsenceSet, Benched, Joined, Left, ReadinessSet


def show_count(item: str, count: int) -> str:
    return item if count == 1 else f"{item} ×{count}"


@narrates(MoveOrdered)
def _(event: MoveOrdered, voice: Voice) -> Markup:
    return voice(
        "🚶 {who} в конце хода уходит: {location}", "🚶 {who} leaves at the turn's end: {location}", **vars(event)
    )


@narrates(MoveCancelled)
def _(event: MoveCancelled, voice: Voice) -> Markup:
    return voice("🚶 {who} остаётся на месте", "🚶 {who} stays put", who=event.who)


@narrates(MoveSkipped)
def _(event: MoveSkipped, voice: Voice) -> Markup:
    if event.reason == "closed":
        return voice("⏭ {who} остаётся: путь закрыт ({location})", "⏭ {who} stays: {location} is closed", **vars(event))
    return voice("⏭ {who} не может идти ({location})", "⏭ {who} cannot walk to {location}", **vars(event))


@narrates(Moved)
def _(event: Moved, voice: Voice) -> Markup:
    if not event.location:
        return voice("🚶 Здесь больше нет: {who}", "🚶 Gone from here: {who}", who=event.who)
    return voice.fill("🚶 {who} → <b>{location}</b>", **vars(event))


@narrates(Met)
def _(event: Met, voice: Voice) -> Markup:
    return voice("👁 Здесь: {who}", "👁 Here: {who}", who=event.who)


@narrates(Appeared)
def _(event: Appeared, voice: Voice) -> Markup:
    if event.hidden:
        return voice(
            "🫥 В засаде ({location}): {who}. Показать: /reveal",
            "🫥 Hidden ({location}): {who}. To show: /reveal",
            **vars(event),
        )
    line = voice("👁 {location}: здесь <b>{who}</b>", "👁 {location}: enter <b>{who}</b>", **vars(event))
    return join_lines([line, event.description or None])


@narrates(Renumbered)
def _(event: Renumbered, voice: Voice) -> Markup:
    return voice(
        "🫥 Имя «{before}» заняли на виду у игроков. Тот, о ком они не знают, теперь зовётся <b>{after}</b>.",
        "🫥 The name “{before}” was taken in the open. The one whom players don't know of is now <b>{after}</b>.",
        **vars(event),
    )


@narrates(ItemGiven)
def _(event: ItemGiven, voice: Voice) -> Markup:
    values = {"giver": event.giver, "who": event.receiver, "item": show_count(event.item, event.count)}
    if event.giver:
        return voice.fill("🎒 {giver} → {who}: {item}", **values)
    return voice("🎒 {who} получает: {item}", "🎒 {who} gets: {item}", **values)


@narrates(ItemPlaced)
def _(event: ItemPlaced, voice: Voice) -> Markup:
    values = {"who": event.who, "location": event.location, "item": show_count(event.item, event.count)}
    if event.who:
        return voice("🎒 {who} оставляет здесь: {item}", "🎒 {who} drops: {item}", **values)
    return voice("🎒 {location}: здесь лежит {item}", "🎒 {location}: here lies {item}", **values)


@narrates(ItemTaken)
def _(event: ItemTaken, voice: Voice) -> Markup:
    return voice(
        "🎒 {who} теряет: {item}", "🎒 {who} loses: {item}", who=event.source, item=show_count(event.item, event.count)
    )


@narrates(ItemsLooted)
def _(event: ItemsLooted, voice: Voice) -> Markup:
    values = {"who": event.who, "source": event.source, "items": [show_count(*each) for each in event.items]}
    return voice("🎒 {who} забирает ({source}): {items}", "🎒 {who} takes from {source}: {items}", **values)


@narrates(Joined)
def _(event: Joined, voice: Voice) -> Markup:
    return voice("🎭 <b>{who}</b> в игре. Играет {player}.", "🎭 <b>{who}</b> is in. {player} plays.", **vars(event))


@narrates(Left)
def _(event: Left, voice: Voice) -> Markup:
    return voice(
        "🚪 {who} без игрока и ждёт в запасе. Забрать: /join",
        "🚪 {who} has no player, and waits on the bench. To claim: /join",
        who=event.who,
    )


@narrates(Benched)
def _(event: Benched, voice: Voice) -> Markup:
    if event.benched:
        return voice("🪑 {who} уходит в запас", "🪑 {who} is benched", who=event.who)
    return voice("🎭 {who} возвращается в игру", "🎭 {who} is back in play", who=event.who)


@narrates(ReadinessSet)
def _(event: ReadinessSet, voice: Voice) -> Markup:
    if event.ready:
        return voice("✅ {who}: ход сделан", "✅ {who} is ready", who=event.who)
    return voice("⏳ {who} ещё думает", "⏳ {who} is not ready after all", who=event.who)


@narrates(AbsenceSet)
def _(event: AbsenceSet, voice: Voice) -> Markup:
    if not event.away:
        return voice(
            "👋 Снова с нами: {who}. Что было: /catchup", "👋 Back: {who}. To catch up: /catchup", who=event.who
        )
    length = voice(" на {n:день|дня|дней}", " for {n:day|days}", n=event.days) if event.days else ""
    return voice(
        "🧳 В отлучке{length}: {who}. Ждать и напоминать не будем. Вернуться: /away off",
        "🧳 Away{length}: {who}. Nobody will wait or nag. To return: /away off",
        who=event.who,
        length=length,
    )
