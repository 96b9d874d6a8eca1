// The campaign form shows, and sends, only the chosen protocol's own fields.

function showOwnFields() {
  for (const fields of document.querySelectorAll("[data-protocol]")) {
    fields.hidden = fields.disabled = fields.dataset.protocol !== fields.form.elements.protocol.value;
  }
}

document.addEventListener("input", showOwnFields);
showOwnFields();
