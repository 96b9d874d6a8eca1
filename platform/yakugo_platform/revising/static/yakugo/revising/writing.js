// A reference writer's page.

import { start, touch } from "../annotation/work.js";
import { Desk } from "./desk.js";

const $ = (id) => document.getElementById(id);
const desk = new Desk({ onChange: changed, onEnter: () => $("next").click() });
// The text that the writer knows to lack a term.
let excused;

function changed() {
  $("unwritten").hidden = $("unmet").hidden = true;
  // The last sentence's reply may come after the batch is done.
  if (!$("screen").hidden) touch();
}

$("adopt").addEventListener("click", () => desk.adopt($("present").lastElementChild.textContent));

start({
  isTyped: true,

  show([{ line, source, ticks, reference }], answers) {
    const [given] = answers ?? [];
    excused = typeof given === "string" ? given : undefined;
    $("present").hidden = !reference;
    $("present").lastElementChild.textContent = reference;
    $("unwritten").hidden = $("unmet").hidden = true;
    desk.box.setTerms(ticks);
    desk.open({ line }, source, excused ? { text: given } : given);
    desk.focus();
  },

  read() {
    const text = desk.box.value;
    return text && (text === excused || !desk.lacksTerms) ? [text] : null;
  },

  draft: () => [{ text: desk.state.text, draft: desk.state.draft }],

  prompt() {
    excused = desk.box.value;
    $(excused ? "unmet" : "unwritten").hidden = false;
    $("box").focus();
  },
});
