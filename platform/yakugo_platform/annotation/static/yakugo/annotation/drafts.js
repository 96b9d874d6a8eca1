// What is begun on a screen and not sent: `{answers, seconds}`, where `answers` may be null.
// A draft outlasts a look back and a reload, but not another answer to its screen.

import { withStorage } from "./storage.js";

export class Drafts {
  constructor(name, batch, screens) {
    Object.assign(this, { name, batch, screens, kept: new Map() });
    for (const position of batch ? screens.keys() : []) {
      const draft = withStorage((storage) => JSON.parse(storage.getItem(this.#key(position))));
      if (draft?.over === screens[position].stamp) this.kept.set(position, draft);
      else if (draft) this.drop(position);
    }
  }

  at(position) {
    const draft = this.kept.get(position);
    return draft && draft.over === this.screens[position].stamp ? draft : undefined;
  }

  keep(position, answers, seconds) {
    const draft = JSON.stringify({ answers, seconds, over: this.screens[position].stamp });
    this.kept.set(position, JSON.parse(draft));
    if (this.batch) withStorage((storage) => storage.setItem(this.#key(position), draft));
  }

  drop(position) {
    this.kept.delete(position);
    withStorage((storage) => storage.removeItem(this.#key(position)));
  }

  #key(position) {
    return `draft:${this.name}${this.batch}:${position}`;
  }
}
