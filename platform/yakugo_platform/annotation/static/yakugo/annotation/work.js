// The annotator's page for any protocol: moving through a batch, and saving on the way.
//
// A protocol calls `start` with its view of one screen:
//   show(contents, answers)  draws the items; `answers` is null until they have been given
//   read()                   gives one answer for each item, or null while any is missing
//   draft()                  optional: the answers so far, which `show` gets back after a reload
//   finish()                 optional: takes in what was typed, before the answers are read
//   prompt()                 optional: points at what is missing
//   coach(contents)          optional: comments on a practice answer, and returns true if it did
//   isTyped                  optional: a text may be half typed, so only Next sends it
// The view calls `touch` whenever the annotator changes anything.

import { Clock } from "./clock.js";
import { Drafts } from "./drafts.js";
import { Outbox } from "./outbox.js";

const $ = (id) => document.getElementById(id);

// The same whatever the order of keys, which the site does not keep.
const spelled = (answers) => JSON.stringify(answers, (_, value) => (value?.constructor === Object ? Object.entries(value).sort() : value));

export const touch = () => $("screen").dispatchEvent(new Event("touched"));

export function start(view) {
  const { url, outbox: name, batch, screens, hasRunOut } = JSON.parse($("state").textContent);
  const outbox = new Outbox(name, url, { state: showState, overtaken, rejected });
  const clock = new Clock(() => !$("screen").hidden);
  let position, delivery;

  for (const reply of outbox.recent) {
    const screen = screenOf(reply);
    if (screen?.stamp === reply.replaces) Object.assign(screen, { answers: reply.answers, stamp: reply.stamp });
  }

  const drafts = new Drafts(name, batch, screens);
  // The positions of screens with changes that are not in the outbox.
  const begun = new Set([...screens.keys()].filter((index) => drafts.at(index)?.answers));

  function screenOf(reply) {
    return reply.batch === batch ? screens[reply.screen] : undefined;
  }

  function firstUnanswered() {
    const found = screens.findIndex((screen) => !screen.answers);
    return found < 0 ? screens.length : found;
  }

  function showSection(section) {
    for (const id of ["welcome", "screen", "end"]) $(id).hidden = id !== section;
    $("help").hidden = section === "welcome";
    clock.read();
    if (section === "screen") return;
    $(section).querySelector("button").focus({ preventScroll: true });
    scrollTo(0, 0);
  }

  // The instructions only cover the screen, which comes back as it was left.
  function resume() {
    if (!screens[position]) return go(screens.length);
    showSection("screen");
    ($("screen").querySelector(".translation [tabindex]") ?? $("screen").querySelector("[tabindex]"))?.focus();
  }

  function go(wanted) {
    // What was begun over an answer is lost without a draft, and must not be left behind with one.
    for (const index of begun) if (screens[index].answers && !drafts.at(index)) begun.delete(index);
    position = Math.min(wanted, firstUnanswered(), ...(wanted < screens.length ? [] : begun));
    const screen = screens[position];
    showSection(screen ? "screen" : "end");
    showSync();
    if (batch) showPlaces();
    if (!screen) return;
    $("place").textContent = `${position + 1} / ${screens.length}`;
    Object.assign($("screen").querySelector("progress"), { max: screens.length, value: firstUnanswered() });
    $("back").disabled = position === 0;
    view.show(screen.contents, drafts.at(position)?.answers ?? screen.answers);
    clock.set(drafts.at(position)?.seconds ?? 0);
  }

  // Keeps what is on show for later. Time on an answered screen counts only if it leads to a change.
  function setAside() {
    const screen = screens[position];
    const isBegun = begun.has(position);
    if (!screen || (screen.answers && !(isBegun && view.isTyped))) return;
    drafts.keep(position, (isBegun && view.draft?.()) || null, clock.read());
  }

  // Keeps the answers on show, if they are all there, and says whether they are.
  function keep() {
    const screen = screens[position];
    if (screen) view.finish?.();
    const answers = screen && view.read();
    if (!answers) return false;
    if (batch && spelled(answers) !== spelled(screen.answers)) {
      const stamp = crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
      outbox.add({ batch, screen: position, answers: structuredClone(answers), stamp, replaces: screen.stamp, seconds: clock.read() });
      screen.stamp = stamp;
    }
    screen.answers = structuredClone(answers);
    begun.delete(position);
    drafts.drop(position);
    showSync();
    return true;
  }

  function next() {
    if (!keep()) view.prompt?.();
    else if (batch || !view.coach?.(screens[position].contents)) go(position + 1);
  }

  function leaveFor(wanted) {
    // Only Next answers a screen that was left alone. A half-changed answer would be lost.
    if (begun.has(position) && !view.isTyped && !keep() && screens[position].answers) return view.prompt?.();
    setAside();
    go(wanted);
  }

  function back() {
    if (position > 0 && $("welcome").hidden) leaveFor(position - 1);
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
      button.classList.toggle("warning", begun.has(index));
    }
  }

  function showSync() {
    const state = delivery === "saved" && begun.size ? "begun" : delivery;
    for (const note of document.querySelectorAll("[data-sync]")) note.hidden = note.dataset.sync !== state;
  }

  function showState(state, detail) {
    delivery = state;
    showSync();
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
    if (position !== reply.screen) setAside();
    if (position === reply.screen || !answers) go(position);
    $("overtaken").scrollIntoView({ block: "nearest" });
  }

  function rejected(reply, detail) {
    showRefusal(detail, "rejected");
    const screen = screenOf(reply);
    if (!screen) return;
    Object.assign(screen, { answers: null, stamp: reply.replaces });
    if (view.isTyped) {
      drafts.keep(reply.screen, reply.answers, reply.seconds);
      begun.add(reply.screen);
    } else if (begun.has(position)) keep();
    if (position !== reply.screen) setAside();
    go(reply.screen);
  }

  $("next").addEventListener("click", next);
  $("back").addEventListener("click", back);
  $("help").addEventListener("click", () => showSection("welcome"));
  $("welcome").querySelector("button").addEventListener("click", resume);
  $("screen").addEventListener("touched", () => {
    begun.add(position);
    setAside();
    showSync();
  });
  $("take").form.addEventListener("submit", (event) => {
    if (outbox.replies.length) event.preventDefault();
  });
  addEventListener("pagehide", () => (screens[position]?.answers && !view.isTyped ? keep() : setAside()));
  // A phone may drop a hidden page without another word.
  document.addEventListener("visibilitychange", () => document.hidden && setAside());
  document.addEventListener("keydown", (event) => {
    const isTyping = event.target.matches("input, textarea, select");
    if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey || isTyping) return;
    if (event.key.toLowerCase() === "b") {
      // Or it would be typed into the box that gets the focus.
      event.preventDefault();
      back();
    }
    if (event.key === "Enter" && event.repeat) event.preventDefault();
    else if (event.key === "Enter" && !$("screen").hidden && !event.target.matches("button, a, summary")) {
      // Or the same key press would also work the button that gets the focus.
      event.preventDefault();
      next();
    }
  });

  if (batch || hasRunOut) go(screens.length);
  else showSection("welcome");
  outbox.send();
}
