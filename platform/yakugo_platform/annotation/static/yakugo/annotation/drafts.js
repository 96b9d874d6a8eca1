// The half-given answer to the screen in hand. It outlasts a look back, and a reload.

import { withStorage } from "./storage.js";

export class Draft {
  constructor(name, batch) {
    Object.assign(this, { key: `draft:${name}`, batch });
    this.kept = batch && withStorage((storage) => JSON.parse(storage.getItem(this.key)));
  }

  answersAt(position) {
    return this.kept?.batch === this.batch && this.kept?.position === position ? this.kept.answers : null;
  }

  keep(position, answers) {
    this.kept = structuredClone({ batch: this.batch, position, answers });
    if (this.batch) withStorage((storage) => storage.setItem(this.key, JSON.stringify(this.kept)));
  }

  drop(position) {
    if (!this.answersAt(position)) return;
    this.kept = null;
    withStorage((storage) => storage.removeItem(this.key));
  }
}
