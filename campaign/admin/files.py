"""The chronicle and its link, campaign files in and out, and a campaign's GMs."""

import secrets
from collections.abc import Iterator

from django import forms
from django.conf import settings
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, StreamingHttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from campaign.actions.session import Moment
from campaign.actions.sign_in import find_person
from campaign.admin.access import explain_for_web, open_campaign
from campaign.admin.buttons import DeskAction, press
from campaign.admin.site import show_form, show_page
from campaign.files.chronicle import write_chronicle
from campaign.files.document import LARGEST_FILE, read_document
from campaign.files.exporting import describe_campaign, write_yaml
from campaign.files.importing import Imported, import_campaign
from campaign.files.nodes import Node
from campaign.files.problems import BadFile
from campaign.language import get_web_language, web
from campaign.rules.refusal import Refusal
from campaign.storage.writer import write
from campaign.views.chronicle import show_chronicle
from campaign.views.own_campaigns import get_user, list_visible

_TYPES = {"yaml": "application/yaml", "html": "text/html", "md": "text/markdown"}
_SHARING: dict[str, DeskAction] = {
    "share": lambda session, _: session.set_unjournalled(share_token=secrets.token_urlsafe(24)),
    "revoke": lambda session, _: session.set_unjournalled(share_token=None),
}


class UploadForm(forms.Form):
    file = forms.FileField(
        label=web("Файл кампании", "A campaign file"),
        help_text=web(
            "YAML, написанный вручную или скачанный отсюда. Из него получится новая кампания; в группу её перенесёт "
            "/attach.",
            "YAML, written by hand or downloaded from here. It makes a new campaign, which /attach moves to a group.",
        ),
    )


def may_upload(request: HttpRequest) -> bool:
    return get_user(request).is_superuser or list_visible(request).exists()


def show_sharing(request: HttpRequest, campaign_id: int) -> HttpResponse:
    campaign = open_campaign(request, campaign_id)
    if request.method == "POST":
        return press(request, campaign, _SHARING)
    link = campaign.share_token and settings.PRIVAL_PUBLIC_URL + reverse("chronicle", args=[campaign.share_token])
    return show_page(request, "sharing", web("Хроника и файлы", "Chronicle and files"), campaign=campaign, link=link)


def read_chronicle(request: HttpRequest, campaign_id: int) -> HttpResponse:
    return show_chronicle(request, open_campaign(request, campaign_id))


def download(request: HttpRequest, campaign_id: int, kind: str) -> HttpResponseBase:
    campaign = open_campaign(request, campaign_id)
    if kind not in _TYPES:
        raise Http404
    pieces: Iterator[str] = (
        iter([write_yaml(describe_campaign(campaign.id))]) if kind == "yaml" else write_chronicle(campaign, kind)
    )
    name = f"{slugify(campaign.title, allow_unicode=True) or 'campaign'}.{kind}"
    headers = {"Content-Disposition": content_disposition_header(True, name) or ""}
    return StreamingHttpResponse(pieces, content_type=f"{_TYPES[kind]}; charset=utf-8", headers=headers)


def upload(request: HttpRequest) -> HttpResponse:
    if not may_upload(request):
        raise Http404
    form, language = UploadForm(request.POST or None, request.FILES or None), get_web_language()
    if form.is_valid():
        try:
            imported = _load(request, read_document(form.cleaned_data["file"].read(LARGEST_FILE + 1)))
        except BadFile as error:
            form.add_error("file", forms.ValidationError(error.describe(language)))
        except Refusal as refusal:
            form.add_error("file", explain_for_web(refusal))
        else:
            for warning in imported.warnings:
                messages.warning(request, warning.text(language))
            return redirect("admin:front", imported.campaign.id)
    return show_form(
        request, web("Загрузить кампанию", "Upload a campaign"), form=form, submit=web("Загрузить", "Upload")
    )


def _load(request: HttpRequest, root: Node) -> Imported:
    return import_campaign(root, write(find_person, get_user(request)), Moment.present())
