// The smallest parts of a text that can be marked. Offsets count code points, as the site does.

// A letter of a script that puts spaces between its words.
export const LETTER = /^(?![\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}\p{sc=Tibetan}\uff00-\uffef])[\p{L}\p{N}\p{M}]/u;
// What is written before its consonant in Thai and Lao, or stacks one in Khmer and Burmese.
const JOINS_NEXT = /[\p{Logical_Order_Exception}\u17d2\u1039]$/u;
// A mark, or a Thai or Lao vowel that is written after its consonant.
const JOINS_LAST = /^[\p{M}\u0e30\u0e32\u0e45\u0eb0\u0eb2]/u;
const INSIDE_WORD = /^(\p{L}\p{M}*['’]\p{L}|\p{N}[.,]\p{N})/u;

export const length = (text) => [...text].length;

function joined(parts, belongsToLast) {
  const found = [];
  for (const [index, part] of parts.entries()) {
    if (index && belongsToLast(index)) found[found.length - 1] += part;
    else found.push(part);
  }
  return found;
}

// Characters as readers see them.
export function clusters(text) {
  const parts = Array.from(new Intl.Segmenter().segment(text), ({ segment }) => segment);
  return joined(parts, (at) => JOINS_NEXT.test(parts[at - 1]) || JOINS_LAST.test(parts[at]));
}

// Words, and single characters of all else, each as `{text, start, end}`.
export function units(text) {
  const parts = clusters(text);
  const isLetter = (at) => LETTER.test(parts[at] ?? "");
  const isInWord = (at) => isLetter(at) || (isLetter(at - 1) && isLetter(at + 1) && INSIDE_WORD.test(parts.slice(at - 1, at + 2).join("")));
  let end = 0;
  return joined(parts, (at) => isInWord(at - 1) && isInWord(at)).map((text) => ({ text, start: end, end: (end += length(text)) }));
}
