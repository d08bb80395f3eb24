"""`/start`, `/help` and `/rules`."""

from markupsafe import Markup

from campaign.actions import outbox
from campaign.language import Phrase, Voice, join_lines
from campaign.models import Campaign
from campaign.narration.messages import Button, Message, lay_out
from campaign.narration.terms import name_effect
from campaign.parsing.args import Option
from campaign.rules.common.effects import DEFAULT_THRESHOLDS
from telegram_bot.call import Visit
from telegram_bot.command_menu import publish_private
from telegram_bot.games import GAMES, RulesTopic
from telegram_bot.registry import GM, PLAYER, TOPICS, Command, list_commands, open_command

_ABOUT = Phrase(
    "🏕 <b>Привал</b> судит ролевые игры по переписке: бросает кубы, ведёт листы и завершает ходы.\n"
    "Добавьте меня в группу и отправьте там /newgame. Кубы работают везде: <code>/r 2d6+1</code>",
    "🏕 <b>Prival</b> referees play-by-post games: it rolls the dice, keeps the sheets and ends the turns.\n"
    "Add me to a group and send /newgame there. Dice work anywhere: <code>/r 2d6+1</code>",
)
_BASICS = Phrase(
    "Сообщение в чате игры — это пост героя; <code>[[2d6]]</code> в нём будет брошено. Начните с <code>//</code>, "
    "чтобы сказать что-то от себя.\nЛюбую команду можно отправить без слов: бот спросит кнопками. Проще всего — /act",
    "A message in the game's chat is your character's post, and <code>[[2d6]]</code> in it is rolled. Begin with "
    "<code>//</code> to speak as yourself.\nSend any command bare, and the bot asks with buttons. The easiest is /act",
)
_NOTATION = Phrase(
    "<code>4d6kh3</code> — три лучших, <code>2d20kl</code> — худший, <code>3d6!</code> — взрыв, <code>2d6ro1</code> — "
    "переброс единиц, <code>6d6cs&gt;=5</code> — счёт успехов, <code>3#d20</code> — три броска, <code>d%</code>, "
    "<code>4dF</code>. В бросок можно вписать навык: <code>d20+Ножи</code>.",
    "<code>4d6kh3</code> keeps the best three, <code>2d20kl</code> the worst, <code>3d6!</code> explodes, "
    "<code>2d6ro1</code> rerolls ones, <code>6d6cs&gt;=5</code> counts successes, <code>3#d20</code> rolls three "
    "times, <code>d%</code>, <code>4dF</code>. A skill can be added by name: <code>d20+Knives</code>.",
)
FRAME_RULES = (
    RulesTopic(
        "turns",
        Phrase("Ходы", "Turns"),
        Phrase(
            "В течение хода все пишут и действуют в любом порядке. Длина хода: {clock}. Напоминание: за "
            "{remind_before}.\nВ конце хода по порядку: бой, переходы, жуткие зрелища, потеря ПС от локации, эффекты, "
            "привал.\nПустых ходов подряд до паузы: {idle_turns}.",
            "During a turn everyone posts and acts in any order. A turn's length: {clock}. Reminder: {remind_before} "
            "before.\nAt its end, in order: combat, moves, horrors seen, the location's drain, effects, rest.\nIdle "
            "turns in a row before a pause: {idle_turns}.",
        ),
    ),
    RulesTopic(
        "psyche",
        Phrase("Психика", "Psyche"),
        Phrase(
            "ПС отнимают мрачные места (каждый ход), чудовища (при первой встрече) и гибель спутника "
            "({companion_death}).\nШтрафы к броскам: {thresholds}.\nРазовая потеря от {shock_at} — шок до конца "
            "следующего хода.",
            "Psyche is lost to grim places (each turn), horrors (at first sight) and a companion's death "
            "({companion_death}).\nPenalties to rolls: {thresholds}.\nOne loss of {shock_at} or more shocks until the "
            "end of the next turn.",
        ),
    ),
    RulesTopic(
        "rest",
        Phrase("Привал", "Rest"),
        Phrase(
            "Привал объявляет мастер. Он возвращает {rest_hp} ОЗ и {rest_psyche} ПС, поднимает побеждённых героев и "
            "снимает эффекты «до привала». Кто сражался в этот ход, не отдыхает; умирающим он не помогает.",
            "The GM calls a rest. It restores {rest_hp} HP and {rest_psyche} psyche, raises defeated PCs and ends "
            "effects that last until rest. Whoever fought in that turn misses it, and it does not help the dying.",
        ),
    ),
)


