// Required terms, ticked off as a text meets them. A term is the list of its renderings.
//
// The literal rule is that of `TermRule`, and a test holds the two together. Only the site knows
// lemmas, so where the rule has a `url`, it is asked about what is not met literally.

const PAUSE_MS = 200;
const RETRY_MS = 3000;
const TIMEOUT_MS = 5000;
const IN_WORD = /[\p{L}\p{M}\p{N}_]/u;

// The characters on either side, each of which may take two code units.
const neighbours = (line, start, end) => [[...line.slice(Math.max(start - 2, 0), start)].pop(), [...line.slice(end, end + 2)][0]].join("");

export function meetsLiterally(term, text, { ignoresCase, wholeWords }) {
  const fold = (each) => (ignoresCase ? each.toLowerCase() : each);
  const line = fold(text);
  return term.map(fold).some((wanted) => {
    for (let at = line.indexOf(wanted); at >= 0 && at < line.length; at = line.indexOf(wanted, at + 1)) {
      if (!(wholeWords && IN_WORD.test(neighbours(line, at, at + wanted.length)))) return true;
    }
    return false;
  });
}

export class Ticks {
  constructor(list, rule) {
    Object.assign(this, { list, rule });
    this.setTerms([]);
  }

  setTerms(terms) {
    this.terms = terms;
    // The site's last word, which stands while the next is on its way.
    this.byLemma = [];
    this.list.replaceChildren(...terms.map((term) => Object.assign(document.createElement("li"), { textContent: term.join(" / "), dir: "auto" })));
  }

  check(text) {
    const literal = this.terms.map((term) => meetsLiterally(term, text, this.rule));
    this.#draw(literal);
    clearTimeout(this.timer);
    this.asked = this.rule.url && literal.includes(false) && { terms: this.terms, text };
    if (this.asked) this.timer = setTimeout(() => this.#ask(this.asked, literal), PAUSE_MS);
  }

  async #ask(question, literal) {
    if (!this.list.isConnected) return;
    const met = await fetch(this.rule.url, {
      method: "POST",
      headers: { "Content-Type": "application/json", "X-CSRFToken": document.querySelector("[name=csrfmiddlewaretoken]")?.value ?? "" },
      body: JSON.stringify(question),
      signal: AbortSignal.timeout(TIMEOUT_MS),
    }).then(async (response) => (await response.json()).met).catch(() => undefined);
    if (question !== this.asked) return;
    this.byLemma = met;
    this.#draw(literal);
    if (!met) this.timer = setTimeout(() => this.#ask(question, literal), RETRY_MS);
  }

  #draw(literal) {
    for (const [index, item] of [...this.list.children].entries()) {
      const state = literal[index] || this.byLemma?.[index] ? "met" : this.byLemma ? "unmet" : "unknown";
      Object.assign(item, { className: state, title: this.list.dataset[state] });
    }
  }
}
