// What is wrong with the marks in a practice item, whose `error` is the one to find, if any.

import { length } from "./units.js";

export function faultsIn(marks, { error, text }, categories) {
  const finds = (mark) => {
    const isOmission = mark.start === null || mark.in_source;
    return error.start === null ? isOmission : !isOmission && mark.start < error.end && error.start < mark.end;
  };
  const found = error ? marks.filter(finds) : [];
  const faults = {
    [error?.start === null ? "omitted" : "missed"]: error && !found.length,
    stray: found.length < marks.length,
    wide: found.some((mark) => !mark.in_source && mark.end - mark.start > error.end - error.start + length(text) / 2),
    severity: found.some((mark) => mark.severity !== error.severity),
    category: categories.includes(error?.category) && found.some((mark) => mark.category !== error.category),
  };
  return Object.keys(faults).filter((fault) => faults[fault]);
}
