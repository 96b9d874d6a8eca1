// The annotator's page for any protocol: moving through a batch, and saving on the way.
//
// A protocol calls `start` with its view of one screen:
//   show(contents, answers)  draws the items; `answers` is null until they have been given
//   read()                   gives one answer for each item, or null while any is missing
//   prompt()                 optional: points at what is missing
//   coach(contents)          optional: comments on a practice answer, and returns true if it did

import { Outbox } from "./outbox.js";

const $ = (id) => document.getElementById(id);
const WELCOME = -1;

export function start(view) {
  const { url, outbox: name, batch, screens } = JSON.parse($("state").textContent);
  const outbox = new Outbox(name, url, { state: showState, overtaken, rejected });
  let position, shownAt;

  for (const reply of outbox.replies) {
    const screen = screenOf(reply);
    if (screen?.stamp === reply.replaces) Object.assign(screen, { answers: reply.answers, stamp: reply.stamp });
  }

  function screenOf(reply) {
    return reply.batch === batch ? screens[reply.screen] : undefined;
  }

  function firstUnanswered() {
    const found = screens.findIndex((screen) => !screen.answers);
    return found < 0 ? screens.length : found;
  }

  function go(wanted) {
    position = Math.min(wanted, firstUnanswered());
    const screen = screens[position];
    const section = screen ? "screen" : position === WELCOME ? "welcome" : "end";
    for (const id of ["welcome", "screen", "end"]) $(id).hidden = id !== section;
    $("help").hidden = position === WELCOME;
    if (batch) showPlaces();
    if (!screen) return $(section).querySelector("button").focus();
    $("place").textContent = `${position + 1} / ${screens.length}`;
    Object.assign($("screen").querySelector("progress"), { max: screens.length, value: firstUnanswered() });
    $("back").disabled = position === 0;
    view.show(screen.contents, screen.answers ?? null);
    shownAt = performance.now();
  }

  // Keeps the answers on show, if they are all there, and says whether they are.
  function keep() {
    const screen = screens[position];
    const answers = screen && view.read();
    if (!answers) return false;
    if (batch && JSON.stringify(answers) !== JSON.stringify(screen.answers)) {
      const stamp = crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
      const seconds = (performance.now() - shownAt) / 1000;
      outbox.add({ batch, screen: position, answers, stamp, replaces: screen.stamp, seconds });
      screen.stamp = stamp;
    }
    screen.answers = structuredClone(answers);
    return true;
  }

  function next() {
    if (!keep()) view.prompt?.();
    else if (batch || !view.coach?.(screens[position].contents)) go(position + 1);
  }

  function leaveFor(wanted) {
    keep();
    go(wanted);
  }

  function back() {
    if (position > 0) leaveFor(position - 1);
  }

  function showPlaces() {
    const places = $("overview").querySelector(".places");
    while (places.children.length < screens.length) {
      const index = places.children.length;
      const button = Object.assign(document.createElement("button"), { className: "quiet small", textContent: index + 1 });
      places.append(button);
      button.addEventListener("click", () => leaveFor(index));
    }
    const last = firstUnanswered();
    for (const [index, button] of [...places.children].entries()) {
      button.disabled = index > last;
      button.ariaCurrent = index === position;
    }
  }

  function showState(state, detail) {
    for (const note of document.querySelectorAll("[data-sync]")) note.hidden = note.dataset.sync !== state;
    if (detail || $("refusal").dataset.state === "refused") showRefusal(detail, state);
    // The site gives out the next batch only once it has all of this one.
    $("take").ariaDisabled = state !== "saved";
  }

  function showRefusal(detail, state) {
    Object.assign($("refusal"), { textContent: detail ?? "", hidden: !detail }).dataset.state = state;
  }

  function overtaken(reply, { answers, stamp }) {
    const screen = screenOf(reply);
    if (!screen || screen.stamp === stamp) return;
    Object.assign(screen, { answers, stamp });
    $("overtaken").hidden = false;
    $("overtaken").querySelector("span").append(` ${reply.screen + 1}`);
    if (position === reply.screen || !answers) go(position);
  }

  function rejected(reply, detail) {
    showRefusal(detail, "rejected");
    const screen = screenOf(reply);
    if (!screen) return;
    Object.assign(screen, { answers: null, stamp: reply.replaces });
    leaveFor(reply.screen);
  }

  $("next").addEventListener("click", next);
  $("back").addEventListener("click", back);
  $("help").addEventListener("click", () => leaveFor(WELCOME));
  $("welcome").querySelector("button").addEventListener("click", () => go(screens.length));
  $("take").form.addEventListener("submit", (event) => {
    if (outbox.replies.length) event.preventDefault();
  });
  addEventListener("pagehide", () => screens[position]?.answers && keep());
  document.addEventListener("keydown", (event) => {
    const isTyping = event.target.matches("input, textarea, select");
    if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey || isTyping) return;
    if (event.key.toLowerCase() === "b") back();
    if (event.key === "Enter" && event.repeat) event.preventDefault();
    else if (event.key === "Enter" && screens[position] && !event.target.matches("button, a, summary")) {
      // Or the same key press would also work the button that gets the focus.
      event.preventDefault();
      next();
    }
  });

  go(batch || location.search === "?done" ? screens.length : WELCOME);
  outbox.send();
}
