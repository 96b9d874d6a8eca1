// The part of a card in which its translation is post-edited. Its `edited` is null until the text
// has been changed, or is said to need no change.

import { EditBox, isComposing, oneLine } from "../editing/box.js";
import { changes, drawChanges } from "./changes.js";
import { $ } from "./segments.js";
import { length } from "./units.js";

const rule = JSON.parse($("rule").textContent);
const size = (before, after) => length(changes(before, after).map(({ removed = "", added = "" }) => removed + added).join(""));

export class Mending {
  constructor(card, content, answer, changed) {
    const [field, keep, reset] = ["textarea", ".keep", ".reset"].map((selector) => card.querySelector(selector));
    Object.assign(this, { card, content, changed, field, keep, reset, original: oneLine(content.text) });
    Object.assign(this, { isKept: answer.edited === content.text, keystrokes: answer.keystrokes ?? 0 });
    const list = card.parentNode.querySelector(".ticks");
    this.box = new EditBox(field, { list, rule, onChange: () => this.#edit(), onEnter: () => $("next").click() });
    this.box.keystrokes = this.keystrokes;
    this.box.value = answer.edited ?? content.text;
    this.box.setTerms(content.renderings ?? []);
    field.maxLength = content.longest;
    field.setAttribute("aria-describedby", card.parentNode.querySelector(".original").id);
    if (content.languages) field.lang = list.lang = content.languages[1];
    if (this.#isUnchanged) field.setSelectionRange(0, 0);
    // A phone's keyboard would cover what has yet to be read.
    if (matchMedia("(hover: none)").matches) field.removeAttribute("tabindex");

    field.addEventListener("keydown", (event) => event.key === "Escape" && !isComposing(event) && card.querySelector(".text").focus());
    reset.addEventListener("click", () => this.box.replace(this.original));
    keep.addEventListener("click", ({ detail }) => {
      // The first click of two was on Reset, or on the last item's button.
      if (detail > 1) return;
      this.isKept = true;
      this.#draw();
      changed();
      $("next").click();
    });
    this.#draw();
  }

  get answer() {
    const kept = this.isKept ? this.content.text : null;
    return { edited: this.#isUnchanged ? kept : this.box.value, keystrokes: this.keystrokes };
  }

  get isComplete() {
    return this.answer.edited !== null && !this.#isBlank;
  }

  focus() {
    this.card.querySelector(this.#isBlank ? ".blank" : ".undecided").hidden = false;
    (this.#isBlank ? this.field : this.keep).focus({ focusVisible: true });
  }

  press() {
    return false;
  }

  coach() {
    const { original, content, box } = this;
    const needed = size(original, content.mended);
    const faults = {
      missed: needed && this.#isUnchanged,
      needless: !needed && !this.#isUnchanged,
      term: !this.#isUnchanged && box.ticks.list.querySelector(":scope > :not(.met)"),
      wide: needed && size(original, box.value) > 2 * needed + length(original) / 4,
    };
    const model = this.card.querySelector(".model");
    model.hidden = !needed;
    drawChanges(Object.assign(model.lastElementChild, { lang: this.field.lang }), original, content.mended);
    return Object.keys(faults).filter((fault) => faults[fault]);
  }

  get #isUnchanged() {
    return this.box.value === this.original;
  }

  get #isBlank() {
    return !this.box.value && Boolean(this.content.source);
  }

  // Keys count once they lead to a change, so that a mere look at an answer leaves it as it is.
  #edit() {
    Object.assign(this, { isKept: false, keystrokes: this.box.keystrokes });
    this.#draw();
    this.changed();
  }

  #draw() {
    const text = this.card.querySelector(".text");
    if (this.#isUnchanged) text.replaceChildren();
    else drawChanges(text, this.original, this.box.value);
    this.keep.hidden = !this.#isUnchanged || this.#isBlank;
    this.keep.ariaPressed = this.isKept;
    this.reset.hidden = this.#isUnchanged;
    for (const hint of this.card.querySelectorAll(".hint")) hint.hidden = true;
  }
}
