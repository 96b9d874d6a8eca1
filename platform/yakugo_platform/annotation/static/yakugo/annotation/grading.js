// The part of a card that may take a grade. Choosing the same one again takes it back.

import { $, letterOf } from "./segments.js";

let groups = 0;

export class Grading {
  isComplete = true;

  constructor(card, content, answer, changed) {
    const group = card.querySelector(".grades");
    Object.assign(this, { changed, choices: [...group.querySelectorAll("input")], answer: { grade: answer.grade ?? "" } });
    groups++;
    for (const choice of this.choices) {
      Object.assign(choice, { name: `grade-${groups}`, checked: choice.value === this.answer.grade });
      choice.addEventListener("click", () => this.#choose(choice));
    }
    // Its letters work only here, so that they never compete with typing, nor its B with Back.
    group.addEventListener("keydown", (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
      const choice = this.choices.find(({ value }) => value.toLowerCase() === letterOf(event));
      if (!choice && event.key !== "Enter") return;
      event.preventDefault();
      choice?.focus();
      (choice ?? $("next")).click();
    });
  }

  press() {
    return false;
  }

  coach() {
    return [];
  }

  #choose(choice) {
    choice.checked = choice.value !== this.answer.grade;
    this.answer = { grade: choice.checked ? choice.value : "" };
    this.changed();
  }
}
