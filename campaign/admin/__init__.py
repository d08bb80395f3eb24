"""The GM's desk. `campaign.admin.urls` puts it together."""
