// What is selected in an element with `data-side`. Spans count code points, as the site does.

// A letter of a language whose terms stand between spaces. Korean joins its particles to them.
const LETTER = /^(?![\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}\p{sc=Tibetan}\p{sc=Hangul}\uff00-\uffef])[\p{L}\p{N}\p{M}]$/u;
// What is written before its consonant in Thai and Lao, or stacks one in Khmer and Burmese.
const JOINS_NEXT = /^[\p{Logical_Order_Exception}\u17d2\u1039]$/u;

export const length = (text) => [...text].length;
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
    return !edges.has(at) || JOINS_NEXT.test(before) || /\p{M}/u.test(after) || (LETTER.test(before) && LETTER.test(after));
  };
  while (cuts(start)) start--;
  while (cuts(end)) end++;
  return { side: element.dataset.side, span: [start, end], text: characters.slice(start, end).join("") };
}

function clusterEdges(text) {
  let at = 0;
  return new Set(Array.from(new Intl.Segmenter().segment(text), ({ segment }) => (at += length(segment))));
}

function offset(element, node, within) {
  if (!element.contains(node)) return null;
  const before = new Range();
  before.setStart(element, 0);
  before.setEnd(node, within);
  return length(before.toString());
}
