// The view for protocols that show sources and their translations: a sentence, or a passage of a
// document. A page that shows more listens for `shown` on #screen.
//
// A translation's card is made of parts, each a class:
//   new Part(card, content, answer, changed)  `answer` is an object, which may be empty
//   answer, isComplete  its share of the card's answer so far
//   focus()             points at what it still needs
//   press(event)        acts on a key, and says whether it was one of its own
//   coach()             compares a practice answer with the content, and lists the faults

import { start, touch } from "./work.js";

export const $ = (id) => document.getElementById(id);
export const copyOf = (id) => $(id).content.firstElementChild.cloneNode(true);
export const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
// By its place on a keyboard that types no Latin letters.
export const letterOf = ({ key, code }) => (/^[a-z]$/i.test(key) ? key : code.match(/^Key(.)$/)?.[1])?.toLowerCase();

let cards = [];
let coached;

const isComplete = (card) => card.parts.every((part) => part.isComplete);
const unfinished = () => cards.find((card) => !isComplete(card));
const cardAt = (element) => cards.find((card) => card.element.contains(element));

function answerOf(card) {
  const answer = Object.assign({}, ...card.parts.map((part) => part.answer));
  return Object.keys(answer).join() === "score" ? answer.score : answer;
}

function refresh() {
  $("next").ariaDisabled = Boolean(unfinished());
}

function changed() {
  refresh();
  touch();
}

function addSegment({ source, terms = [], languages }, id) {
  const segment = $("items").appendChild(copyOf("segment"));
  const text = Object.assign(segment.querySelector(".original"), { textContent: source, id });
  if (languages) text.lang = languages[0];
  segment.querySelector(".required").hidden = !terms.length;
  segment.querySelector(".terms").append(...terms.map((term) => make("li", { textContent: term, dir: "auto" })));
}

// The rest of a long document, which is read but not rated.
function showNeighbours(side, contents) {
  const columns = contents.map((content) => content[side]).filter(Boolean);
  $(side).hidden = !columns.length;
  const rows = (columns[0] ?? []).map(([source], index) => {
    const row = copyOf("neighbour");
    const [first, second] = row.children;
    first.textContent = source;
    second.replaceWith(...columns.map((column) => Object.assign(second.cloneNode(), { textContent: column[index][1] })));
    return row;
  });
  $(side).lastElementChild.replaceChildren(...rows);
}

function show(kinds, contents, answers) {
  $("items").replaceChildren();
  cards = contents.map((content, index) => {
    const source = `source-${content.row ?? 0}`;
    if (!$(source)) addSegment(content, source);
    const element = $("items").lastElementChild.appendChild(copyOf("item"));
    const text = Object.assign(element.querySelector(".text"), { textContent: content.text, id: `text-${index}` });
    if (content.languages) text.lang = content.languages[1];
    element.querySelector(".slider")?.setAttribute("aria-describedby", `${source} ${text.id}`);
    const given = answers?.[index] ?? {};
    const answer = given instanceof Object ? given : { score: given };
    return { element, content, parts: kinds.map((Part) => new Part(element, content, answer, changed)) };
  });
  for (const side of ["before", "after"]) showNeighbours(side, contents);
  coached = null;
  $("screen").dispatchEvent(new CustomEvent("shown", { detail: contents }));
  refresh();
  if ($("screen").getBoundingClientRect().top < document.querySelector(".standing").offsetHeight) $("screen").scrollIntoView();
  const card = unfinished() ?? cards[0];
  enter(card, card !== cards[0]);
}

function enter(card, isScrolling) {
  card.element.querySelector("[tabindex]").focus({ preventScroll: true });
  if (isScrolling) for (const shown of [card.element.parentNode, card.element]) shown.scrollIntoView({ block: "nearest" });
}

function prompt() {
  const [card, from] = [unfinished(), cardAt(document.activeElement)];
  if (from !== card) enter(card, true);
  if (!from || from === card) card.parts.find((part) => !part.isComplete).focus();
}

// A changed answer is looked at again, and one that stands is let through.
function coach() {
  const answers = JSON.stringify(cards.map(answerOf));
  if (coached === answers) return false;
  for (const { element, content, parts } of cards) {
    const note = element.querySelector(".notice");
    const faults = parts.flatMap((part) => part.coach());
    note.className = `notice ${faults.length ? "warning" : "success"}`;
    const range = note.dataset.expected?.replace("{low}", content.expected[0]).replace("{high}", content.expected[1]);
    const said = faults.length ? faults.map((fault) => note.dataset[fault]) : [note.dataset.right];
    note.textContent = [...said, content.advice, range].filter(Boolean).join(" ").replaceAll("。 ", "。");
    note.hidden = false;
    note.scrollIntoView({ block: "nearest" });
  }
  coached = answers;
  return true;
}

export function present(kinds, options) {
  document.addEventListener("keydown", (event) => {
    if ($("screen").hidden || event.ctrlKey || event.metaKey || event.altKey || event.target.matches("[name]")) return;
    // A key needs no focus, so that a stray click does not stop the keyboard.
    const card = cardAt(event.target) ?? cardAt(event.target.closest(".segment")?.lastElementChild) ?? unfinished() ?? cards[0];
    if (card.parts.some((part) => part.press(event))) event.preventDefault();
  });
  start({
    show: (contents, answers) => show(kinds, contents, answers),
    draft: () => cards.map(answerOf),
    read: () => (unfinished() ? null : cards.map(answerOf)),
    prompt,
    coach,
    ...options,
  });
}
