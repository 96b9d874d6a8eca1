// The part of a card in which errors are marked. A mark is a span as the site stores it.
//
// A new mark is minor, and is open until its severity is chosen. Picking another word meanwhile
// moves its nearer end there.

import { categories, editor, labelOf } from "./editor.js";
import { faultsIn } from "./lesson.js";
import { Markable } from "./markable.js";
import { copyOf, letterOf, make } from "./segments.js";
import { digitOf } from "./slider.js";

const isMqm = categories.length > 0;
const OMISSION = categories.find((name) => /omission/i.test(name));
const TERMINOLOGY = categories.find((name) => /^terminology/i.test(name));
const SEVERITY_KEYS = { n: "minor", m: "major" };

const holds = (mark, range) => mark.start !== null && mark.start <= range.start && range.end <= mark.end;
const size = (mark) => mark.end - mark.start;

export class Marking {
  constructor(card, content, answer, changed) {
    Object.assign(this, { card, content, changed, open: null, isShowingLesson: false });
    this.marks = structuredClone(answer.spans ?? []);
    // Without a slider, only this tells a faultless translation from one that was not read.
    this.isRead = !isMqm || answer.spans?.length === 0;
    this.translation = new Markable(card.querySelector(".text"), this);
    this.source = isMqm ? new Markable(card.parentNode.querySelector(".original"), this) : null;
    this.termMarks = [];
    this.terms = (content.terms ?? []).map((term, index) => {
      const button = make("button", { textContent: term, dir: "auto", className: "quiet small" });
      button.addEventListener("click", () => this.#markTerm(index));
      return card.querySelector(".term-buttons").appendChild(button);
    });
    card.querySelector(".term-buttons").hidden = !this.terms.length;
    card.querySelector(".omit").addEventListener("click", () => this.#omit());
    card.querySelector(".faultless")?.addEventListener("click", () => this.#setRead(!this.isRead));
    this.#draw();
  }

  get answer() {
    return { spans: this.marks.length || this.isRead ? this.marks : null };
  }

  get isComplete() {
    return this.answer.spans !== null && !this.marks.some((mark) => this.#lacksCategory(mark));
  }

  focus() {
    const unfinished = this.marks.find((mark) => this.#lacksCategory(mark));
    if (!unfinished) return this.translation.element.focus();
    this.#open(unfinished);
    this.choose({ severity: unfinished.severity });
  }

  coach() {
    const faults = faultsIn(this.marks, this.content, categories);
    this.isShowingLesson = faults.length > 0;
    this.#draw();
    return faults;
  }

  tapped(text, word) {
    const { open } = this;
    const isOpenHere = open && open.start !== null && this.#textOf(open) === text;
    const under = word && this.#markAt(text, word);
    if (!word || (isOpenHere && holds(word, open))) return this.close();
    if (!isOpenHere || (under && !holds(open, word))) return under ? this.#open(under) : this.dragged(text, word);
    const isNearStart = word.start - open.start < open.end - word.end;
    this.#change(isNearStart ? { start: word.start } : { end: word.end });
  }

  dragged(text, range) {
    const same = !isMqm && this.marks.find((mark) => mark.start === range.start && mark.end === range.end);
    if (same) this.#open(same);
    else this.#add(text === this.source ? { ...range, in_source: true } : range, text === this.source && OMISSION);
  }

  // The mark closes once it has all that it needs.
  choose(choice) {
    this.hasSeverity ||= "severity" in choice;
    this.#change(choice);
    if (this.#lacksCategory(this.open)) editor.askCategory();
    else if (this.hasSeverity) this.close();
  }

  close() {
    if (!this.open) return;
    const text = this.#textOf(this.open);
    if (editor.hasFocus()) text.element.focus({ preventScroll: true });
    text.collapse();
    editor.hide();
    this.open = null;
    this.#draw();
  }

  remove(mark) {
    this.marks = this.marks.filter((each) => each !== mark);
    this.close();
    this.#draw();
    this.changed();
  }

  press(event) {
    const { key, target } = event;
    if (editor.press(event)) return true;
    const text = [this.translation, this.source].find((each) => each?.element === target);
    const letter = letterOf(event);
    if (text?.move(event)) {
      if (event.shiftKey && this.open && this.open.start !== null && this.#textOf(this.open) === text) this.#change(text.selection);
      else if (!event.shiftKey) this.close();
    } else if (letter in SEVERITY_KEYS) {
      if (this.open || this.#openAtCaret(text)) this.choose({ severity: SEVERITY_KEYS[letter] });
    } else if (key === " " && text) {
      if (!this.open) this.#openAtCaret(text);
    } else if (letter === "c" && isMqm) {
      if (this.open || this.#openAtCaret(text)) editor.askCategory();
    } else if (letter === "o") {
      this.#omit();
    } else if (letter === "t" && this.terms.length) {
      this.#nextTerm(target);
    } else if (["Delete", "Backspace"].includes(key) && (text || this.open)) {
      const mark = this.open ?? (text.selection && this.#markAt(text, text.selection));
      if (mark) this.remove(mark);
    } else if (key === "Escape" && this.open) {
      this.close();
    } else {
      // Other keys go on to the slider or the page.
      if (key === "Enter" && text && !this.marks.length && !this.isRead && !event.repeat) this.#setRead(true);
      if (digitOf(event) || (key === "Enter" && text)) this.close();
      return false;
    }
    return true;
  }

  #lacksCategory(mark) {
    return isMqm && !mark.category;
  }

  #textOf(mark) {
    return mark.in_source ? this.source : this.translation;
  }

  #markAt(text, range) {
    const found = this.marks.filter((mark) => this.#textOf(mark) === text && holds(mark, range));
    return found.sort((a, b) => size(a) - size(b))[0];
  }

  #openAtCaret(text) {
    if (!text?.selection) return false;
    const under = text.anchor === text.caret && this.#markAt(text, text.selection);
    if (under) this.#open(under);
    else this.dragged(text, text.selection);
    return true;
  }

  #omit(category = OMISSION) {
    this.#add({ start: null, end: null }, category);
  }

  #nextTerm(target) {
    this.close();
    this.terms[(this.terms.indexOf(target) + 1) % this.terms.length].focus();
  }

  // Where the translation has the term, or else as missing.
  #markTerm(index) {
    if (this.marks.includes(this.termMarks[index])) return this.#open(this.termMarks[index]);
    const [[start, end] = []] = this.content.places[index];
    const range = this.translation.snapped({ start, end });
    const same = range && this.marks.find((mark) => !mark.in_source && holds(mark, range) && holds(range, mark));
    if (same) this.#open(same);
    else this.#add(range ?? { start: null, end: null }, TERMINOLOGY);
    this.termMarks[index] = this.open;
  }

  #add(place, category) {
    const mark = { ...place, severity: "minor", ...(category ? { category } : {}) };
    this.marks.push(mark);
    if (isMqm) this.isRead = false;
    this.#open(mark, false);
    this.changed();
  }

  #open(mark, hasSeverity = true) {
    this.close();
    Object.assign(this, { open: mark, hasSeverity });
    const text = this.#textOf(mark);
    if (mark.start !== null) text.select(mark);
    text.element.focus({ preventScroll: true });
    this.#draw();
    editor.reveal();
    text.reveal();
  }

  #change(fields) {
    Object.assign(this.open, fields);
    if ("start" in fields !== "end" in fields) this.#textOf(this.open).select(this.open);
    this.#draw();
    this.changed();
  }

  #setRead(isRead) {
    this.isRead = isRead;
    this.#draw();
    this.changed();
  }

