"""Takes the place of Django's `{% csrf_token %}`, which no form can do without, to mark every form of the site."""

from secrets import token_urlsafe

from django import template
from django.template.defaulttags import CsrfTokenNode
from django.utils.html import format_html, format_html_join

register = template.Library()


@register.simple_tag(takes_context=True)
def csrf_token(context: template.Context) -> str:
    """Adds a mark that is this form's alone, its campaign, and the last journal entry that its page knew of."""
    marks: list[tuple[str, object]] = [("once", token_urlsafe(16))]
    request = context.get("request")
    if campaign := getattr(request, "desk", None):
        marks += [("desk", campaign.id), ("seen", getattr(request, "seen", campaign.last_entry))]
    inputs = format_html_join("", '<input type="hidden" name="{}" value="{}">', marks)
    return format_html("{}{}", CsrfTokenNode().render(context), inputs)
