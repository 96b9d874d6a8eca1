"""From a parallel file to a scored submission. The sentences are model-written."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import sign_in
from tests.browser.scripts import with_scripts

# 𠮷 is two units in JavaScript, and one in Python.
PARALLEL = [
    (
        "𠮷田は鴨川を渡って金閣寺を訪ねた。",
        "Yoshida crossed the Kamo River and visited Kinkaku-ji Temple.",
    ),
    ("枯山水は京都に多い。", "Dry landscape gardens are common in Kyoto."),
]
OUTPUT = "Yoshida went over the Kamo River to Kinkaku-ji Temple.\nKyoto has many rock gardens.\n"
SETUP = """
from yakugo_platform.accounts.models import User
from yakugo_platform.tasks.models import Task
from yakugo_platform.teams.forming import add_member, create_team
task = Task.objects.create(slug="kyoto", title="Kyoto")
task.phases.create()
task.tracks.create(slug="ja-en", source_language="ja", target_language="en")
task.organisers.add(User.objects.create_user("organiser", password="secret"))
participant = User.objects.create_user("participant", password="secret")
add_member(create_team(task, "Arashi", participant, status="approved"), participant)
"""
ENDS_OF_TEXT = """(element, text) => {
  const start = element.textContent.indexOf(text);
  const box = (at) => {
    const nodes = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
    while (at >= nodes.nextNode().length) at -= nodes.currentNode.length;
    const range = new Range();
    range.setStart(nodes.currentNode, at);
    range.setEnd(nodes.currentNode, at + 1);
    return range.getBoundingClientRect();
  };
  const [first, last] = [box(start), box(start + text.length - 1)];
  const middle = ({ top, height }) => top + height / 2;
  return [[first.left + 1, middle(first)], [last.right - 1, middle(last)]];
}"""


def select(page, side, text):
    """Drag the mouse over the text."""
    start, end = page.locator(f"[data-side={side}]").evaluate(ENDS_OF_TEXT, text)
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=2)
    page.mouse.up()


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def invite(page, *names):
    page.get_by_label("Names, one a line").fill("\n".join(names))
    press(page, "Make links")
    links = [page.get_by_label(f"Link for {name}").input_value() for name in names]
    page.get_by_role("link", name="Back to the draft").click()
    return links


def begin(page, link):
    page.goto(link)
    press(page, "Continue")
    press(page, "Start")
    expect(page.locator("#screen")).to_be_visible()


def finish(page):
    expect(page.get_by_text("This batch is complete")).to_be_visible()
    expect(page.get_by_text("All saved")).to_be_visible()


def reject_proposals(page):
    for _ in range(page.locator("#pairs li").count()):
        page.keyboard.press("r")


def edit(page):
    page.keyboard.press("Enter")
    expect(page.get_by_text("Accept or reject each pair first.")).to_be_visible()
    reject_proposals(page)
    select(page, "source", "鴨川")
    select(page, "target", "amo Riv")
    select(page, "source", "金閣寺")
    select(page, "target", "Kinkaku-ji")
    select(page, "target", "Kinkaku-ji Temple")
    page.keyboard.press("e")
    expect(page.locator("#pairs .met .pair")).to_have_text(
        ["鴨川 → Kamo River", "金閣寺 → Kinkaku-ji Temple"]
    )
    page.keyboard.press("Enter")
    reject_proposals(page)
    page.locator("#pairs .pair", has_text="京都 → Kyoto").click()
    page.keyboard.press("a")

    press(page, "Read the instructions again")
    press(page, "Carry on")
    expect(page.locator("#place")).to_have_text("2 / 2")
    expect(page.get_by_text("Press Next to save")).to_be_visible()

    page.get_by_label("Term in the source").fill("枯山水")
    press(page, "Next")
    expect(page.get_by_text("Finish the pair that you began")).to_be_visible()
    press(page, "Back")
    press(page, "Next")
    page.get_by_label("Term in the reference").fill("Dry landscape gardens")
    press(page, "Next")


def test_a_parallel_file_is_edited_checked_published_and_scored(site, new_page, tmp_path):
    parallel, output = tmp_path / "test.txt", tmp_path / "output.txt"
    lines = (f"K-{n} ||| 1 ||| {ja} ||| {en}\n" for n, (ja, en) in enumerate(PARALLEL))
    parallel.write_text("".join(lines), encoding="utf-8")
    output.write_text(OUTPUT, encoding="utf-8")
    site.python(SETUP)

    with site.serving():
        page, guest = new_page(), new_page(viewport={"width": 1280, "height": 1000})
        page.on("dialog", lambda dialog: dialog.accept())
        sign_in(page, site, "organiser", "secret")
        page.goto(f"{site.url}/tasks/kyoto/organise/tracks/ja-en/data/main/")
        page.get_by_label("References").set_input_files(parallel)
        press(page, "Preview")
        press(page, "Store this data")
        expect(page.get_by_text("The data is stored.")).to_be_visible()
        page.get_by_role("link", name="Term lists").click()
        page.get_by_role("link", name="Make term lists").click()
        press(page, "Propose terms")

        press(page, "Send to editors")
        begin(guest, *invite(page, "Editor"))
        edit(guest)
        finish(guest)

        page.reload()
        press(page, "Send to checkers")
        for link, kyoto in zip(invite(page, "First", "Second"), (20, 60), strict=True):
            begin(guest, link)
            expect(guest.locator("#context mark")).to_have_text(["鴨川", "Kamo River"])
            guest.keyboard.type(f"90\n80\n70\n{kyoto}\n")
            finish(guest)

        page.reload()
        expect(page.locator("#agreement")).to_contain_text("75%")
        press(page, "Publish the term lists")
        expect(page.get_by_text("The term lists are published.")).to_be_visible()

        page.goto(f"{site.url}/tasks/kyoto/term-lists/ja-en/sentences/1/")
        for side, term in [("source", "𠮷田"), ("target", "Yoshida")]:
            select(page, side, term)
            expect(page.locator(f"[name={side}]")).to_have_value(term)
        press(page, "Add the term")
        expect(page.get_by_text("The term is added.")).to_be_visible()

        sign_in(guest, site, "participant", "secret")
        track = f"{site.url}/tasks/kyoto/tracks/ja-en"
        pairs = guest.request.get(f"{track}/data/term-pairs.jsonl").text().splitlines()
        assert [{pair["ja"]: pair["en"] for pair in json.loads(line)} for line in pairs] == [
            {"𠮷田": "Yoshida", "鴨川": "Kamo River", "金閣寺": "Kinkaku-ji Temple"},
            {"枯山水": "Dry landscape gardens"},
        ]
        guest.goto(f"{track}/upload/")
        guest.get_by_label("Output file").set_input_files(output)
        guest.get_by_label("System name").fill("First try")
        press(guest, "Upload and score")
        expect(guest.locator("[data-metric=exact_match]")).to_contain_text("50.0")


SELECT = """async ([text, start, end]) => {
  const { selected } = await import("/yakugo/termlists/selection.js");
  const element = document.body.appendChild(document.createElement("p"));
  Object.assign(element, { textContent: text }).dataset.side = "source";
  getSelection().setBaseAndExtent(element.firstChild, start, element.firstChild, end);
  return selected().text;
}"""


@pytest.mark.parametrize(
    ("text", "start", "end", "marked"),
    [
        ("ฉันดื่มน้ำเย็น", 7, 8, "น้ำ"),
        ("ฉันดื่มน้ำเย็น", 11, 14, "เย็น"),
        ("ខ្ញុំស្រឡាញ់", 2, 3, "ខ្ញុំ"),
        ("यह क्षत्रिय है", 5, 7, "क्षत्रिय"),
        ("هذا كِتَاب جديد", 5, 7, "كِتَاب"),
        ("家👨‍👩‍👧族", 4, 6, "👨‍👩‍👧"),
        ("데이터를 저장", 0, 3, "데이터"),
    ],
)
def test_a_selection_cuts_no_cluster_and_no_spaced_word(new_page, text, start, end, marked):
    assert with_scripts(new_page()).evaluate(SELECT, [text, start, end]) == marked
