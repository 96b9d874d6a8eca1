// The page on which a team tries the baselines.

import { isComposing, oneLine } from "../editing/box.js";
import { Desk } from "./desk.js";

const $ = (id) => document.getElementById(id);
const desk = new Desk();
const baseline = () => $("baseline")?.value;

function translate() {
  if (!$("own-source").reportValidity()) return;
  const source = oneLine($("own-source").value);
  $("unready").hidden = true;
  $("tried").hidden = false;
  desk.box.setTerms([]);
  desk.open({ baseline: baseline(), source, terms: $("own-terms").value }, source);
  desk.focus();
  $("desk").scrollIntoView({ block: "nearest" });
}

// The worker loads the model while the sentence is being typed.
async function prepare() {
  $("summary").textContent = $("baseline")?.selectedOptions[0].title ?? "";
  const { obstacle } = await desk.site.send({ action: "load", baseline: baseline() });
  Object.assign($("unready"), { textContent: obstacle?.reason, hidden: !(obstacle?.isLasting && $("tried").hidden) });
}

$("translate").addEventListener("click", translate);
$("baseline")?.addEventListener("change", prepare);
$("own-source").addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || isComposing(event)) return;
  event.preventDefault();
  translate();
});
$("example")?.addEventListener("click", ({ target: { dataset } }) => {
  $("own-source").value = dataset.source;
  $("own-terms").value = dataset.terms;
  translate();
});
prepare();
