SECRET_KEY = "unset"
INSTALLED_APPS = ["django.contrib.auth", "django.contrib.contenttypes", "campaign"]
DATABASES = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": ":memory:"}}
USE_TZ = True
