// A text with what was taken out of it and put into it.

import { units } from "./units.js";

// Beyond it, all from the first change to the last is shown as one.
const MOST_CELLS = 2 ** 22;

const partsOf = (text) => units(text).map((unit) => unit.text);

// Runs of `{kept}` and of `{removed, added}`, by a longest common subsequence.
export function changes(before, after) {
  const [old, now] = [before, after].map(partsOf);
  let head = 0, tail = 0;
  const most = Math.min(old.length, now.length);
  while (head < most && old[head] === now[head]) head++;
  while (head + tail < most && old.at(-1 - tail) === now.at(-1 - tail)) tail++;
  const middles = [old, now].map((parts) => parts.slice(head, parts.length - tail));
  return [{ kept: old.slice(0, head).join("") }, ...between(...middles), { kept: old.slice(old.length - tail).join("") }];
}

function between(old, now) {
  if (old.length * now.length > MOST_CELLS) return [{ removed: old.join(""), added: now.join("") }];
  // Spaces are worth nothing, or they would outvote the words between them.
  const worth = old.map((part) => (part.trim() ? 1 : 0));
  const best = Array.from({ length: old.length + 1 }, () => new Uint16Array(now.length + 1));
  for (let i = old.length - 1; i >= 0; i--) {
    for (let j = now.length - 1; j >= 0; j--) {
      best[i][j] = Math.max(best[i + 1][j], best[i][j + 1], old[i] === now[j] ? best[i + 1][j + 1] + worth[i] : 0);
    }
  }
  const runs = [];
  for (let i = 0, j = 0; i < old.length || j < now.length; ) {
    if (old[i] === now[j]) {
      if (!runs.at(-1)?.kept) runs.push({ kept: "" });
      runs.at(-1).kept += old[i++];
      j++;
      continue;
    }
    const change = openChange(runs);
    if (j === now.length || (i < old.length && best[i + 1][j] >= best[i][j + 1])) change.removed += old[i++];
    else change.added += now[j++];
  }
  return runs.flatMap(withoutLastSpace);
}

// Changes with only a space between them read better as one.
function openChange(runs) {
  if (runs.length > 1 && runs.at(-1).kept === " ") {
    runs.pop();
    for (const side of ["removed", "added"]) runs.at(-1)[side] += " ";
  }
  if (!runs.length || runs.at(-1).kept) runs.push({ removed: "", added: "" });
  return runs.at(-1);
}

function withoutLastSpace(run) {
  const { removed, added } = run;
  return removed?.endsWith(" ") && added.endsWith(" ") ? [{ removed: removed.slice(0, -1), added: added.slice(0, -1) }, { kept: " " }] : run;
}

export function drawChanges(element, before, after) {
  const marked = (tag, textContent) => (textContent ? Object.assign(document.createElement(tag), { textContent }) : []);
  const pieces = changes(before, after).flatMap(({ kept, removed, added }) => kept ?? [marked("del", removed), marked("ins", added)].flat());
  element.replaceChildren(...pieces);
}
