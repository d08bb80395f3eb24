"""`/dicestats`: how the dice have fallen, against what is ordinary."""

from collections import defaultdict
from dataclasses import dataclass
from math import erfc, sqrt

from markupsafe import Markup

from campaign.language import Phrase, Reader, join_lines
from campaign.models import Entry, Person
from campaign.narration.messages import Message
from telegram_bot.routing.context import CommandContext
from telegram_bot.routing.registry import ANYONE, command

ENTRIES_COUNTED = 10_000
ENOUGH_DICE = 20
ORDINARY_DEVIATIONS = 2


@dataclass
class Luck:
    dice: int = 0
    total: int = 0
    expected: float = 0
    deviation: float = 0

    def count(self, sides: int, face: int) -> None:
        """Each die weighs the same, whatever its size, or one d1000 would drown a hundred d6."""
        self.dice += 1
        self.total += face
        self.expected += (sides + 1) / 2
        self.deviation += (face - (sides + 1) / 2) / sqrt((sides**2 - 1) / 12)

    def describe(self, reader: Reader) -> Markup:
        deviations = self.deviation / sqrt(self.dice)
        if self.dice < ENOUGH_DICE:
            return reader("судить пока рано", "too few to tell")
        if abs(deviations) < ORDINARY_DEVIATIONS:
            return reader("всё в пределах обычного", "nothing out of the ordinary")
        return reader(
            "{luck}: на честных кубах такое отклонение бывает у одного из {n}",
            "{luck}: with fair dice, one player in {n} strays this far",
            luck=reader("выше обычного", "higher than usual")
            if deviations > 0
            else reader("ниже обычного", "lower than usual"),
            n=round(1 / max(1e-9, erfc(abs(deviations) / sqrt(2)))),
        )


@command(
    "dicestats", "статистика", "кубы", summary=Phrase("Честны ли кубы", "Are the dice fair?"), topic="dice", role=ANYONE
)
def dicestats(ctx: CommandContext) -> Message:
    """Secret rolls are left out, since a total that moved would give them away."""
    ctx.args.done()
    campaign, reader = ctx.session.campaign, ctx.reader
    entries = Entry.objects.filter(
        campaign=campaign, number__gt=campaign.last_entry - ENTRIES_COUNTED, wholly_public=True
    )
    lucks: defaultdict[int | None, Luck] = defaultdict(Luck)
    for person_id, drawn in entries.values_list("person_id", "dice"):
        for sides, face in drawn:
            if sides > 1:
                lucks[person_id].count(sides, face)
    if not lucks:
        return Message(reader("Кубов ещё не бросали.", "No dice have been rolled yet."))
    names = {person.id: str(person) for person in Person.objects.filter(id__in=[each for each in lucks if each])}
    lines = [
        reader(
            "<b>{name}</b>: {n:куб|куба|кубов}, в сумме {total} при ожидаемых {expected} — {verdict}",
            "<b>{name}</b>: {n:die|dice}, making {total} against an expected {expected}: {verdict}",
            name=names.get(person_id or 0) or reader("В конце хода", "Turn ends"),
            n=luck.dice,
            total=luck.total,
            expected=round(luck.expected),
            verdict=luck.describe(reader),
        )
        for person_id, luck in sorted(lucks.items(), key=lambda pair: -pair[1].dice)[:30]
    ]
    note = reader(
        "Каждому засчитаны открытые броски по его командам. Случайные числа даёт операционная система.",
        "These are the open dice rolled at each person's command. Faces come from the operating system's generator.",
    )
    return Message(
        join_lines(
            [
                reader("📊 <b>Кубы этой кампании</b>", "📊 <b>This campaign's dice</b>"),
                *lines,
                Markup("<i>{}</i>").format(note),
            ]
        )
    )
