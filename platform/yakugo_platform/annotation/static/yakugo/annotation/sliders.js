// The view for protocols that show a source, and a text with a slider for each item.
// A page that shows more listens for `shown` on #screen.

import { Slider } from "./slider.js";
import { start } from "./work.js";

const $ = (id) => document.getElementById(id);
let sliders = [];
let isCoached = false;

const unset = () => sliders.find((slider) => slider.value === null);
const refresh = () => ($("next").ariaDisabled = Boolean(unset()));

function show(contents, answers) {
  const { source, terms = [] } = contents[0];
  $("source").textContent = source;
  $("terms").hidden = !terms.length;
  $("terms").querySelector("ul").replaceChildren(
    ...terms.map((term) => Object.assign(document.createElement("li"), { textContent: term })),
  );
  const cards = contents.map(() => $("item").content.firstElementChild.cloneNode(true));
  $("items").replaceChildren(...cards);
  sliders = cards.map((card, side) => {
    Object.assign(card.querySelector(".text"), { textContent: contents[side].text, id: `text-${side}` });
    const element = card.querySelector(".slider");
    element.setAttribute("aria-describedby", `source text-${side}`);
    return new Slider(element, answers?.[side] ?? null, refresh);
  });
  isCoached = false;
  $("screen").dispatchEvent(new CustomEvent("shown", { detail: contents }));
  refresh();
  sliders[0].element.focus({ preventScroll: true });
  if ($("screen").getBoundingClientRect().top < 0) $("screen").scrollIntoView();
}

function coach(contents) {
  if (isCoached) return false;
  for (const [side, { expected: [low, high], advice }] of contents.entries()) {
    const note = $("items").children[side].querySelector(".notice");
    const { value } = sliders[side];
    note.classList.add(low <= value && value <= high ? "success" : "warning");
    note.textContent = `${advice} ${note.dataset.expected.replace("{low}", low).replace("{high}", high)}`;
    note.hidden = false;
  }
  return (isCoached = true);
}

document.addEventListener("keydown", (event) => {
  if ($("screen").hidden || event.ctrlKey || event.metaKey || event.altKey) return;
  const focused = sliders.find((slider) => slider.element === event.target);
  // A digit needs no focus, so that a stray click does not stop the keyboard.
  const slider = focused ?? (/^\d$/.test(event.key) ? (unset() ?? sliders[0]) : null);
  if (slider?.press(event)) {
    event.preventDefault();
    slider.element.focus();
  }
});

start({
  show,
  coach,
  read: () => (unset() ? null : sliders.map((slider) => slider.value)),
  prompt: () => unset().element.focus({ focusVisible: true }),
});
