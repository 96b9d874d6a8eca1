from allauth.account import views as allauth
from allauth.account.forms import ResetPasswordKeyForm
from django.conf import settings
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from yakugo_platform.accounts.models import User
from yakugo_platform.accounts.tokens import issue_token
from yakugo_platform.accounts.users import find_account, signed_in
from yakugo_platform.participating import reset_links
from yakugo_platform.participating.forms import AccountForm, EmailForm, TokenForm
from yakugo_platform.refusals import Forbidden
from yakugo_platform.web.forms import refusals_on


@never_cache
def home(request: HttpRequest) -> HttpResponse:
    account, form, token = signed_in(request), TokenForm(request.POST or None), None
    if form.is_valid():
        with refusals_on(form, "name"):
            token, form = issue_token(account, form.cleaned_data["name"]), TokenForm()
    context = {
        "form": form,
        "new_token": token,
        "tokens": account.tokens.order_by("-pk"),
        "memberships": account.memberships.select_related("task", "team").order_by("-task"),
        "organised": account.organised_tasks.order_by("-pk"),
        "address": request.build_absolute_uri("/").rstrip("/"),
    }
    return render(request, "accounts/home.html", context, status=201 if token else 200)


@require_POST
def revoke_token(request: HttpRequest, pk: int) -> HttpResponse:
    if signed_in(request).tokens.filter(pk=pk).delete()[0]:
        messages.success(request, _("The token no longer works."))
    return redirect("accounts:home")


def email(request: HttpRequest) -> HttpResponse:
    if settings.SENDS_MAIL:
        return allauth.email(request)
    form = EmailForm(signed_in(request), None)
    if request.method == "POST":
        with transaction.atomic():
            account = User.objects.select_for_update(no_key=True).get(pk=form.account.pk)
            form = EmailForm(account, request.POST)
            if form.is_valid():
                form.save()
                messages.success(request, _("Your email address is saved."))
                return redirect("accounts:home")
    return render(request, "accounts/email.html", {"form": form})


def forgotten_password(request: HttpRequest) -> HttpResponse:
    if settings.SENDS_MAIL:
        return allauth.password_reset(request)
    return render(request, "accounts/no_mail.html")


def operator_link(request: HttpRequest) -> HttpResponse:
    if not signed_in(request).is_superuser:
        raise Forbidden("Only the site's operator may do this.")
    form = AccountForm(request.POST or None)
    if form.is_valid():
        with refusals_on(form, "account"):
            return reset_link_page(request, find_account(form.cleaned_data["account"]))
    return render(request, "accounts/operator_link.html", {"form": form})


@never_cache
def reset_link_page(request: HttpRequest, account: User) -> HttpResponse:
    link = request.build_absolute_uri(reset_links.issue_reset_link(signed_in(request), account))
    context = {"account": account, "link": link}
    return render(request, "accounts/reset_link.html", context, status=201)


@never_cache
def reset(request: HttpRequest, key: str) -> HttpResponse:
    link = reset_links.open_reset_link(key)
    form = ResetPasswordKeyForm(request.POST or None, user=link.account)
    if form.is_valid():
        reset_links.use_reset_link(link, form.cleaned_data["password1"])
        messages.success(request, _("Your password is set. Sign in with it."))
        return redirect("account_login")
    return render(request, "accounts/reset.html", {"form": form})
