// A text in which words are picked by pointer or keyboard. A range is `{start, end}`.

import { make } from "./segments.js";
import { units } from "./units.js";

const DRAG_PIXELS = 10;

const overlaps = (one, other) => one.start < other.end && other.start < one.end;
const cover = (one, other) => ({ start: Math.min(one.start, other.start), end: Math.max(one.end, other.end) });

export class Markable {
  // `listener` has `tapped(text, range)` and `dragged(text, range)`.
  constructor(element, listener) {
    const all = units(element.textContent).map((unit) => ({ ...unit, node: make("span", { textContent: unit.text }) }));
    const words = all.filter((unit) => unit.text.trim());
    Object.assign(this, { element, listener, all, words, anchor: 0, caret: 0 });
    element.replaceChildren(...all.map((unit) => unit.node));
    element.classList.add("markable");
    Object.assign(element, { tabIndex: 0, role: "application" }).setAttribute("aria-labelledby", element.id);
    this.#showCaret();
    if (words.length) this.#listen();
  }

  get selection() {
    return this.words.length ? cover(this.words[this.anchor], this.words[this.caret]) : null;
  }

  // The same range, grown to whole words.
  snapped(range) {
    const inside = this.words.filter((word) => overlaps(word, range));
    return inside.length ? cover(inside[0], inside.at(-1)) : null;
  }

  slice(range) {
    return this.all.filter((unit) => overlaps(unit, range)).map((unit) => unit.text).join("");
  }

  select(range) {
    this.anchor = this.words.findIndex((word) => overlaps(word, range));
    this.caret = this.words.findLastIndex((word) => overlaps(word, range));
    this.#showCaret();
  }

  collapse() {
    this.anchor = this.caret;
    this.#showCaret();
  }

  reveal() {
    this.words[this.caret]?.node.scrollIntoView({ block: "nearest" });
  }

  // Each mark is a range with a `look`. A unit gets the looks of all that cover it.
  draw(marks) {
    for (const unit of this.all) unit.node.dataset.look = marks.filter((mark) => overlaps(mark, unit)).map((mark) => mark.look).join(" ");
  }

  // Moves the caret, and says whether the key was one that does.
  move({ key, shiftKey }) {
    const ahead = this.element.matches(":dir(rtl)") ? -1 : 1;
    const wanted = {
      ArrowRight: () => this.caret + ahead,
      ArrowLeft: () => this.caret - ahead,
      ArrowDown: () => this.#onNextLine(1),
      ArrowUp: () => this.#onNextLine(-1),
      Home: () => 0,
      End: () => Infinity,
    }[key];
    if (!wanted || !this.words.length) return false;
    this.element.classList.add("typing");
    this.caret = Math.max(0, Math.min(wanted(), this.words.length - 1));
    if (!shiftKey) this.anchor = this.caret;
    this.#showCaret();
    this.reveal();
    return true;
  }

  #onNextLine(step) {
    const { left, top, width, height } = this.words[this.caret].node.getClientRects()[0];
    return this.#nearest(left + width / 2, top + height / 2 + step * parseFloat(getComputedStyle(this.element).lineHeight)).index;
  }

  // A word on the nearest line, so that a finger need not be exact.
  #nearest(x, y) {
    let best = { distance: Infinity };
    for (const [index, { node }] of this.words.entries()) {
      for (const { left, right, top, bottom } of node.getClientRects()) {
        const aside = Math.max(left - x, x - right, 0);
        const distance = aside + 1000 * Math.round(Math.max(top - y, y - bottom, 0) / 4);
        if (distance < best.distance) best = { index, distance, aside };
      }
    }
    return best;
  }

  #listen() {
    const { element } = this;
    let grip;
    element.addEventListener("pointerdown", ({ button, pointerId, clientX: x, clientY: y }) => {
      if (button) return;
      element.setPointerCapture(pointerId);
      grip = { x, y, ...this.#nearest(x, y) };
    });
    element.addEventListener("pointermove", ({ pointerId, pointerType, clientX: x, clientY: y }) => {
      if (!element.hasPointerCapture(pointerId)) return;
      const [across, down] = [Math.abs(x - grip.x), Math.abs(y - grip.y)];
      // A finger that moves up or down is scrolling.
      grip.isDragging ||= pointerType === "mouse" ? across + down > DRAG_PIXELS : across > Math.max(DRAG_PIXELS, down);
      if (!grip.isDragging) return;
      [this.anchor, this.caret] = [grip.index, this.#nearest(x, y).index];
      this.#showCaret();
    });
    element.addEventListener("pointercancel", () => this.collapse());
    element.addEventListener("pointerup", () => grip?.isDragging && this.listener.dragged(this, this.selection));
    // Not on the pointer's release: a touch that only stops a scroll makes no click.
    element.addEventListener("click", () => {
      if (!grip || grip.isDragging) return;
      const { start, end } = this.words[grip.index];
      this.listener.tapped(this, grip.aside < 2 * DRAG_PIXELS ? { start, end } : null);
    });
  }

  #showCaret() {
    const { selection, anchor, caret, words } = this;
    for (const unit of this.all) {
      unit.node.classList.toggle("picked", anchor !== caret && overlaps(unit, selection));
      unit.node.classList.toggle("caret", unit === words[caret]);
    }
  }
}
