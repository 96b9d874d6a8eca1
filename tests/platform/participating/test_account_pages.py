import re

import pytest
from django.test import Client

from yakugo_platform.accounts.models import User
from yakugo_platform.accounts.tokens import issue_token, token_holder

AOI = {"username": "aoi", "email": "aoi@example.org", "password1": "kamo-river-1"}
NEW_PASSWORD = {"password1": "uji-bridge-2", "password2": "uji-bridge-2"}


@pytest.fixture
def aoi(client):
    client.post("/accounts/signup/", AOI)
    return User.objects.get(username="aoi")


def signs_in(login, password):
    fields = {"login": login, "password": password}
    return Client().post("/accounts/login/", fields).status_code == 302


def test_a_new_account_has_no_rights_and_signs_in_by_name_or_address(aoi):
    assert not (aoi.may_create_tasks or aoi.is_superuser)
    assert signs_in("AOI", "kamo-river-1")
    assert signs_in("aoi@example.org", "kamo-river-1")
    assert not signs_in("aoi", "wrong")


def test_a_username_cannot_pass_for_an_address(client):
    page = client.post("/accounts/signup/", AOI | {"username": "mori@example.org"})
    assert "cannot contain" in page.text


def test_without_mail_the_reset_page_says_whom_to_ask(aoi, mailoutbox):
    page = Client().post("/accounts/password/reset/", {"email": aoi.email})
    assert "This site sends no mail" in page.text
    assert not mailoutbox


def test_with_mail_the_reset_link_is_sent(aoi, settings, mailoutbox):
    settings.SENDS_MAIL, visitor = True, Client()
    visitor.post("/accounts/password/reset/", {"email": aoi.email})
    link = re.search(r"http://\S+", mailoutbox[0].body)[0]
    form = visitor.get(link).url
    assert "the account aoi" in visitor.get(form).text
    visitor.post(form, NEW_PASSWORD)
    assert signs_in("aoi", "uji-bridge-2")
    assert "used, expired" in visitor.get(link).text


def test_an_address_changes_unless_it_is_taken(client, aoi):
    User.objects.create_user("ren", "ren@example.org")
    assert "Another account" in client.post("/accounts/email/", {"email": "REN@example.org"}).text
    client.post("/accounts/email/", {"email": "new@example.org"})
    assert signs_in("new@example.org", "kamo-river-1")
    assert not signs_in("aoi@example.org", "kamo-river-1")


def test_a_token_is_shown_once_and_only_its_holder_revokes_it(client, client_of, aoi, rival):
    token = client.post("/accounts/", {"name": "Lab"}).context["new_token"]
    assert token not in client.get("/accounts/").text
    revoke = f"/accounts/tokens/{aoi.tokens.get().pk}/revoke/"
    client_of(rival).post(revoke)
    assert token_holder(token) == aoi
    client.post(revoke)
    assert token_holder(token) is None


def test_a_new_password_revokes_the_tokens(client, aoi):
    token = issue_token(aoi, "Lab")
    client.post("/accounts/password/change/", NEW_PASSWORD | {"oldpassword": "kamo-river-1"})
    assert signs_in("aoi", "uji-bridge-2")
    assert token_holder(token) is None
