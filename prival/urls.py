from django.contrib import admin
from django.urls import include, path
from django.views.generic import RedirectView

from campaign.views.sign_in import sign_in
from telegram_bot import webhook

urlpatterns = [
    path("", RedirectView.as_view(url="/admin/")),
    path("i18n/", include("django.conf.urls.i18n")),
    path("signin/<str:token>", sign_in),
    path(webhook.PATH, webhook.receive),
    path("admin/", admin.site.urls),
]
