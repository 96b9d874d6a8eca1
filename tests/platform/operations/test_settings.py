import os
import runpy

from yakugo_platform import settings

NAMES = (
    *("DATABASE_URL", "REDIS_URL", "EMAIL_URL", "YAKUGO_URL", "YAKUGO_MAIL_FROM"),
    *("YAKUGO_PROXIES", "YAKUGO_UPLOADS_PER_MINUTE", "YAKUGO_LOG_LEVEL"),
)


def settings_under(monkeypatch, home, **variables):
    with monkeypatch.context() as patched:
        patched.setattr(os, "environ", {"YAKUGO_HOME": str(home), **variables})
        return runpy.run_path(settings.__file__)


def test_an_empty_variable_has_its_default(monkeypatch, tmp_path):
    found = settings_under(monkeypatch, tmp_path, **dict.fromkeys(NAMES, ""))
    assert found["DATABASES"]["default"]["NAME"] == str(tmp_path.resolve() / "yakugo.sqlite3")
    assert (found["SENDS_MAIL"], found["DEFAULT_FROM_EMAIL"]) == (False, "yakugo@localhost")
    assert (found["ALLAUTH_TRUSTED_PROXY_COUNT"], found["UPLOADS_PER_MINUTE"]) == (0, 600)
    assert found["LOGGING"]["loggers"]["yakugo_platform"]["level"] == "INFO"


def test_a_secret_key_may_start_with_a_dollar(monkeypatch, tmp_path):
    assert (
        settings_under(monkeypatch, tmp_path, YAKUGO_SECRET_KEY="$ecret")["SECRET_KEY"] == "$ecret"
    )
