from django.test import Client

EDIT = "/tasks/kyoto/organise/edit/"
FROM_EDIT = {"Referer": f"http://testserver{EDIT}"}


def test_an_expired_form_says_so_and_gives_the_text_back(organiser):
    browser = Client(enforce_csrf_checks=True)
    browser.force_login(organiser)
    fields = {"rules": "Be <b>fair</b>.", "password1": "my own secret"}
    page = browser.post(EDIT, fields, headers=FROM_EDIT)
    assert page.status_code == 403
    assert "This form has expired" in page.text
    assert "Be &lt;b&gt;fair&lt;/b&gt;." in page.text
    assert "my own secret" not in page.text
    assert f'href="{EDIT}">Go back' in page.text
    elsewhere = browser.post(EDIT, fields, headers={"Referer": "https://elsewhere.example/"})
    assert "fair" not in elsewhere.text


def test_an_expired_session_leads_back_to_the_page_and_never_into_a_fragment(client, task):
    login = f"/accounts/login/?next={EDIT}"
    assert client.post("/tasks/kyoto/organise/delete/", headers=FROM_EDIT)["Location"] == login
    fragment = client.post(EDIT, headers=FROM_EDIT | {"HX-Request": "true"})
    assert (fragment.status_code, fragment["HX-Redirect"], fragment.text) == (200, login, "")


def test_a_dead_end_links_to_the_previous_page_and_the_task(client_of, participant):
    before = {"Referer": "http://testserver/tasks/kyoto/team/"}
    for address in (EDIT, "/tasks/kyoto/tracks/nowhere/"):
        page = client_of(participant).get(address, headers=before).text
        assert 'href="/tasks/kyoto/team/">Go back' in page
        assert 'href="/tasks/kyoto/">The task' in page


def test_signing_in_or_up_comes_back_to_the_page(client, task):
    link = "/accounts/signup/?next=%2Ftasks%2Fkyoto%2F"
    assert link in client.get("/tasks/kyoto/").text
    assert link in client.get("/accounts/login/?next=/tasks/kyoto/").text


def test_a_poll_uses_up_no_message(client_of, organiser, phase):
    desk = client_of(organiser)
    desk.post("/tasks/kyoto/organise/phases/main/delete/", headers=FROM_EDIT)
    assert "notice error" not in desk.get(EDIT, headers={"HX-Request": "true"}).text
    assert "notice error" in desk.get(EDIT).text
