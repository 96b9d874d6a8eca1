"""Filters and tags that every template has."""

import re
from collections.abc import Sequence
from datetime import datetime
from typing import Any

from django import template
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language, gettext
from markdown_it import MarkdownIt

from yakugo.languages import language_name
from yakugo.messages import Message
from yakugo.tables import Column, Row
from yakugo_platform.tasks.zones import show_instant
from yakugo_platform.web.refusing import previous_page

register = template.Library()

# This preset escapes HTML and drops script links.
_markdown = MarkdownIt("js-default")


@register.filter
def message(stored: Message | dict[str, Any] | None) -> str:
    """A `Message`, or its stored form, in the reader's language."""
    if isinstance(stored, dict):
        stored = Message.from_json(stored)
    return stored.render(gettext) if stored else ""


@register.filter
def logged(value: object) -> str:
    """An old or a new value in the log."""
    if isinstance(value, list):
        return ", ".join(map(logged, value)) or "–"
    return "–" if value is None or value == "" else str(value)


@register.filter
def instant(time: datetime, zone: str = "UTC") -> str:
    return show_instant(time, zone)


@register.filter
def markdown(text: str) -> SafeString:
    return mark_safe(_markdown.render(text))


@register.filter
def is_(value: object, other: object) -> str:
    """`true` or `false`, for an ARIA attribute."""
    return str(value == other).lower()


@register.simple_tag
def test_set_url(test_set: Any, name: str, *arguments: object) -> str:
    return test_set.url(name, *arguments)


@register.simple_tag(takes_context=True)
def tab(context: template.Context, label: str, page: str, apps: str = "") -> str:
    """A link to a task's page: current on the pages of `apps`, or else on those named `page*`."""
    here = context["request"].resolver_match
    is_current = here.app_name in apps.split() if apps else here.view_name.startswith(page)
    url = reverse(page, args=[context["viewer"].task.slug])
    return format_html('<a href="{}" aria-current="{}">{}</a>', url, is_(is_current, True), label)


@register.inclusion_tag("web/ways_on.html", takes_context=True)
def ways_on(context: template.Context) -> dict[str, Any]:
    """Links from a dead end. It asks nothing of the database, which may be away."""
    request = context["request"]
    task = re.match(r"/tasks/[-\w]+/", request.path, re.ASCII)
    previous = previous_page(request)
    is_here = previous == request.get_full_path() and request.method == "GET"
    return {
        "previous": not is_here and previous,
        "task": task and task[0] != request.path and task[0],
    }


@register.simple_tag(takes_context=True)
def returning(context: template.Context, page: str) -> str:
    """The address of the page for signing in or up, which then comes back to this one."""
    request = context["request"]
    is_account_page = request.path.startswith("/accounts/")
    target = request.GET.get("next") if is_account_page else request.get_full_path()
    return reverse(page, query={"next": target} if target and target != "/" else None)


@register.filter
def data_names(viewer: Any, test_set: Any) -> list[str]:
    return viewer.data_names(test_set)


@register.filter
def language(code: str) -> str:
    """A language's name, in the reader's language."""
    return language_name(code, get_language())


@register.filter
def cell(row: Row, column: Column) -> str:
    return column.show(row)


@register.filter
def interval(ends: Sequence[float] | None, digits: int = 2) -> str:
    if not ends:
        return ""
    # A dash between the ends would be mistaken for a minus sign.
    return (", " if min(ends) < 0 else "–").join(f"{end:z.{digits}f}" for end in ends)
