// The part of a card that takes a score, and any named fields beside it.

import { digitOf, Slider } from "./slider.js";

export class Scoring {
  constructor(card, content, answer, changed) {
    this.content = content;
    this.slider = new Slider(card.querySelector(".slider"), answer.score ?? null, changed);
    this.fields = [...card.querySelectorAll("[name]")];
    for (const field of this.fields) field.value = answer[field.name] ?? field.value;
    card.addEventListener("input", changed);
  }

  get answer() {
    return { score: this.slider.value, ...Object.fromEntries(this.fields.map(({ name, value }) => [name, value])) };
  }

  get isComplete() {
    return this.slider.value !== null;
  }

  focus() {
    this.slider.element.focus({ focusVisible: true });
  }

  press(event) {
    const isOwn = (event.target === this.slider.element || digitOf(event)) && this.slider.press(event);
    if (isOwn) this.focus();
    return isOwn;
  }

  coach() {
    const [low, high] = this.content.expected;
    return low <= this.slider.value && this.slider.value <= high ? [] : ["score"];
  }
}
