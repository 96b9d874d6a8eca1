// One sentence under revision: its text, the steps taken on it, and the model's replies.
//
// A state has the `text` in the box, and the site's `draft`, which holds all that is fixed. It
// `isEdited` from a keystroke until the site has taken that text into the draft.
// Whatever the user does raises `version`, and a reply to an earlier version changes no text.

import { EditBox, isComposing } from "../editing/box.js";
import { Choices } from "./choices.js";
import { History } from "./history.js";
import { make } from "./line.js";
import { Site } from "./site.js";

const $ = (id) => document.getElementById(id);
const PAUSE_MS = 250;
const BURST_MS = 1500;
const CONTEXT_CHARACTERS = 24;

export class Desk {
  version = 0;
  travelledAt = 0;

  constructor({ onChange, onEnter } = {}) {
    const { url, offline } = $("desk").dataset;
    const rule = JSON.parse($("term-rule").textContent);
    this.onChange = onChange;
    this.site = new Site(url, offline);
    // The box tells of nothing while an input method composes, but that is typing too.
    $("box").addEventListener("compositionstart", () => {
      this.history.amend({ isEdited: true });
      this.#overtake();
    });
    this.box = new EditBox($("box"), { list: $("desk").querySelector(".ticks"), rule, onChange: () => this.#typed(), onEnter });
    this.choices = new Choices({
      act: (action, span, phrase) => this.#pick(action, span, phrase),
      suggest: (span, isWanted) => this.#suggest(span, isWanted),
    });
    $("box").addEventListener("keydown", (event) => this.#pressInBox(event));
    $("desk").addEventListener("keydown", (event) => this.#press(event));
    $("undo").addEventListener("click", () => this.#travel(-1));
    $("redo").addEventListener("click", () => this.#travel(1));
    $("again").addEventListener("click", () => this.#step({ action: "again" }));
    $("completion").addEventListener("click", () => this.#complete());
  }

  // `sentence` names it to the site. Without a `text` to go on from, the model starts.
  open(sentence, source, { text = "", draft = null } = {}) {
    $("source").textContent = source;
    Object.assign(this, { sentence, history: new History({ text, draft, isEdited: Boolean(text) }) });
    this.choices.line.place = undefined;
    this.#arrive();
    if (!text) this.#ask({ action: "start" });
  }

  // The text becomes the user's own, as if they had typed it.
  adopt(text) {
    this.history.add({ text, draft: null, isEdited: true });
    this.#arrive();
    this.onChange?.();
  }

  get state() {
    return this.history.now;
  }

  get lacksTerms() {
    return $("desk").querySelector(".ticks .unmet") !== null;
  }

  focus() {
    ($("line").checkVisibility() ? $("line") : $("box")).focus({ preventScroll: true });
  }

  #overtake() {
    this.version++;
    clearTimeout(this.timer);
    this.#offerCompletion(null);
    this.#setBusy(false);
  }

  // At another state, by anything but typing.
  #arrive() {
    this.#overtake();
    this.typedAt = -Infinity;
    this.#write();
    if (this.state.isEdited) this.#takeIn("");
  }

  #typed() {
    const { value: text, selectionStart } = $("box");
    this.#overtake();
    const { draft, offers } = this.state;
    if (performance.now() - this.typedAt > BURST_MS && text !== this.state.text) this.history.add({ draft, offers });
    this.typedAt = performance.now();
    this.history.amend({ text, isEdited: true });
    this.#draw();
    this.onChange?.();
    this.timer = setTimeout(() => this.#takeIn(text.slice(0, selectionStart)), PAUSE_MS);
  }

  // The site makes what was typed a part of the draft, and the model completes `prefix`.
  async #takeIn(prefix) {
    const { version } = this;
    // A step that is under way may yet change the draft.
    await this.site.queue;
    const reply = await this.#send({ action: "type", phrase: prefix }, () => version === this.version);
    if (version !== this.version) return;
    if (reply.draft) this.history.amend({ draft: reply.draft, offers: reply.offers, isEdited: false });
    if (reply.draft && this.drawn !== this.state.draft) this.#draw();
    this.#showObstacle(reply.obstacle, () => this.#takeIn(prefix));
    if (reply.completed?.draft.text !== this.box.value) this.#offerCompletion(reply.completed, prefix);
  }

  #offerCompletion(completed, prefix) {
    this.completion = completed && { ...completed, prefix };
    $("completion").hidden = !completed;
    if (!completed) return;
    const characters = [...completed.draft.text];
    const rest = characters.splice(completed.draft.typed).join("");
    const recent = characters.slice(-CONTEXT_CHARACTERS).join("");
    const typed = characters.length > CONTEXT_CHARACTERS ? `…${recent.replace(/^\S* /, " ")}` : recent;
    $("completion").lastChild.replaceChildren(make("span", { className: "muted" }, typed), rest);
  }

  #complete() {
    const { prefix, ...completed } = this.completion;
    this.history.add({ ...completed, text: completed.draft.text });
    this.#arrive();
    this.onChange?.();
    // Typing goes on from the end of the word that was begun.
    const caret = prefix.length + /^[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\p{M}]*/u.exec(this.state.text.slice(prefix.length))[0].length;
    $("box").focus();
    $("box").setSelectionRange(caret, caret);
  }

  #pick(action, { start, end }, phrase) {
    const { draft } = this.state;
    // The box shows the step at once, so that typing goes on from it.
    const text = action === "replace" || action === "cross_out" ? spliced(draft.text, start, end, phrase ?? "") : draft.text;
    const correction = phrase && { ...this.sentence, draft, start, end, phrase };
    this.#step({ action, start, end, phrase }, { text, correction });
  }

  #step(fields, parts) {
    // It would be taken on a draft that lacks the step before.
    if (this.isBusy) return;
    this.#ask(fields);
    this.history.add({ ...this.state, changes: [], warnings: [], correction: null, ...parts });
    this.typedAt = -Infinity;
    // The chip that was pressed is about to go.
    if (document.activeElement.closest(".chip")) this.focus();
    this.#write();
    this.onChange?.();
    if (parts?.correction) this.#remember(parts.correction);
  }

  async #ask(fields) {
    this.#overtake();
    this.#setBusy(true);
    const { version, history } = this;
    const before = this.state.draft;
    const reply = await this.#send(fields, () => history === this.history);
    if (history !== this.history) return;
    if (reply.terms) this.box.setTerms(reply.terms);
    if (version !== this.version) return this.#keepStep(reply.draft, before, version);
    const found = reply.revised ?? reply;
    const { draft, offers, changes, warnings } = found;
    // Had the site not heard of the step, its text is taken in later, as if it were typed.
    this.history.amend(draft ? { text: draft.text, draft, offers, changes, warnings, isEdited: false } : { isEdited: this.state.text !== (before?.text ?? "") });
    this.#setBusy(false);
    this.#write();
    this.#showObstacle(reply.obstacle, () => this.#ask({ action: this.state.text || this.state.draft?.banned.length ? "again" : "start" }));
    if (reply.revised) $("spoken").textContent = `${$("desk").dataset.revised} ${draft.text}`;
    if (fields.action !== "start") this.onChange?.();
  }

