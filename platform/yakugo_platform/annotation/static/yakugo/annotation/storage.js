// A browser may forbid storage, or have none left.
export function withStorage(use, failed) {
  try {
    return use(localStorage);
  } catch {
    failed?.();
  }
}