  #draw() {
    const { card, marks, open, content } = this;
    const placed = marks.filter((mark) => mark.start !== null).map((mark) => ({ ...mark, look: `${mark.severity}${mark === open ? " open" : ""}` }));
    if (this.isShowingLesson && content.error) placed.push({ ...content.error, look: "lesson" });
    for (const text of [this.translation, this.source]) text?.draw(placed.filter((mark) => this.#textOf(mark) === text));
    card.querySelector(".marked").replaceChildren(...marks.map((mark) => this.#chip(mark)));
    Object.assign(card.querySelector(".faultless") ?? {}, { hidden: marks.length > 0, ariaPressed: this.isRead });
    if (open) editor.show(this, this.#textOf(open).element.nextElementSibling, open);
  }

  #chip(mark) {
    const chip = copyOf("chip");
    const [words, about] = chip.children;
    Object.assign(chip, { ariaExpanded: mark === this.open }).dataset.look = mark.severity;
    chip.classList.toggle("unfinished", this.#lacksCategory(mark));
    words.textContent = mark.start === null ? chip.dataset.omission : this.#textOf(mark).slice(mark);
    about.textContent = [chip.dataset[mark.severity], isMqm && (labelOf(mark.category) ?? chip.dataset.unfinished)].filter(Boolean).join(" · ");
    chip.addEventListener("click", () => this.#open(mark));
    return chip;
  }
}
