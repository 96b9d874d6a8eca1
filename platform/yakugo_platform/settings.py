"""Settings, all from the environment. With none set, the site is private to this machine."""

from pathlib import Path
from urllib.parse import urlsplit

import environ

from yakugo_platform.home import open_home, secret_key

env = environ.Env()
PACKAGE = Path(__file__).parent
HOME = open_home()

DEBUG = env.bool("YAKUGO_DEBUG", False)
SECRET_KEY = env.str("YAKUGO_SECRET_KEY", "") or secret_key(HOME)

PUBLIC_URL = env.str("YAKUGO_URL", "").rstrip("/")
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
if PUBLIC_URL:
    ALLOWED_HOSTS.append(urlsplit(PUBLIC_URL).hostname)
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]

INSTALLED_APPS = [
    "yakugo_platform.web",
    "yakugo_platform.accounts",
    "yakugo_platform.jobs",
    "yakugo_platform.tasks",
    "yakugo_platform.teams",
    "yakugo_platform.submissions",
    "yakugo_platform.leaderboard",
    "yakugo_platform.organising",
    "yakugo_platform.analysis",
    "yakugo_platform.annotation",
    "yakugo_platform.evaluation",
    "yakugo_platform.termlists",
    "yakugo_platform.baselines",
    "yakugo_platform.release",
    "yakugo_platform.operations",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "allauth",
    "allauth.account",
    "django_htmx",
    "ninja",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "yakugo_platform.web.middleware.content_security_policy",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "yakugo_platform.web.middleware.RefusalMiddleware",
]
ROOT_URLCONF = "yakugo_platform.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.template.context_processors.i18n",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
            "builtins": [
                "django.templatetags.i18n",
                "django.templatetags.static",
                "yakugo_platform.web.filters",
            ],
        },
    }
]
FORM_RENDERER = "yakugo_platform.web.forms.Renderer"
STATIC_URL = "/static/"
WHITENOISE_USE_FINDERS = True

DATABASES = {"default": env.db("DATABASE_URL", "sqlite://")}
if not env.str("DATABASE_URL", ""):
    DATABASES["default"]["NAME"] = str(HOME / "yakugo.sqlite3")
DATABASES["default"] |= {"CONN_MAX_AGE": 600, "CONN_HEALTH_CHECKS": True}
if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    DATABASES["default"]["OPTIONS"] = {
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        # Writers queue at BEGIN, which stands in for the row locks that SQLite lacks.
        "transaction_mode": "IMMEDIATE",
        "timeout": 30,
    }
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
REDIS_URL = env.str("REDIS_URL", "")

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("MinimumLength", "CommonPassword")
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "/"
ACCOUNT_ADAPTER = "yakugo_platform.accounts.adapter.AccountAdapter"
ACCOUNT_LOGIN_METHODS = {"username", "email"}
ACCOUNT_SIGNUP_FIELDS = ["username*", "email*", "password1*"]
ACCOUNT_SESSION_REMEMBER = True

SENDS_MAIL = bool(env.str("EMAIL_URL", ""))
globals().update(env.email_url("EMAIL_URL", "dummymail://"))
DEFAULT_FROM_EMAIL = env.str("YAKUGO_MAIL_FROM", f"yakugo@{ALLOWED_HOSTS[-1]}")
ACCOUNT_EMAIL_VERIFICATION = "optional" if SENDS_MAIL else "none"

# Folders or Hugging Face names of the models that organisers may run, besides the bundled one.
BASELINE_MODELS = env.list("YAKUGO_MODELS", default=[])

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("ja", "日本語")]
LOCALE_PATHS = [PACKAGE / "locale"]
TIME_ZONE = "UTC"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {"yakugo_platform": {"level": env.str("YAKUGO_LOG_LEVEL", "INFO")}},
}
