"""Posts: finding, editing and hiding them, and writing new ones as the narrator or an NPC."""

from secrets import token_hex
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.core.files.base import ContentFile
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.text import Truncator

from campaign.actions.posts import NAME_WITHHELD, add_post, publish, revise_post
from campaign.admin.access import act_at_desk, explain_for_web, get_reader, require_current
from campaign.admin.base import DeskAdmin
from campaign.admin.site import show_form
from campaign.files.chronicle import read_picture, to_web
from campaign.language import get_web_language, web
from campaign.models import Campaign, Character, Post
from campaign.narration.times import write_local
from campaign.rules.refusal import Refusal
from campaign.storage.writer import write
from campaign.views.numbers import read_number

LONGEST_POST = 12_000
LARGEST_PICTURE = 20 * 2**20
_RECENT_TURNS = 30


class TurnFilter(admin.SimpleListFilter):
    title = web("ход", "turn")
    parameter_name = "turn"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        """The recent turns, and then every tenth, which stands for itself and the nine before."""
        last = require_current(request).turn
        recent = range(last, max(0, last - _RECENT_TURNS), -1)
        older = [f"{max(1, top - 9)}-{top}" for top in range(recent[-1] - 1, 0, -10)]
        return [(str(each), str(each)) for each in (*recent, *older)]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        bounds = [number for each in (self.value() or "").split("-") if (number := read_number(each)) is not None]
        return queryset.filter(turn__range=(bounds[0], bounds[-1])) if bounds else queryset


class AuthorFilter(admin.SimpleListFilter):
    title = web("персонаж", "character")
    parameter_name = "by"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        authors = require_current(request).posts.exclude(author="").order_by("author").values_list("author", flat=True)
        return [(" ", web("рассказчик", "the narrator")), *((name, name) for name in authors.distinct())]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        author = self.value()
        return queryset if author is None else queryset.filter(author=author.strip())


class ComposeForm(forms.Form):
    author = forms.ModelChoiceField(
        Character.objects.none(),
        label=web("От чьего лица", "As whom"),
        required=False,
        empty_label=web("Рассказчик", "The narrator"),
    )
    text = forms.CharField(label=web("Текст", "Text"), max_length=LONGEST_POST, widget=forms.Textarea({"rows": 10}))
    picture = forms.ImageField(label=web("Картинка", "Picture"), required=False)
    when = forms.ChoiceField(
        label=web("Когда отправить", "When to send it"),
        choices=[
            ("now", web("Сейчас", "Now")),
            ("next", web("Когда начнётся следующий ход", "When the next turn opens")),
        ],
        initial="now",
        widget=forms.RadioSelect,
    )

    def __init__(self, campaign: Campaign, *args: Any) -> None:
        super().__init__(*args)
        vars(self.fields["author"])["_queryset"] = npcs = campaign.characters.filter(pc=False).order_by("name")
        self.fields["author"].widget.choices = [
            ("", web("Рассказчик", "The narrator")),
            *npcs.values_list("id", "name"),
        ]

    def clean_picture(self) -> bytes | None:
        upload = self.cleaned_data["picture"]
        if not upload:
            return None
        if upload.size > LARGEST_PICTURE:
            raise forms.ValidationError(web("Картинка больше 20 МБ.", "The picture is larger than 20 MB."))
        upload.seek(0)
        # Pillow takes megabytes that most installations never need.
        from campaign.files.pictures import shrink_picture

        try:
            return shrink_picture(upload)
        except Refusal as refusal:
            raise forms.ValidationError(explain_for_web(refusal)) from refusal


class PostAdmin(DeskAdmin):
    """A post is hidden rather than deleted, unless it has not been sent yet."""

    list_display = ["show_text", "show_author", "turn", "show_state"]
    list_filter = [TurnFilter, AuthorFilter]
    search_fields = ["text", "author"]
    ordering = ["-turn", "-after_entry", "-id"]
    actions = ["hide", "show"]
    change_form_after_template = "desk/post_history.html"

    def get_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        return ["text", "hidden"]

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def changeform_view(
        self, request: HttpRequest, object_id: str | None = None, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        if object_id is None:
            return self._compose(request)
        post, reader = self.open_row(request, object_id), get_reader()
        zone = require_current(request).timezone
        history = [
            (write_local(each.replaced_at, zone), to_web(each.html, reader)) for each in post.revisions.order_by("-id")
        ]
        context = {
            "history": history,
            "shown": to_web(post.html, reader),
            "picture": post.picture and read_picture(post),
        }
        return super().changeform_view(request, object_id, form_url, context)

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        post = Post.objects.get(id=form.instance.pk)
        if "text" in form.changed_data:
            revise_post(post, form.cleaned_data["text"].replace("\r\n", "\n"), "", timezone.now())
        if "hidden" in form.changed_data:
            Post.objects.filter(id=post.id).update(hidden=form.cleaned_data["hidden"])

    def _compose(self, request: HttpRequest) -> HttpResponse:
        campaign = require_current(request)
        form = ComposeForm(campaign, request.POST or None, request.FILES or None)
        if form.is_valid():
            post, speaker = write(_send, request, campaign, form.cleaned_data), form.cleaned_data["author"]
            if speaker and speaker.name != post.author:
                messages.info(request, NAME_WITHHELD(who=speaker.name, name=post.author).text(get_web_language()))
            waits = form.cleaned_data["when"] == "next"
            messages.success(
                request,
                web("Пост ждёт следующего хода.", "The post waits for the next turn.")
                if waits
                else web("Пост отправлен.", "The post is sent."),
            )
            return redirect("admin:campaign_post_changelist")
        return show_form(
            request,
            web("Новый пост", "A new post"),
            form=form,
            carried=[("desk", campaign.id)],
            submit=web("Отправить", "Send"),
        )

    @admin.display(description=web("текст", "text"))
    def show_text(self, post: Post) -> str:
        return Truncator(post.text).chars(90)

    @admin.display(description=web("автор", "author"))
    def show_author(self, post: Post) -> str:
        return post.author or web("рассказчик", "the narrator")

    @admin.display(description=web("в хронике", "in the chronicle"))
    def show_state(self, post: Post) -> str:
        return (
            web("скрыт", "hidden")
            if post.hidden
            else web("ждёт хода", "waits for the turn")
            if post.waiting
            else web("да", "yes")
        )

    @admin.action(description=web("Скрыть из хроники", "Hide from the chronicle"))
    def hide(self, request: HttpRequest, rows: QuerySet[Post]) -> None:
        rows.update(hidden=True)

    @admin.action(description=web("Вернуть в хронику", "Show in the chronicle"))
    def show(self, request: HttpRequest, rows: QuerySet[Post]) -> None:
        rows.update(hidden=False)


def _send(request: HttpRequest, campaign: Campaign, data: dict[str, Any]) -> Post:
    with act_at_desk(request, campaign) as session:
        author = session.state.character(data["author"].id) if data["author"] else None
        post = add_post(session, author, data["text"].replace("\r\n", "\n"), waiting=data["when"] == "next")
        if data["picture"]:
            post.picture.save(f"{token_hex(12)}.jpg", ContentFile(data["picture"]))
        if not post.waiting:
            publish(session, post)
    return post
