// What is selected in an element with `data-side`. Spans count code points, as the site does.

// A letter of a language that is written with spaces.
const LETTER = /^(?![\u2e80-\u{3ffff}])[\p{L}\p{N}\p{M}]$/u;

export const length = (text) => [...text].length;
export const slice = (text, span) => [...text].slice(...span).join("");

// The selection's side, span and text: grown to whole words, and without spaces at its ends.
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
  const cutsWord = (at) => LETTER.test(characters[at - 1] ?? "") && LETTER.test(characters[at] ?? "");
  while (cutsWord(start)) start--;
  while (cutsWord(end)) end++;
  return { side: element.dataset.side, span: [start, end], text: characters.slice(start, end).join("") };
}

function offset(element, node, within) {
  if (!element.contains(node)) return null;
  const before = new Range();
  before.setStart(element, 0);
  before.setEnd(node, within);
  return length(before.toString());
}
