"""Checks and growth."""

from markupsafe import Markup

from campaign.language import Voice, join_lines
from campaign.narration.dice import show_faces, show_number
from campaign.narration.messages import lay_out
from campaign.narration.risus.sheet import TITLES, show_tally
from campaign.narration.telling import Told, make_own_button, narrates
from campaign.narration.terms import show_modifiers, show_verdict, shows_numbers
from campaign.rules.risus import growth
from campaign.rules.risus.pools import Checked


@narrates(Checked)
def _(event: Checked, voice: Voice) -> Markup:
    against = "" if event.difficulty is None else voice(" против {n}", " vs {n}", n=event.difficulty)
    verdict = show_verdict(event.verdicts()[0].success, voice)
    working = Markup("{} {}").format(event.skill, show_faces(event.faces))
    if shows_numbers(event.who, voice):
        working += show_modifiers(event.modifiers, voice) + (f" · {event.gear}" if event.gear else "")
    if event.bonus:
        working += voice(" · кубы от мастера: {n:+}", " · bonus dice: {n:+}", n=event.bonus)
    return join_lines(
        [Markup("🎯 {}: <b>{}</b>{}{}").format(event.who, show_number(event.total), against, verdict), working]
    )


@narrates(growth.Trained)
def _(event: growth.Trained, voice: Voice) -> Markup:
    values = {
        "who": event.who,
        "skill": event.skill,
        "n": event.level,
        "title": TITLES[event.level],
        "faces": show_faces(event.faces),
    }
    if event.improved:
        return voice(
            "📈 {who}: <b>{skill} {n}</b>, {title}\n{faces} — все чётные",
            "📈 {who}: <b>{skill} {n}</b>, {title}\n{faces} are all even",
            **values,
        )
    return voice(
        "📉 {who}: {skill} остаётся {n}\n{faces} — нужны одни чётные",
        "📉 {who}: {skill} stays at {n}\n{faces}, and all must be even",
        **values,
    )


@narrates(growth.TrainingOffered)
def _(event: growth.TrainingOffered, voice: Voice) -> Told:
    text = voice(
        "📈 {who}, до конца хода можно потренировать навык {skill}",
        "📈 {who} may train {skill} before the turn ends",
        **vars(event),
    )
    return Told(
        text,
        buttons=[[make_own_button(voice.label("🎲 Тренировать", "🎲 Train"), event.who.name, f"/train {event.skill}")]],
    )


@narrates(growth.LearningAsked)
def _(event: growth.LearningAsked, voice: Voice) -> Markup:
    return voice(
        "🙋 {who} хочет освоить навык <b>{skill}</b>.", "🙋 {who} asks to learn <b>{skill}</b>.", **vars(event)
    )


@narrates(growth.Learned)
def _(event: growth.Learned, voice: Voice) -> Markup:
    return voice(
        "📗 {who} осваивает навык <b>{skill} 1</b>. В новый навык можно перелить уровень из старого: /donate",
        "📗 {who} learns <b>{skill} 1</b>. A new skill can take a level from an old one: /donate",
        **vars(event),
    )


@narrates(growth.Donated)
def _(event: growth.Donated, voice: Voice) -> Markup:
    return voice(
        "🔀 {who} переливает уровень: {levels}",
        "🔀 {who} donates a level: {levels}",
        who=event.who,
        levels=show_tally(event.levels),
    )


@narrates(growth.AbsorbingAsked)
def _(event: growth.AbsorbingAsked, voice: Voice) -> Markup:
    most = voice(", до {n} каждого вида", ", up to {n} of each kind", n=event.amount) if event.amount else ""
    return voice(
        "🙋 {who} хочет поглотить эссенцию: {source}{most}.",
        "🙋 {who} asks to absorb the essence of {source}{most}.",
        most=most,
        **vars(event),
    )


@narrates(growth.Absorbed)
def _(event: growth.Absorbed, voice: Voice) -> Markup:
    values = {"who": event.who, "source": event.source, "taken": show_tally(event.taken)}
    return voice("🔮 {who} поглощает эссенцию ({source}): {taken}", "🔮 {who} absorbs from {source}: {taken}", **values)


@narrates(growth.EvolutionAsked)
def _(event: growth.EvolutionAsked, voice: Voice) -> Markup:
    return voice(
        "🙋 {who} хочет эволюционировать: <b>{form}</b>.", "🙋 {who} asks to evolve into <b>{form}</b>.", **vars(event)
    )


@narrates(growth.Evolved)
def _(event: growth.Evolved, voice: Voice) -> Markup:
    return join_lines(
        [
            voice("🧬 {who} теперь <b>{form}</b>", "🧬 {who} is now <b>{form}</b>", who=event.who, form=event.form),
            voice("Новый навык: {skill} 1", "New skill: {skill} 1", skill=event.skill) if event.skill else None,
            voice("Потрачено: {paid}", "Paid: {paid}", paid=show_tally(event.paid)) if event.paid else None,
        ]
    )


@narrates(growth.FormOffered)
def _(event: growth.FormOffered, voice: Voice) -> Told:
    buttons = [make_own_button(form, event.who.name, f"/form {form}") for form in event.forms]
    return Told(voice("Кем вы восстали?", "What did you rise as?"), buttons=lay_out(buttons, 3))


@narrates(growth.FormTaken)
def _(event: growth.FormTaken, voice: Voice) -> Told:
    text = voice(
        "🦴 {who} — <b>{form}</b>. Расовый навык: {form} 6{covers}. Для драки лучше освоить что-нибудь ещё.",
        "🦴 {who} is a <b>{form}</b>, with the racial skill {form} 6{covers}. To fight, learn something else.",
        who=event.who,
        form=event.form,
        covers=f" ({event.covers})" if event.covers else "",
    )
    return Told(
        text, buttons=[[make_own_button(voice.label("📗 Освоить навык", "📗 Learn a skill"), event.who.name, "/learn")]]
    )
