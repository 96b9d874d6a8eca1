"""A page's forms as a browser would send them."""

from lxml import html


def forms_of(response):
    """Those that post, outside the page's frame."""
    return html.fromstring(response.text).xpath("//main//form[@method='post' or @hx-post]")


def fields_of(form):
    fields = {}
    for name, value in form.form_values():
        fields.setdefault(name, []).append(value.removeprefix("\n").replace("\n", "\r\n"))
    return {name: values[0] if len(values) == 1 else values for name, values in fields.items()}


def form_fields(response, having="seen"):
    """The fields of the first form that has one whose name ends so."""
    each = map(fields_of, forms_of(response))
    return next(fields for fields in each if any(name.endswith(having) for name in fields))
