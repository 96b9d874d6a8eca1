// Selecting text in a sentence fills the field for its side.

import { selected } from "./selection.js";

document.addEventListener("selectionchange", () => {
  const found = selected();
  if (found) document.getElementById(`id_${found.side}`).value = found.text;
});
