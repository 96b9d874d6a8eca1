// The time spent on the screen in hand. It stops in a hidden tab, and while `isOnShow` is false.

// Any longer with no key, pointer or scroll was a break.
const LONGEST_PAUSE_SECONDS = 120;
const SIGNS = ["keydown", "input", "pointerdown", "pointermove", "scroll", "visibilitychange"];

export class Clock {
  constructor(isOnShow) {
    Object.assign(this, { isOnShow, seconds: 0 });
    for (const type of SIGNS) document.addEventListener(type, () => this.read(), { capture: true, passive: true });
  }

  set(seconds) {
    this.read();
    this.seconds = seconds;
  }

  // Call it whenever `isOnShow` changes, too.
  read() {
    const now = performance.now() / 1000;
    if (this.isRunning) this.seconds += Math.min(now - this.readAt, LONGEST_PAUSE_SECONDS);
    Object.assign(this, { readAt: now, isRunning: !document.hidden && this.isOnShow() });
    return this.seconds;
  }
}
