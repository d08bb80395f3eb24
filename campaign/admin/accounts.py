"""Accounts and Telegram people, which only the host's superuser sees."""

from typing import Any

from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.models import User
from django.http import HttpRequest
from unfold.admin import ModelAdmin
from unfold.forms import AdminPasswordChangeForm, UserChangeForm, UserCreationForm

from campaign.models import Person
from campaign.views.own_campaigns import get_user


class HostOnly(ModelAdmin):  # type: ignore[misc]
    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return get_user(request).is_superuser

    has_module_permission = has_add_permission = has_change_permission = has_delete_permission = has_view_permission


class AccountAdmin(HostOnly, UserAdmin[User]):
    form = UserChangeForm
    add_form = UserCreationForm
    change_password_form = AdminPasswordChangeForm
    add_fieldsets = UserAdmin.add_fieldsets
    fieldsets = [(None, {"fields": ["username", "password", "first_name", "is_active", "is_staff", "is_superuser"]})]
    list_display = ["username", "first_name", "is_superuser"]
    list_filter = []
    filter_horizontal = []

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        obj.is_staff = obj.is_staff or not change
        super().save_model(request, obj, form, change)


class PersonAdmin(HostOnly):
    """Here the host ties an account to a Telegram id. The bot's `/admin` does that by itself."""

    fields = ["name", "username", "telegram_id", "user"]
    list_display = ["__str__", "username", "user"]
    list_select_related = ["user"]
    search_fields = ["name", "username"]

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def save_model(self, request: HttpRequest, obj: Person, form: Any, change: bool) -> None:
        obj.username = obj.username.removeprefix("@").lower()
        super().save_model(request, obj, form, change)
