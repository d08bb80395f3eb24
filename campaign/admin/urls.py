"""The desk's own pages, before the admin's."""

from django.urls import path

from campaign.admin import d20_orders, files, front, journal, masters
from campaign.admin.site import site
from campaign.discovery import import_all

import_all("campaign.admin")

_PAGES = {
    "front": front.show_front,
    "journal": journal.show_journal,
    "orders": d20_orders.show_orders,
    "sharing": files.show_sharing,
    "chronicle": files.read_chronicle,
    "masters": masters.show_masters,
}
app_name = "admin"
urlpatterns = [
    *(
        path(f"campaign/campaign/<int:campaign_id>/{name}/", site.admin_view(view), name=name)
        for name, view in _PAGES.items()
    ),
    path("campaign/campaign/<int:campaign_id>/export.<str:kind>", site.admin_view(files.download), name="export"),
    path("campaign/campaign/upload/", site.admin_view(files.upload), name="upload"),
    # The admin's link to a row "on the site" looks any row up, and there is no such site.
    *(each for each in site.get_urls() if getattr(each, "name", "") != "view_on_site"),
]
