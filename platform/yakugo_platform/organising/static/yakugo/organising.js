// A preview speaks of the files that were chosen when it was made.
document.getElementById("data")?.addEventListener("change", () => {
  document.getElementById("preview").replaceChildren();
});

// Ticking a track means "only these".
document.querySelector(".chosen-tracks")?.addEventListener("change", ({ target }) => {
  target.form.elements.scope.value = "some";
});
