// What is selected in an element with `data-side`. Spans count code points, as the site does.

import { clusters, length, LETTER } from "../annotation/units.js";

// Korean joins its particles to its terms.
const isLetter = (character) => LETTER.test(character) && !/\p{sc=Hangul}/u.test(character);

export { length };
export const slice = (text, span) => [...text].slice(...span).join("");

// The selection's side, span and text: grown to whole words, or to whole characters where words
// have no spaces, and without spaces at its ends.
export function selected() {
  const selection = getSelection();
  if (selection.isCollapsed) return null;
  const element = [...document.querySelectorAll("[data-side]")].find((side) => side.contains(selection.anchorNode));
  if (!element) return null;
  const characters = [...element.textContent];
  const range = selection.getRangeAt(0);
  let start = offset(element, range.startContainer, range.startOffset) ?? 0;
  let end = offset(element, range.endContainer, range.endOffset) ?? characters.length;
  while (start < end && !characters[start].trim()) start++;
  while (start < end && !characters[end - 1].trim()) end--;
  if (start === end) return null;
  const edges = clusterEdges(element.textContent);
  const cuts = (at) => {
    const [before, after] = [characters[at - 1], characters[at]];
    if (!before || !after) return false;
    return !edges.has(at) || (isLetter(before) && isLetter(after));
  };
  while (cuts(start)) start--;
  while (cuts(end)) end++;
  return { side: element.dataset.side, span: [start, end], text: characters.slice(start, end).join("") };
}

function clusterEdges(text) {
  let at = 0;
  return new Set(clusters(text).map((cluster) => (at += length(cluster))));
}

function offset(element, node, within) {
  if (!element.contains(node)) return null;
  const before = new Range();
  before.setStart(element, 0);
  before.setEnd(node, within);
  return length(before.toString());
}
