// A slider from 0 to 100 that starts with no value. A range input always has one, and on iOS it
// moves only when its thumb is dragged.

const STEPS = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1, PageDown: -10, PageUp: 10, Home: -100, End: 100 };

export class Slider {
  constructor(element, value, onChange) {
    Object.assign(this, { element, onChange, typed: "" });
    this.#show(value);
    element.addEventListener("pointerdown", (event) => {
      if (event.button) return;
      element.setPointerCapture(event.pointerId);
      this.#point(event);
    });
    element.addEventListener("pointermove", (event) => {
      if (element.hasPointerCapture(event.pointerId)) this.#point(event);
    });
  }

  // Acts on a key press, and says whether it was one of the slider's.
  press({ key, code, shiftKey }) {
    // By its place too, since some keyboards need Shift for a digit.
    const digit = /^\d$/.test(key) ? key : code.match(/^Digit(\d)$/)?.[1];
    if (digit) {
      const longer = Number(this.typed + digit);
      this.#set(longer <= 100 ? longer : Number(digit));
      this.typed = String(this.value);
    } else if (key === "Backspace") {
      const shorter = String(this.value ?? "").slice(0, -1);
      this.#set(shorter ? Number(shorter) : null);
      this.typed = shorter;
    } else if (key in STEPS) {
      this.#set((this.value ?? 50) + STEPS[key] * (shiftKey ? 10 : 1));
    } else {
      return false;
    }
    return true;
  }

  #point(event) {
    const { left, width } = this.element.getBoundingClientRect();
    this.#set((100 * (event.clientX - left)) / width);
  }

  #set(value) {
    this.typed = "";
    this.#show(value === null ? null : Math.round(Math.min(100, Math.max(0, value))));
    this.onChange();
  }

  #show(value) {
    this.value = value;
    this.element.ariaValueNow = value;
    this.element.ariaValueText = value === null ? this.element.dataset.unset : null;
    this.element.style.setProperty("--score", `${value}%`);
    this.element.nextElementSibling.value = value ?? "–";
  }
}
