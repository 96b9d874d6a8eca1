// What can be done with the picked phrase: the model's alternatives, one's own words, and buttons.

import { isComposing } from "../editing/box.js";
import { Line, make } from "./line.js";

const $ = (id) => document.getElementById(id);
const PAUSE_MS = 120;

export class Choices {
  // `act(action, span, phrase)` takes a step. `suggest(span, isWanted)` gives alternatives.
  constructor({ act, suggest }) {
    Object.assign(this, { act, suggest, line: new Line($("line"), () => this.#show()) });
    for (const action of ["pin", "unpin", "cross_out"]) $(action).addEventListener("click", () => this.#take(action));
    $("replace").addEventListener("click", () => this.#replace($("phrase").value));
    $("phrase").addEventListener("keydown", (event) => {
      if (isComposing(event) || !["Enter", "Escape"].includes(event.key)) return;
      event.preventDefault();
      if (event.key === "Enter") this.#replace($("phrase").value);
      else $("line").focus();
    });
    $("line").addEventListener("keydown", (event) => this.#press(event));
  }

  #take(action, phrase) {
    const { picked } = this.line;
    if (!picked) return;
    $("line").focus({ preventScroll: true });
    this.act(action, picked, phrase);
  }

  #replace(phrase) {
    if (phrase.trim() === this.line.picked?.text) this.#take("pin");
    else this.#take("replace", phrase.trim());
  }

  #press(event) {
    if (!this.line.picked || event.ctrlKey || event.metaKey || event.altKey) return;
    const type = () => ($("phrase").focus(), $("phrase").select());
    const crossOut = () => this.#take("cross_out");
    const keys = {
      enter: type,
      r: type,
      p: () => this.#take(this.line.picked.isFixed ? "unpin" : "pin"),
      x: crossOut,
      delete: crossOut,
      backspace: crossOut,
      escape: () => this.line.clear(),
    };
    // By its place on a keyboard that types no Latin letters.
    const key = (/^\w+$/.test(event.key) && event.key !== "Process" ? event.key : event.code.replace(/^Key|^Digit/, "")).toLowerCase();
    const alternative = /^\d$/.test(key) && $("alternatives").children[key - 1];
    if (!(alternative || keys[key])) return;
    event.preventDefault();
    if (alternative) alternative.click();
    else keys[key]();
  }

  #show() {
    const picked = (this.shown = this.line.picked);
    $("picked").hidden = !picked;
    $("hint").hidden = Boolean(picked);
    clearTimeout(this.timer);
    if (!picked) return;
    $("phrase").value = picked.text;
    $("pin").hidden = picked.isFixed;
    $("unpin").hidden = !picked.isFixed;
    this.#list([], "waiting");
    this.timer = setTimeout(async () => {
      const isWanted = () => this.shown === picked;
      const found = await this.suggest(picked, isWanted);
      if (isWanted()) this.#list(found ?? [], found && "none");
    }, PAUSE_MS);
  }

  #list(phrases, note) {
    const list = $("alternatives");
    list.dataset.note = list.dataset[note] ?? "";
    list.replaceChildren(...phrases.map((phrase, index) =>
      make("button", { onclick: () => this.#replace(phrase) }, make("kbd", { ariaHidden: true }, index + 1), phrase),
    ));
  }
}
