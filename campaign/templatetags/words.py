"""`{% say "Ход {n}" "Turn {n}" n=turn %}`: a phrase in the reader's language, with its values escaped."""

from django import template

from campaign.language import Phrase, get_web_language

register = template.Library()


@register.simple_tag
def say(ru: str, en: str, /, **values: object) -> str:
    return Phrase(ru, en, values).html(get_web_language())
