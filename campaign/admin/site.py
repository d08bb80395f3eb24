"""The admin site: its menu follows the campaign that is on the desk."""

from typing import Any

from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.contrib.auth.forms import AuthenticationForm, PasswordChangeForm, SetPasswordForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import reverse
from unfold.sites import UnfoldAdminSite

from campaign.admin.access import find_current
from campaign.admin.game_desk import MenuItem, get_game_desk
from campaign.language import web
from campaign.storage.writer import write
from campaign.views.own_campaigns import get_user, list_visible
from campaign.views.sign_in import BY_LINK

_FRONT = MenuItem(web("Стол мастера", "The desk"), "dashboard", "admin:front", of_campaign=True)
_WORLD = (
    MenuItem(web("Персонажи", "Characters"), "group", "admin:campaign_character_changelist"),
    MenuItem(web("Локации", "Locations"), "map", "admin:campaign_location_changelist"),
    MenuItem(web("Предметы", "Items"), "backpack", "admin:campaign_item_changelist"),
)
_STORY = (
    MenuItem(web("Посты", "Posts"), "edit_note", "admin:campaign_post_changelist"),
    MenuItem(web("Журнал", "Journal"), "history", "admin:journal", of_campaign=True),
    MenuItem(web("Ходы", "Turns"), "timelapse", "admin:campaign_turn_changelist"),
    MenuItem(web("Хроника и файлы", "Chronicle and files"), "auto_stories", "admin:sharing", of_campaign=True),
    MenuItem(web("Настройки", "Settings"), "tune", "admin:campaign_campaign_change", of_campaign=True),
    MenuItem(web("Мастера", "GMs"), "badge", "admin:masters", of_campaign=True),
)
_GENERAL = (
    MenuItem(web("Все кампании", "All campaigns"), "folder_open", "admin:campaign_campaign_changelist"),
    MenuItem(web("Учебный стол", "Practice table"), "casino", "practice:home"),
    MenuItem(web("Пароль", "Password"), "key", "admin:password_change"),
)
_HOST = (
    MenuItem(web("Учётные записи", "Accounts"), "manage_accounts", "admin:auth_user_changelist"),
    MenuItem(web("Участники", "People"), "contacts", "admin:campaign_person_changelist"),
)


class DeskSite(UnfoldAdminSite):  # type: ignore[misc]
    login_template = "desk/login.html"
    login_form = AuthenticationForm

    def index(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        only = list(list_visible(request)[:2])
        if len(only) == 1:
            return redirect("admin:front", only[0].id)
        return redirect("admin:campaign_campaign_changelist")

    def app_index(self, request: HttpRequest, app_label: str, extra_context: Any = None) -> HttpResponse:
        return self.index(request)

    def search(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return HttpResponse()

    def get_sidebar_list(self, request: HttpRequest) -> list[dict[str, Any]]:
        campaign = find_current(request)
        groups = (
            [(campaign.title, (_FRONT, *_WORLD, *get_game_desk(campaign.system).menu, *_STORY))] if campaign else []
        )
        groups.append(("Prival", (*_GENERAL, *(_HOST if get_user(request).is_superuser else ()))))

        def link(item: MenuItem) -> dict[str, Any]:
            url = reverse(item.page, args=[campaign.id] if campaign and item.of_campaign else [])
            active = request.path == url or (request.path.startswith(url) and item is not _GENERAL[0])
            return {"title": item.title, "icon": item.icon, "link": url, "active": active, "has_permission": True}

        return [{"title": title, "items": [link(item) for item in items]} for title, items in groups]

    def password_change(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        """Whoever came by a link may set a password without knowing the old one."""
        user = get_user(request)
        kind = SetPasswordForm if request.session.get(BY_LINK) or not user.has_usable_password() else PasswordChangeForm
        form = kind(user, request.POST or None)
        if form.is_valid():
            write(form.save)
            update_session_auth_hash(request, user)
            messages.success(request, web("Пароль задан.", "The password is set."))
            return redirect("admin:index")
        lead = f"{web('Имя для входа с паролем:', 'Your name for signing in with a password:')} {user.username}"
        return show_form(request, web("Пароль", "Password"), form=form, lead=lead)


site = DeskSite()


def show_page(request: HttpRequest, template: str, title: str, **context: Any) -> HttpResponse:
    return TemplateResponse(request, f"desk/{template}.html", {**site.each_context(request), "title": title, **context})


def show_form(request: HttpRequest, title: str, template: str = "form", **context: Any) -> HttpResponse:
    return show_page(request, template, title, **{"submit": web("Сохранить", "Save"), **context})
