"""Settings, all from the environment. With none set, the site is private to this machine."""

import os
from pathlib import Path
from urllib.parse import urlsplit

import environ

from yakugo import __version__
from yakugo.messages import InputError
from yakugo_platform.home import open_home, secret_key

env = environ.Env()
# A line such as `EMAIL_URL=` in a file of settings leaves that one at its default.
env.ENVIRON = {name: value for name, value in os.environ.items() if value}
PACKAGE = Path(__file__).parent
HOME = open_home()

DEBUG = env.bool("YAKUGO_DEBUG", False)
# `env` would take a key that starts with $ for another variable's name.
SECRET_KEY = os.environ.get("YAKUGO_SECRET_KEY") or secret_key(HOME)

PUBLIC_URL = env.str("YAKUGO_URL", "").rstrip("/")
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
_public = urlsplit(PUBLIC_URL)
if PUBLIC_URL:
    if _public.scheme not in ("http", "https") or not _public.hostname or _public.path:
        raise InputError("Set YAKUGO_URL to an address with no path, such as https://example.org.")
    ALLOWED_HOSTS.append(_public.hostname)
    CSRF_TRUSTED_ORIGINS = [f"{_public.scheme}://{_public.netloc.lower()}"]
if _public.scheme == "https":
    # Yakugo speaks plain HTTP, so a proxy stands before it and sets this header.
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = True
    SECURE_SSL_HOST = _public.netloc
    SECURE_REDIRECT_EXEMPT = ["^health/$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = True
ALLAUTH_TRUSTED_PROXY_COUNT = env.int("YAKUGO_PROXIES", int(_public.scheme == "https"))

INSTALLED_APPS = [
    "yakugo_platform.web",
    "yakugo_platform.accounts",
    "yakugo_platform.jobs",
    "yakugo_platform.tasks",
    "yakugo_platform.teams",
    "yakugo_platform.submissions",
    "yakugo_platform.doubts",
    "yakugo_platform.participating",
    "yakugo_platform.leaderboard",
    "yakugo_platform.summary",
    "yakugo_platform.organising",
    "yakugo_platform.comparison",
    "yakugo_platform.annotation",
    "yakugo_platform.human",
    "yakugo_platform.termlists",
    "yakugo_platform.baselines",
    "yakugo_platform.revising",
    "yakugo_platform.estimation",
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
    "yakugo_platform.operations.logs.log_requests",
    "yakugo_platform.web.middleware.content_security_policy",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "yakugo_platform.operations.guards.BodyGuard",
    "yakugo_platform.operations.guards.LinkGuard",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "yakugo_platform.web.middleware.RefusalMiddleware",
    "yakugo_platform.web.once.OnceMiddleware",
]
CSRF_FAILURE_VIEW = "yakugo_platform.web.refusing.expired_form"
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
else:
    # A server that falls silent must not hold a request or a worker for many minutes.
    _patience = {"connect_timeout": 5, "keepalives_idle": 10, "tcp_user_timeout": 20_000}
    DATABASES["default"]["OPTIONS"] = _patience | DATABASES["default"].get("OPTIONS", {})
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
REDIS_URL = env.str("REDIS_URL", "")
# Never in Redis, so that pages, sign-in and their limits do not depend on it.
CACHES = {
    "default": {
        "BACKEND": "yakugo_platform.operations.caches.FolderCache",
        "LOCATION": str(HOME / "cache"),
        "OPTIONS": {"MAX_ENTRIES": 1000},
    },
    # Apart, so that a changing leaderboard never pushes a rate limit's count out.
    "template_fragments": {
        "BACKEND": "yakugo_platform.operations.caches.FolderCache",
        "LOCATION": str(HOME / "fragments"),
        "OPTIONS": {"MAX_ENTRIES": 100},
        "KEY_PREFIX": __version__,
    },
}

UPLOADS_PER_MINUTE = env.int("YAKUGO_UPLOADS_PER_MINUTE", 600)
# The processor time that one job may take, by queue. A baseline may run for hours.
JOB_SECONDS = {
    "scoring": env.int("YAKUGO_SCORING_SECONDS", 120),
    "analysis": env.int("YAKUGO_ANALYSIS_SECONDS", 1800),
}
DATA_UPLOAD_MAX_MEMORY_SIZE = 5 * 10**6
DATA_UPLOAD_MAX_NUMBER_FIELDS = 10_000
DATA_UPLOAD_MAX_NUMBER_FILES = 500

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
# A whole class or laboratory can share one address.
ACCOUNT_RATE_LIMITS = {"login": "120/m/ip", "login_failed": "30/m/ip,5/5m/key", "signup": "60/m/ip"}

SENDS_MAIL = bool(env.str("EMAIL_URL", ""))
_mail = env.email_url("EMAIL_URL", "dummymail://")
globals().update(_mail)
# A request only queues its mail, and a job sends it.
MAIL_BACKEND = _mail["EMAIL_BACKEND"]
if SENDS_MAIL:
    EMAIL_BACKEND = "yakugo_platform.operations.mail.QueueingBackend"
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = env.str("YAKUGO_MAIL_FROM", f"yakugo@{_public.hostname or 'localhost'}")
ACCOUNT_EMAIL_VERIFICATION = "optional" if SENDS_MAIL else "none"

# Folders or Hugging Face names of the models that organisers may run, besides the bundled one.
BASELINE_MODELS = env.list("YAKUGO_MODELS", default=[])
# Pick and revise: answers for one team or writer, and models in one worker's memory.
REVISIONS_PER_MINUTE = env.int("YAKUGO_REVISIONS_PER_MINUTE", 120)
LOADED_MODELS = env.int("YAKUGO_LOADED_MODELS", 4)

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("ja", "日本語")]
LOCALE_PATHS = [PACKAGE / "locale"]
TIME_ZONE = "UTC"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {
            "class": "yakugo_platform.operations.logs.Formatter",
            "format": "%(asctime)s %(levelname)s %(name)s: %(message)s",
        }
    },
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"level": "WARNING"},  # Named, so that it loses its own handlers.
        "yakugo_platform": {"level": env.str("YAKUGO_LOG_LEVEL", "INFO").upper()},
    },
}
