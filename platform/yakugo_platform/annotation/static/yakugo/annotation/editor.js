// The one panel in which the open mark gets its severity and, in MQM, its category.

import { $, letterOf, make } from "./segments.js";

const element = $("editor");
const choices = [...element.querySelectorAll("[data-category]")];
// M and N stay those of the severities.
const LETTERS = [..."abcdefghijklopqrstuvwxyz"];
for (const [index, choice] of choices.slice(0, LETTERS.length).entries()) {
  choice.prepend(make("kbd", { textContent: LETTERS[index].toUpperCase(), ariaHidden: true }));
}

export const categories = choices.map((choice) => choice.dataset.category);
export const labelOf = (category) => choices[categories.indexOf(category)]?.lastChild.textContent;

export const editor = {
  // The marking whose mark is open.
  owner: null,

  show(owner, place, mark) {
    if (this.owner !== owner) this.owner?.close();
    this.owner = owner;
    if (element.parentNode !== place) place.append(element);
    element.hidden = false;
    element.classList.toggle("omission", mark.start === null);
    for (const button of element.querySelectorAll("[data-severity]")) button.ariaPressed = button.dataset.severity === mark.severity;
    for (const choice of choices) choice.ariaPressed = choice.dataset.category === mark.category;
  },

  hide() {
    this.owner = null;
    element.hidden = true;
  },

  reveal: () => element.scrollIntoView({ block: "nearest" }),
  hasFocus: () => element.contains(document.activeElement),
  askCategory: () => (choices.find((choice) => choice.ariaPressed === "true") ?? choices[0]).focus(),

  // While the categories have the focus, a letter chooses one, and the arrows move among them.
  press(event) {
    const at = choices.indexOf(event.target);
    const step = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 }[event.key];
    if (at < 0 || !(step || LETTERS.includes(letterOf(event)))) return false;
    if (step) choices.at((at + step) % choices.length).focus();
    else choices[LETTERS.indexOf(letterOf(event))]?.click();
    return true;
  },
};

element.addEventListener("click", ({ target }) => {
  const { severity, category, remove } = target.closest("button")?.dataset ?? {};
  if (severity) editor.owner.choose({ severity });
  else if (category) editor.owner.choose({ category });
  else if (remove !== undefined) editor.owner.remove(editor.owner.open);
});
for (const type of ["pointerdown", "focusin"]) {
  document.addEventListener(type, ({ target }) => target.closest("#editor, .markable, .marks") || editor.owner?.close());
}
$("screen").addEventListener("shown", () => editor.hide());
