// The states that a sentence has been in. Each is never changed, only followed by another.

export class History {
  constructor(first) {
    Object.assign(this, { states: [first], position: 0 });
  }

  get now() {
    return this.states[this.position];
  }

  get canUndo() {
    return this.position > 0;
  }

  get canRedo() {
    return this.position < this.states.length - 1;
  }

  add(state) {
    this.states.splice(++this.position, Infinity, state);
  }

  // Adds to the present step, as the model's reply does.
  amend(parts) {
    this.states[this.position] = { ...this.now, ...parts };
  }
}