def _is_gm(visit: Visit) -> bool:
    return bool(visit.game and visit.person and visit.person.mastered.filter(id=visit.game.id).exists())


def _describe(command: Command, voice: Voice, *, is_gm: bool) -> Markup:
    alias = command.spell(voice.language)
    names = f"/{command.name}" if alias == f"/{command.name}" else f"/{command.name}, {alias}"
    examples = [
        Markup("    <code>{}</code>").format(voice.say(each))
        for each in (*command.examples, *(command.gm_examples if is_gm else ()))
    ]
    return join_lines([Markup("{} — {}").format(names, voice.say(command.summary)), *examples])


@open_command("start", "старт", summary=Phrase("Что это за бот", "What this bot is"), topic="start")
def start(visit: Visit) -> Message | None:
    visit.args.rest()
    if visit.private and visit.game:
        outbox.release(visit.origin.address)
        publish_private(visit.origin.address, visit.game.system, visit.game.language, is_gm=_is_gm(visit))
    return show_help(visit)


@open_command(
    "help",
    "помощь",
    "справка",
    summary=Phrase("Как играть, с примерами", "How to play, with examples"),
    topic="start",
    examples=[Phrase("/help кубы", "/help dice")],
)
def show_help(visit: Visit) -> Message:
    voice, game, is_gm = visit.voice, visit.game, _is_gm(visit)
    commands = [each for each in list_commands(game.system if game else None) if each.listed]
    mine = [each for each in commands if each.role <= (GM if is_gm or not game else PLAYER)]
    topics = [name for name in TOPICS if any(each.topic == name for each in mine)]
    buttons = lay_out(
        [Button(TOPICS[n].text(voice.language), f"/help {n}", once=False, in_place=True) for n in topics], 2
    )
    if visit.args.empty:
        lines = (
            [Markup("🏕 <b>{}</b>").format(game.title), voice.say(_BASICS), voice.say(GAMES[game.system].how_to_play)]
            if game
            else []
        )
        return Message(Markup("\n\n").join(lines) or voice.say(_ABOUT), buttons)
    options: list[Option[str | Command]] = [Option(name, name, (title.ru, title.en)) for name, title in TOPICS.items()]
    options += [
        Option(each, f"/{each.name}", [n for n in (each.name, *each.aliases) if n not in TOPICS], offered=False)
        for each in commands
    ]
    chosen = visit.args.choose(Phrase("О чём рассказать?", "Help with what?"), options)
    shown = [each for each in commands if chosen in (each, each.topic)]
    heading = Markup("<b>{}</b>").format(voice.say(TOPICS[chosen])) if isinstance(chosen, str) else None
    lines = [_describe(each, voice, is_gm=is_gm) for each in shown]
    return Message(join_lines([heading, *lines, voice.say(_NOTATION) if chosen == "dice" else None]), buttons)


@open_command(
    "rules",
    "правила",
    summary=Phrase("Правила с настройками этой кампании", "The rules, with this campaign's settings"),
    topic="start",
    examples=[Phrase("/rules психика", "/rules psyche")],
)
def rules(visit: Visit) -> Message:
    voice = visit.voice
    campaign = Campaign.objects.get(id=visit.game.id) if visit.game else Campaign()
    games = [GAMES[campaign.system]] if visit.game else list(GAMES.values())
    topics = [*(topic for game in games for topic in game.rules), *FRAME_RULES]
    buttons = lay_out(
        [Button(t.title.text(voice.language), f"/rules {t.name}", once=False, in_place=True) for t in topics], 2
    )
    if visit.args.empty:
        return Message(
            Markup("\n\n").join(
                [*(voice.say(game.how_to_play) for game in games), voice("О чём подробнее?", "More on what?")]
            ),
            buttons,
        )
    topic = visit.args.choose(
        Phrase("О чём?", "On what?"), [Option(t, t.name, (t.title.ru, t.title.en), t.title) for t in topics]
    )
    rows = [(t.name, t.percent, t.modifier) for t in campaign.thresholds.all()] if visit.game else DEFAULT_THRESHOLDS
    thresholds = [voice.fill("≤{p}% {name} {n:+}", p=p, name=name_effect(name), n=n) for name, p, n in rows]
    text = topic.text(
        **vars(campaign), clock=campaign.turn_schedule or campaign.turn_length, thresholds=thresholds or "—"
    )
    return Message(join_lines([Markup("<b>{}</b>").format(voice.say(topic.title)), voice.say(text)]), buttons)
