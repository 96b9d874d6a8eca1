"""Every page, on a phone and on a desk, in both languages, with the longest names.

YAKUGO_PAGES, a regular expression, picks some. YAKUGO_SCREENSHOTS names a folder to save them in.
"""

import json
import os
import re
from pathlib import Path

from tests.live import LiveSite
from tests.platform.access.scene import MODEL

WIDTHS = (390, 1280)
WANTED = re.compile(os.environ.get("YAKUGO_PAGES", ""))
FIND_FAULTS = """() => {
  const faults = [], width = document.documentElement.clientWidth;
  if (document.documentElement.scrollWidth > width) {
    const wide = [...document.querySelectorAll("body *:not(.table *, .plot *)")]
      .findLast((each) => each.getBoundingClientRect().right > width || each.scrollWidth > width);
    faults.push(`scrolls sideways, at ${wide?.outerHTML.slice(0, 80)}`);
  }
  for (const table of document.querySelectorAll("table")) {
    if (!table.checkVisibility() || !table.tBodies[0]?.rows.length) continue;
    const name = table.rows[0].innerText.replace(/\\s+/g, " ").slice(0, 40);
    const cells = [...table.querySelectorAll(".main")];
    const frame = table.closest(".table") ?? table;
    const edge = 1 + Math.min(width, frame.getBoundingClientRect().right);
    if (!cells.length) faults.push(`names no main figure in “${name}”`);
    const isSeen = (cell) => cell.checkVisibility() && cell.getBoundingClientRect().right < edge;
    if (!cells.every(isSeen)) faults.push(`hides the main figure of “${name}”`);
  }
  return faults;
}"""


def test_no_page_scrolls_sideways_or_hides_a_main_figure(tmp_path, new_page):
    site = LiveSite(tmp_path, YAKUGO_MODELS=MODEL)
    people, faults = json.loads(site.script("-m", "tests.browser.long_names")), []
    with site.serving("--web-only"):
        for role, session, addresses in people:
            for language in ("en", "ja"):
                page = new_page(locale=language)
                if session:
                    cookie = {"name": "sessionid", "value": session, "url": site.url}
                    page.context.add_cookies([cookie])
                for address in filter(WANTED.search, addresses):
                    faults += visit(page, site.url + address, f"{role} {language} {address}")
    assert sum(len(addresses) for *_, addresses in people) > 80
    assert not faults, "\n".join(faults)


def visit(page, url, name):
    answer = page.request.get(url)
    assert answer.status < 500, name
    if not answer.headers["content-type"].startswith("text/html"):
        return
    page.goto(url)
    page.evaluate("document.querySelectorAll('details').forEach((each) => each.open = true)")
    for width in WIDTHS:
        page.set_viewport_size({"width": width, "height": 800})
        yield from (f"{name} at {width}: {fault}" for fault in page.evaluate(FIND_FAULTS))
        if folder := os.environ.get("YAKUGO_SCREENSHOTS"):
            file = re.sub(r"\W+", "-", f"{width} {name}")[:150]
            page.screenshot(path=Path(folder, f"{file}.png"), full_page=True)
