// A box for editing one sentence, with its required terms. It needs nothing of the page around it.
//
// `onChange` and `onEnter` are never called while an input method is composing.

import { Ticks } from "./ticks.js";

const NOT_STROKES = ["Shift", "Control", "Alt", "AltGraph", "Meta", "CapsLock", "Tab", "Escape"];

// Safari ends a composition before the key that ended it comes, and only its code tells.
export const isComposing = (event) => event.isComposing || event.keyCode === 229;

// As the site stores it.
export const oneLine = (text) => text.replace(/\r\n?|\n/g, " ").replaceAll("\0", "").toWellFormed().normalize().trim();

export class EditBox {
  keystrokes = 0;

  constructor(field, { list, rule, onChange, onEnter }) {
    Object.assign(this, { field, onChange, onEnter, ticks: new Ticks(list, rule) });
    field.classList.add("edit-box");
    field.addEventListener("keydown", (event) => this.#press(event));
    field.addEventListener("beforeinput", (event) => this.#type(event));
    field.addEventListener("input", (event) => (event.isComposing ? this.#fit() : this.#changed()));
    field.addEventListener("compositionend", () => this.#changed());
    new ResizeObserver(() => requestAnimationFrame(() => this.#fit())).observe(field);
  }

  get value() {
    return oneLine(this.field.value);
  }

  set value(text) {
    this.field.value = text;
    this.#refresh();
  }

  setTerms(terms) {
    this.ticks.setTerms(terms);
    this.#refresh();
  }

  // As an edit, so that the browser's Undo takes it back. Only `execCommand` does that.
  replace(text) {
    this.field.focus();
    this.field.select();
    document.execCommand(text ? "insertText" : "delete", false, text);
  }

  #press(event) {
    if (event.key === "Enter" && !isComposing(event)) {
      event.preventDefault();
      if (!event.repeat) this.onEnter?.(event);
    } else if (!NOT_STROKES.includes(event.key)) {
      this.keystrokes++;
      this.isCounted = true;
    }
  }

  #type(event) {
    // A keyboard on a screen may send no keys, only what they do.
    if (!this.isCounted && event.inputType !== "insertLineBreak") this.keystrokes++;
    this.isCounted = false;
    if (event.inputType === "insertLineBreak") event.preventDefault();
  }

  #changed() {
    this.#refresh();
    this.onChange?.();
  }

  #refresh() {
    this.#fit();
    this.ticks.check(this.value);
  }

  #fit() {
    const { field } = this;
    if (CSS.supports("field-sizing", "content")) return;
    field.style.height = "auto";
    field.style.height = `${field.scrollHeight + field.offsetHeight - field.clientHeight}px`;
  }
}
