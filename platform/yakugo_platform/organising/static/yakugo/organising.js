// A preview speaks of the files that were chosen when it was made.
document.getElementById("data")?.addEventListener("change", () => {
  document.getElementById("preview").replaceChildren();
});

for (const failure of ["htmx:sendError", "htmx:responseError"]) {
  document.getElementById("data")?.addEventListener(failure, ({ currentTarget: form }) => {
    const notice = document.createElement("p");
    Object.assign(notice, { className: "notice error", textContent: form.dataset.failure });
    document.getElementById("preview").replaceChildren(notice);
  });
}

// Ticking a track means "only these".
document.querySelector(".chosen-tracks")?.addEventListener("change", ({ target }) => {
  target.form.elements.scope.value = "some";
});
