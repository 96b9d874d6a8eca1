// The translation as words to pick from, by mouse, touch or keyboard. Offsets count code points.

export const make = (tag, properties, ...children) => {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
};

const overlaps = (word, [start, end]) => start < word.end && word.start < end;

export class Line {
  words = [];
  isLocked = false;

  // `onPick` is called whenever `picked` may have changed.
  constructor(element, onPick) {
    Object.assign(this, { element, onPick, segmenter: segmenterOf(element.lang) });
    element.addEventListener("pointerdown", (event) => this.#press(event));
    element.addEventListener("pointermove", (event) => this.#drag(event));
    element.addEventListener("pointerup", (event) => this.#release(event));
    element.addEventListener("pointercancel", () => (this.pressed = null));
    element.addEventListener("keydown", (event) => this.#key(event));
  }

  // `fixed` and `changed` are spans. An empty changed one is where words were removed.
  draw(text, fixed, changed) {
    const place = this.words[this.head]?.start ?? this.place;
    Object.assign(this, { characters: [...text], words: [], pressed: null, place });
    let start = 0;
    const parts = [...this.segmenter.segment(text)].map(({ segment }) => {
      const word = { start, end: (start += [...segment].length), element: make("span", {}, segment) };
      const { classList } = word.element;
      word.isFixed = fixed.some((span) => overlaps(word, span));
      classList.toggle("fixed", word.isFixed);
      classList.toggle("changed", changed.some((span) => overlaps(word, span)));
      classList.toggle("after-gap", changed.some(([from, to]) => from === to && from === word.start));
      classList.toggle("before-gap", word.end === this.characters.length && changed.some(([from]) => from >= word.end));
      if (segment.trim()) Object.assign(word.element, { id: `word-${this.words.push(word)}`, role: "option" });
      return word;
    });
    this.parts = parts;
    this.element.replaceChildren(...parts.map((part) => part.element));
    this.clear();
  }

  get picked() {
    if (this.head === undefined) return null;
    const words = this.words.slice(Math.min(this.anchor, this.head), Math.max(this.anchor, this.head) + 1);
    const [start, end] = [words[0].start, words.at(-1).end];
    return { start, end, text: this.characters.slice(start, end).join(""), isFixed: words.every((word) => word.isFixed) };
  }

  clear() {
    this.#select(undefined, undefined);
    this.onPick();
  }

  #select(anchor, head) {
    Object.assign(this, { anchor, head });
    const { picked } = this;
    for (const part of this.parts) {
      const isPicked = picked !== null && overlaps(part, [picked.start, picked.end]);
      part.element.classList.toggle("picked", isPicked);
      if (part.element.role) part.element.ariaSelected = isPicked;
    }
    this.element.setAttribute("aria-activedescendant", this.words[head]?.element.id ?? "");
  }

  #wordAt({ clientX, clientY }) {
    const element = document.elementFromPoint(clientX, clientY);
    const index = this.words.findIndex((word) => word.element === element);
    return index < 0 ? undefined : index;
  }

  #press(event) {
    const index = this.#wordAt(event);
    if (this.isLocked || event.button || index === undefined) return;
    this.pressed = { index, anchor: (event.shiftKey ? this.anchor : undefined) ?? index };
    this.element.setPointerCapture(event.pointerId);
  }

  #drag(event) {
    const index = this.pressed && this.#wordAt(event);
    if (index == null || (index === this.pressed.index && !this.pressed.hasMoved)) return;
    this.pressed.hasMoved = true;
    this.#select(this.pressed.anchor, index);
  }

  #release(event) {
    if (!this.pressed) return;
    const { index, anchor, hasMoved } = this.pressed;
    const [first, last] = [Math.min(this.anchor, this.head), Math.max(this.anchor, this.head)];
    this.pressed = null;
    if (hasMoved) return this.onPick();
    // A finger has no Shift or Escape: it adds the neighbour that it taps, and drops a lone word.
    const isFinger = event.pointerType !== "mouse";
    if (isFinger && (index === first - 1 || index === last + 1)) this.#select(index < first ? last : first, index);
    else if (isFinger && index === first && index === last) this.#select(undefined, undefined);
    else this.#select(anchor, index);
    this.onPick();
  }

  #key(event) {
    const forward = getComputedStyle(this.element).direction === "rtl" ? -1 : 1;
    const move = { ArrowRight: forward, ArrowLeft: -forward, Home: -Infinity, End: Infinity }[event.key];
    if (!move || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    if (this.isLocked || !this.words.length) return;
    // After a step, the keys go on from where it was taken.
    const resumed = this.words.findLastIndex((word) => word.start <= (this.place ?? 0));
    const from = this.head ?? resumed - Math.sign(move);
    const head = Math.max(0, Math.min(this.words.length - 1, from + move));
    this.#select(event.shiftKey ? (this.anchor ?? head) : head, head);
    this.onPick();
  }
}

function segmenterOf(language) {
  try {
    return new Intl.Segmenter(language, { granularity: "word" });
  } catch {
    // A track's code need not be one that browsers take, and the script tells most of the rules.
    return new Intl.Segmenter(undefined, { granularity: "word" });
  }
}
