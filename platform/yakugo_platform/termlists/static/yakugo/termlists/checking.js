// Shows the pair that is being scored in its two sentences.

document.getElementById("screen").addEventListener("shown", ({ detail: [{ context }] }) => {
  for (const [side, [before, term, after]] of context.entries()) {
    const mark = Object.assign(document.createElement("mark"), { textContent: term });
    document.getElementById("context").children[side].replaceChildren(before, mark, after);
  }
});
