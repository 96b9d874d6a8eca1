// A slider that starts with no value. A range input always has one, and on iOS it moves only when
// its thumb is dragged. Its range is that of its element.

const STEPS = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1, PageDown: -10, PageUp: 10, Home: -Infinity, End: Infinity };
const DRAG_PIXELS = 10;

// By its place too, since some keyboards need Shift for a digit.
export const digitOf = ({ key, code }) => (/^\d$/.test(key) ? key : code.match(/^Digit(\d)$/)?.[1]);

export class Slider {
  constructor(element, value, onChange) {
    const [min, max] = [element.ariaValueMin, element.ariaValueMax].map(Number);
    Object.assign(this, { element, onChange, min, max, typed: "" });
    this.#show(value);
    element.addEventListener("pointerdown", (event) => {
      if (event.button) return;
      element.setPointerCapture(event.pointerId);
      // A finger may be starting a scroll. It counts once it moves sideways, or has tapped.
      this.grip = { x: event.clientX, y: event.clientY, before: this.value, isDragging: event.pointerType === "mouse" };
      if (this.grip.isDragging) this.#point(event.clientX);
    });
    element.addEventListener("pointermove", ({ pointerId, clientX, clientY }) => {
      if (!element.hasPointerCapture(pointerId)) return;
      const { grip } = this;
      grip.isDragging ||= Math.abs(clientX - grip.x) > Math.max(DRAG_PIXELS, Math.abs(clientY - grip.y));
      if (grip.isDragging) this.#point(clientX);
    });
    element.addEventListener("pointercancel", () => this.grip?.isDragging && this.#set(this.grip.before));
    element.addEventListener("click", () => this.grip && !this.grip.isDragging && this.#point(this.grip.x));
  }

  // Acts on a key press, and says whether it was one of the slider's.
  press({ key, code, shiftKey }) {
    const digit = digitOf({ key, code });
    if (digit) {
      const longer = Number(this.typed + digit);
      const typed = longer <= this.max ? longer : Number(digit);
      this.#set(typed);
      this.typed = String(typed);
    } else if (key === "Backspace") {
      const shorter = String(this.value ?? "").slice(0, -1);
      this.#set(shorter ? Number(shorter) : null);
      this.typed = shorter;
    } else if (key in STEPS) {
      this.#set((this.value ?? (this.min + this.max) / 2) + STEPS[key] * (shiftKey ? 10 : 1));
    } else {
      return false;
    }
    return true;
  }

  #point(x) {
    const { left, width } = this.element.getBoundingClientRect();
    this.#set(this.min + ((this.max - this.min) * (x - left)) / width);
  }

  #set(value) {
    this.typed = "";
    this.#show(value === null ? null : Math.round(Math.min(this.max, Math.max(this.min, value))));
    this.onChange();
  }

  #show(value) {
    this.value = value;
    this.element.ariaValueNow = value;
    this.element.ariaValueText = value === null ? this.element.dataset.unset : null;
    this.element.style.setProperty("--score", `${(100 * (value - this.min)) / (this.max - this.min)}%`);
    this.element.nextElementSibling.value = value ?? "–";
  }
}
