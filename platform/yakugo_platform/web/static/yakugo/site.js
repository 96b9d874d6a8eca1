const notices = document.getElementById("notices");
const DOUBLE_CLICK_MS = 700;

// A form with data-confirm asks before it acts. The second click of a double click is dropped.
let lastSent = {};
document.addEventListener("submit", (event) => {
  if (event.defaultPrevented) return;
  const button = event.submitter ?? event.target;
  const isRepeat = button === lastSent.button && event.timeStamp - lastSent.at < DOUBLE_CLICK_MS;
  const question = button.dataset.confirm ?? event.target.dataset.confirm;
  if (isRepeat || (question && !window.confirm(question))) event.preventDefault();
  else lastSent = { button, at: event.timeStamp };
});

// A read-only field holds something to copy, such as a link or a token.
document.addEventListener("focusin", (event) => {
  if (event.target.matches("input[readonly]")) event.target.select();
});

// What an action led to is seen, wherever on the page it is.
function showOutcome(within) {
  const error = within.querySelector(".notice.error[role=alert], .errorlist");
  error?.closest("details")?.setAttribute("open", "");
  error?.scrollIntoView({ block: "center" });
  within.querySelector("[aria-invalid=true]")?.focus({ preventScroll: true });
  notices.classList.toggle("floating", !error && notices.getBoundingClientRect().top < 0);
}
addEventListener("load", () => showOutcome(document));
document.addEventListener("htmx:afterSettle", ({ detail, target }) => {
  if (detail.requestConfig?.verb === "post") showOutcome(target);
});

// htmx shows nothing of a request that failed. A failed poll needs no word: it comes again.
let failureNotice;
document.addEventListener("htmx:beforeRequest", ({ detail }) => {
  if (detail.requestConfig.verb === "post") failureNotice?.remove();
});
for (const failure of ["htmx:sendError", "htmx:responseError"]) {
  document.addEventListener(failure, ({ detail }) => {
    if (detail.requestConfig.verb !== "post") return;
    const answer = new DOMParser().parseFromString(detail.xhr.responseText, "text/html");
    const textContent = answer.querySelector("main [role=alert]")?.textContent ?? notices.dataset.failure;
    failureNotice = Object.assign(document.createElement("p"), { className: "notice error", role: "alert", textContent });
    notices.replaceChildren(failureNotice);
    showOutcome(notices);
  });
}
