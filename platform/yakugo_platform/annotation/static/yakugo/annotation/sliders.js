// The view for protocols that show a source, and a text with a slider for each item.
// A page that shows more listens for `shown` on #screen.

import { Slider } from "./slider.js";
import { start, touch } from "./work.js";

const $ = (id) => document.getElementById(id);
// So that a half-given answer outlasts a look back at an earlier screen.
const begun = new WeakMap();
let sliders = [];
let isCoached = false;

const unset = () => sliders.find((slider) => slider.value === null);
const refresh = () => ($("next").ariaDisabled = Boolean(unset()));

const fieldsOf = (slider) => [...slider.element.closest(".card").querySelectorAll("[name]")];

function answerOf(slider) {
  const fields = fieldsOf(slider).map(({ name, value }) => [name, value]);
  return fields.length ? { score: slider.value, ...Object.fromEntries(fields) } : slider.value;
}

function show(contents, answers) {
  const { source, terms = [], languages } = contents[0];
  const given = answers ?? begun.get(contents) ?? [];
  function changed() {
    begun.set(contents, sliders.map(answerOf));
    refresh();
    touch();
  }
  $("source").textContent = source;
  $("terms").hidden = !terms.length;
  $("terms").querySelector("ul").replaceChildren(
    ...terms.map((term) => Object.assign(document.createElement("li"), { textContent: term, dir: "auto" })),
  );
  const cards = contents.map(() => $("item").content.firstElementChild.cloneNode(true));
  $("items").replaceChildren(...cards);
  sliders = cards.map((card, side) => {
    Object.assign(card.querySelector(".text"), { textContent: contents[side].text, id: `text-${side}` });
    const element = card.querySelector(".slider");
    element.setAttribute("aria-describedby", `source text-${side}`);
    const answer = given[side] ?? null;
    const slider = new Slider(element, answer instanceof Object ? answer.score : answer, changed);
    for (const field of fieldsOf(slider)) field.value = answer?.[field.name] ?? field.value;
    card.addEventListener("input", changed);
    if (languages) [$("source").lang, card.querySelector(".text").lang] = languages;
    return slider;
  });
  isCoached = false;
  $("screen").dispatchEvent(new CustomEvent("shown", { detail: contents }));
  refresh();
  sliders[0].element.focus({ preventScroll: true });
  if ($("screen").getBoundingClientRect().top < document.querySelector(".standing").offsetHeight) $("screen").scrollIntoView();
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
  if ($("screen").hidden || event.ctrlKey || event.metaKey || event.altKey || event.target.matches("[name]")) return;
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
  read: () => (unset() ? null : sliders.map(answerOf)),
  prompt: () => unset().element.focus({ focusVisible: true }),
});
