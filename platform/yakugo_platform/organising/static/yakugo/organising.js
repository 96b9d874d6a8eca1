// A preview speaks of the files that were chosen when it was made.
document.getElementById("data")?.addEventListener("change", () => {
  document.getElementById("preview").replaceChildren();
});

// Ticking a track means "only these".
document.querySelector(".chosen-tracks")?.addEventListener("change", ({ target }) => {
  target.form.elements.scope.value = "some";
});

// The default limit guards secret references, so it goes and comes back with them.
document.querySelector("[data-daily-limit]")?.addEventListener("change", ({ target }) => {
  const limit = target.form.elements.daily_limit;
  const [old, wanted] = target.checked ? [target.dataset.dailyLimit, ""] : ["", target.dataset.dailyLimit];
  if (limit.value === old) limit.value = wanted;
});

// A preset fills in the fields that it stands for, and no longer holds once one of them is changed.
const preset = document.querySelector("[data-presets]");
preset?.form.addEventListener("change", ({ target }) => {
  const fields = preset.form.elements;
  const chosen = JSON.parse(preset.dataset.presets)[preset.value];
  if (["official_metric", "metrics", "filtered", "match"].includes(target.name)) preset.value = "";
  if (target !== preset || !chosen) return;
  fields.official_metric.value = chosen.metrics[0];
  fields.match.value = chosen.match;
  for (const box of [...fields.metrics, ...fields.filtered]) box.checked = chosen.metrics.includes(box.value);
});