  // Typing has overtaken the model, but what the step fixed or crossed out still holds.
  #keepStep(draft, before, version) {
    if (draft && this.state.isEdited && this.state.draft === before && this.travelledAt < version) this.history.amend({ draft });
  }

  async #suggest({ start, end }, isWanted) {
    const reply = await this.#send({ action: "alternatives", start, end }, isWanted);
    if (isWanted()) this.#showObstacle(reply.obstacle, () => isWanted() && this.choices.line.onPick());
    return reply?.alternatives;
  }

  #send(fields, isWanted) {
    const { draft, text, isEdited } = this.state;
    return this.site.send({ ...this.sentence, draft, text: isEdited ? text : null, ...fields }, isWanted);
  }

  #remember(correction) {
    const { kept, ...fields } = correction;
    correction.kept = this.site.insist({ ...fields, action: "remember" });
  }

  async #forget({ kept, ...fields }) {
    const { number } = await kept;
    if (number) this.site.send({ ...fields, action: "undo_remember", number });
  }

  #travel(steps) {
    const { history } = this;
    if (!(steps < 0 ? history.canUndo : history.canRedo)) return;
    if (steps < 0 && this.state.correction) this.#forget(this.state.correction);
    history.position += steps;
    if (steps > 0 && this.state.correction) this.#remember(this.state.correction);
    // A step that was undone before its reply came has its text, but not yet its draft.
    if (this.state.text !== (this.state.draft?.text ?? "")) history.amend({ isEdited: true });
    this.#arrive();
    if (document.activeElement.disabled) this.focus();
    this.travelledAt = this.version;
    this.onChange?.();
  }

  #press(event) {
    const key = event.key.toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || !"zy".includes(key) || isComposing(event) || event.target === $("phrase")) return;
    event.preventDefault();
    this.#travel(key === "y" || event.shiftKey ? 1 : -1);
  }

  #pressInBox(event) {
    if (!this.completion || isComposing(event) || event.shiftKey || !["Tab", "Escape"].includes(event.key)) return;
    event.preventDefault();
    if (event.key === "Tab") this.#complete();
    else this.#offerCompletion(null);
  }

  #setBusy(isBusy) {
    $("line").ariaBusy = this.isBusy = isBusy;
    this.choices.line.isLocked = isBusy || this.state.isEdited;
  }

  #showObstacle(obstacle, retry) {
    const { version } = this;
    Object.assign($("obstacle"), { textContent: obstacle?.reason ?? "", hidden: !obstacle });
    $("desk").classList.toggle("plain", Boolean(obstacle?.isLasting));
    if (obstacle?.retryAfter) setTimeout(() => version === this.version && retry(), 1000 * obstacle.retryAfter);
  }

  #write() {
    if ($("box").value !== this.state.text) this.box.value = this.state.text;
    this.#draw();
  }

  #draw() {
    const { text, draft, isEdited, offers = [], changes = [], warnings = [] } = this.state;
    const { line } = this.choices;
    const isCurrent = draft && !isEdited && (draft.text === text || !this.isBusy);
    const fixed = isCurrent ? [[0, draft.typed], ...draft.picks] : [];
    this.drawn = isCurrent && draft;
    line.isLocked = !isCurrent || this.isBusy;
    line.draw(isCurrent ? draft.text : text, fixed, isCurrent ? changes : []);
    $("undo").disabled = !this.history.canUndo;
    $("redo").disabled = !this.history.canRedo;
    Object.assign($("warnings"), { textContent: warnings.join(" "), hidden: !warnings.length });
    list("offers", offers.map((offer) => this.#offerChip(offer)));
    list("banned", (draft?.banned ?? []).map((phrase) =>
      chip(make("s", {}, phrase), $("desk").dataset.remove, () => this.#step({ action: "allow", phrase })),
    ));
  }

  #offerChip(offer) {
    const { source, target } = offer;
    const label = [make("span", { className: "muted", lang: $("source").lang }, source), " → ", make("span", { lang: $("box").lang }, target)];
    const accept = make("button", { onclick: () => this.#step({ action: "accept", original: source, phrase: target }) }, ...label);
    return chip(accept, $("desk").dataset.forget, () => {
      this.#send({ action: "forget", original: source, phrase: target });
      this.history.amend({ offers: this.state.offers.filter((each) => each !== offer) });
      this.#draw();
    });
  }
}

function spliced(text, start, end, phrase) {
  const characters = [...text];
  return (characters.slice(0, start).join("") + phrase + characters.slice(end).join("")).replace("  ", " ").trim();
}

function list(id, chips) {
  $(id).hidden = !chips.length;
  $(id).lastChild.replaceChildren(...chips);
}

function chip(content, title, onclick) {
  return make("span", { className: "chip" }, content, make("button", { className: "remove", title, ariaLabel: `${title}: ${content.textContent}`, onclick }, "×"));
}
