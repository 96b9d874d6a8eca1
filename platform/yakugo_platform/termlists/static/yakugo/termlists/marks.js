// Draws a sentence with marks, each `{span, className, number}`. Where they overlap, the first wins.

export function drawMarks(element, text, marks) {
  const characters = [...text];
  const cuts = [...new Set([0, characters.length, ...marks.flatMap((mark) => mark.span)])].sort((a, b) => a - b);
  const pieces = cuts.slice(1).map((end, index) => {
    const start = cuts[index];
    const textContent = characters.slice(start, end).join("");
    const covering = marks.filter(({ span }) => span[0] <= start && end <= span[1]);
    if (!covering.length) return textContent;
    const piece = Object.assign(document.createElement("mark"), { textContent, className: covering[0].className });
    const numbers = covering.filter((mark) => mark.number && mark.span[1] === end).map((mark) => mark.number);
    if (numbers.length) piece.dataset.number = numbers.join();
    return piece;
  });
  element.replaceChildren(...pieces);
}
