// The editor's view. A pair is a span of each sentence, and `kept`, which is null until decided.

import { start, touch } from "../annotation/work.js";
import { drawMarks } from "./marks.js";
import { length, selected, slice } from "./selection.js";

const $ = (id) => document.getElementById(id);
const SIDES = ["source", "target"];
const fields = $("picker").elements;
// So that decisions outlast a look back at an earlier sentence.
const begun = new WeakMap();
let sentence, pairs, current, picked;

const overlap = (a, b) => a[0] < b[1] && b[0] < a[1];
const tone = (pair) => (pair.kept === null ? "" : pair.kept ? "met" : "missing");
const firstUndecided = () => pairs.findIndex((pair) => pair.kept === null);
const isPicking = () => SIDES.some((side) => fields[side].value.trim());
const isWhole = () => Boolean(picked.source && picked.target);

function show([content], answers) {
  sentence = content;
  const draft = answers ? null : begun.get(content);
  const given = answers?.[0] ?? draft?.pairs ?? content.pairs;
  pairs = given.map(({ kept = null, source, target }) => ({ kept, source, target }));
  begun.set(content, { pairs });
  current = Math.max(firstUndecided(), 0);
  clear();
  for (const [side, text] of draft?.typed ?? []) pickTyped(Object.assign(fields[side], { value: text }));
}

function draw() {
  for (const side of SIDES) {
    const marks = pairs.map((pair, index) => ({ span: pair[side], className: tone(pair), number: index + 1 }));
    const shown = marks.filter((mark, index) => index !== current && pairs[index].kept !== false);
    if (marks[current]) shown.unshift({ ...marks[current], className: `current ${marks[current].className}` });
    if (picked[side]) shown.unshift({ span: picked[side], className: "warning" });
    drawMarks(document.querySelector(`[data-side=${side}]`), sentence[side], shown);
  }
  const hadFocus = $("pairs").contains(document.activeElement);
  $("pairs").replaceChildren(...pairs.map(drawPair));
  if (hadFocus) $("pairs").focus({ preventScroll: true });
  $("spoken").textContent = $("pairs").children[current]?.querySelector(".pair").textContent ?? "";
  $("next").ariaDisabled = firstUndecided() >= 0;
  $("undecided").hidden = $("unfinished").hidden = true;
  drawButtons();
}

function drawPair(pair, index) {
  const row = $("pair").content.firstElementChild.cloneNode(true);
  Object.assign(row, { className: tone(pair), ariaCurrent: index === current });
  for (const [place, side] of SIDES.entries()) row.querySelectorAll("[lang]")[place].textContent = slice(sentence[side], pair[side]);
  for (const button of row.querySelectorAll("button")) button.ariaPressed = pair.kept === (button.value === "accept");
  row.addEventListener("click", ({ target }) => {
    current = index;
    if (target.value && target.matches("button")) decide(target.value === "accept");
    else draw();
  });
  return row;
}

function drawButtons() {
  $("add").ariaDisabled = !isWhole();
  $("adjust").disabled = !(pairs[current] && (picked.source || picked.target));
}

function decide(kept) {
  if (!pairs[current]) return;
  pairs[current].kept = kept;
  touch();
  moveOn();
  draw();
}

function moveOn() {
  const later = pairs.findIndex((pair, index) => index > current && pair.kept === null);
  current = [later, firstUndecided(), current].find((index) => index >= 0);
}

function acceptRest() {
  for (const pair of pairs) pair.kept ??= true;
  touch();
  draw();
}

function move(step) {
  current = Math.max(0, Math.min(current + step, pairs.length - 1));
  draw();
}

function add() {
  if (!isWhole()) return fields[picked.source ? "target" : "source"].focus();
  for (const pair of pairs) if (SIDES.some((side) => overlap(pair[side], picked[side]))) pair.kept = false;
  const same = pairs.findIndex((pair) => SIDES.every((side) => String(pair[side]) === String(picked[side])));
  current = same < 0 ? pairs.length : same;
  pairs[current] = { kept: true, source: picked.source, target: picked.target };
  moveOn();
  clear();
}

function adjust() {
  if ($("adjust").disabled) return;
  for (const side of SIDES) pairs[current][side] = picked[side] ?? pairs[current][side];
  pairs[current].kept = true;
  moveOn();
  clear();
}

function clear() {
  picked = {};
  $("picker").reset();
  for (const side of SIDES) fields[side].setCustomValidity("");
  getSelection().removeAllRanges();
  draw();
  $("pairs").focus({ preventScroll: true });
}

function pickSelection() {
  const found = selected();
  if (!found) return false;
  picked[found.side] = found.span;
  fields[found.side].value = found.text;
  fields[found.side].setCustomValidity("");
  touch();
  drawButtons();
  return found;
}

// Drawing ends a selection, so it waits for the mouse. On a touch screen, the buttons finish it.
document.addEventListener("selectionchange", pickSelection);
document.addEventListener("pointerup", (event) => {
  const found = event.pointerType === "mouse" && !event.target.closest("button, #pairs") && pickSelection();
  if (!found) return;
  if (isWhole()) return add();
  const isTouched = (pair) => pair && pair.kept !== false && overlap(pair[found.side], found.span);
  if (!isTouched(pairs[current]) && pairs.some(isTouched)) current = pairs.findIndex(isTouched);
  getSelection().removeAllRanges();
  draw();
});

function pickTyped(field) {
  const term = field.value.trim().normalize();
  const at = sentence[field.name].indexOf(term);
  const begin = length(sentence[field.name].slice(0, at));
  picked[field.name] = term && at >= 0 ? [begin, begin + length(term)] : null;
  field.setCustomValidity(at < 0 ? $("picker").dataset.absent : "");
  draw();
}

$("picker").addEventListener("input", ({ target: field }) => {
  pickTyped(field);
  touch();
});
$("picker").addEventListener("submit", (event) => {
  event.preventDefault();
  add();
});
$("adjust").addEventListener("click", adjust);

const KEYS = {
  a: (event) => (event.shiftKey ? acceptRest() : decide(true)),
  r: () => decide(false),
  e: adjust,
  arrowup: () => move(-1),
  arrowdown: () => move(1),
  escape: clear,
};

document.addEventListener("keydown", (event) => {
  const action = KEYS[event.key.toLowerCase()];
  if (!action || $("screen").hidden || event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  if (event.target.matches("input") && action !== clear) return;
  event.preventDefault();
  action(event);
});

start({
  show,
  finish() {
    if (isWhole()) add();
    begun.get(sentence).typed = SIDES.map((side) => [side, fields[side].value]);
  },
  read: () => (firstUndecided() < 0 && !isPicking() ? [pairs] : null),
  prompt() {
    if (isPicking()) {
      $("unfinished").hidden = false;
      return fields[picked.source ? "target" : "source"].focus();
    }
    current = firstUndecided();
    draw();
    $("undecided").hidden = false;
  },
});
