"""The list of campaigns, their settings, and deleting one."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from campaign.actions.deleting import delete_campaign
from campaign.admin.access import open_campaign
from campaign.admin.base import DeskAdmin, DeskInline
from campaign.admin.characters import NamedEffectForm
from campaign.admin.files import may_upload
from campaign.admin.site import show_form, show_page
from campaign.language import web
from campaign.models import Campaign, Threshold
from campaign.rules.common.rows import same_name
from campaign.views.numbers import read_number
from campaign.views.own_campaigns import list_visible


class ThresholdInline(DeskInline):
    model = Threshold
    form = NamedEffectForm


class ConfirmDeletionForm(forms.Form):
    title = forms.CharField(
        label=web("Для подтверждения введите название кампании", "To confirm, type the campaign's title")
    )


class CampaignAdmin(DeskAdmin):
    inlines = [ThresholdInline]
    leaving = ("system", "created_at", "owner", "turn", "paused", "deadline")
    sections = {
        web("Ходы", "Turns"): (
            "turn_length",
            "turn_schedule",
            "timezone",
            "end_when_ready",
            "wait_for_gm",
            "review",
            "remind_before",
            "idle_turns",
        ),
        web("Привал и психика", "Rest and psyche"): (
            "rest_hp",
            "rest_psyche",
            "rest_every",
            "companion_death",
            "shock_at",
            "bleed_out",
        ),
    }

    def get_queryset(self, request: HttpRequest) -> Any:
        return list_visible(request)

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def open_row(self, request: HttpRequest, object_id: str) -> Campaign:
        return open_campaign(request, read_number(object_id) or 0)

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        campaigns = list_visible(request).select_related("owner")
        return show_page(
            request, "campaigns", web("Кампании", "Campaigns"), campaigns=campaigns, may_upload=may_upload(request)
        )

    def response_post_save_change(self, request: HttpRequest, obj: Campaign) -> HttpResponse:
        return redirect("admin:front", obj.id)

    def delete_view(self, request: HttpRequest, object_id: str, extra_context: Any = None) -> HttpResponse:
        campaign, form = self.open_row(request, object_id), ConfirmDeletionForm(request.POST or None)
        if form.is_valid() and same_name(form.cleaned_data["title"], campaign.title):
            delete_campaign(campaign.id)
            messages.success(request, web("Кампания удалена.", "The campaign is deleted."))
            return redirect("admin:campaign_campaign_changelist")
        if form.is_valid():
            form.add_error("title", web("Название не совпадает.", "That is not its title."))
        title, back = web("Удалить кампанию", "Delete the campaign"), reverse("admin:front", args=[campaign.id])
        return show_form(request, title, "farewell", form=form, campaign=campaign, submit=title, danger=True, back=back)
