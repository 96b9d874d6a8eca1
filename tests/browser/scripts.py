"""A blank page that can import the site's scripts, with no server."""

from pathlib import Path
from urllib.parse import urlsplit

import yakugo_platform


def with_scripts(page):
    def serve(route):
        path = urlsplit(route.request.url).path
        if path.endswith(".js"):
            route.fulfill(path=next(Path(yakugo_platform.__file__).parent.glob(f"*/static{path}")))
        else:
            route.fulfill(body="", content_type="text/html")

    page.route("**/*", serve)
    page.goto("http://localhost/")
    return page
