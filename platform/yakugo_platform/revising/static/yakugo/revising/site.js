// Sends steps to the site, one at a time, so that a page never has the model do what it no longer wants.

const TIMEOUT_MS = 30000;

export class Site {
  queue = Promise.resolve();

  constructor(url, offline) {
    Object.assign(this, { url, offline });
  }

  // Gives the reply, which has an `obstacle` if the model did not answer. Gives nothing if the
  // step is no longer wanted when its turn comes.
  send(fields, isWanted = () => true) {
    return (this.queue = this.queue.then(() => (isWanted() ? this.#post(fields) : undefined)));
  }

  // Sends it again for as long as the model is busy, loading or at its limit.
  async insist(fields) {
    const reply = await this.send(fields);
    if (!reply.obstacle?.retryAfter) return reply;
    await new Promise((resolve) => setTimeout(resolve, 1000 * reply.obstacle.retryAfter));
    return this.insist(fields);
  }

  async #post(fields) {
    const given = Object.entries(fields).filter(([, value]) => value != null);
    try {
      const response = await fetch(this.url, {
        method: "POST",
        headers: { "X-CSRFToken": document.querySelector("[name=csrfmiddlewaretoken]")?.value ?? "" },
        body: new URLSearchParams(given.map(([name, value]) => [name, value instanceof Object ? JSON.stringify(value) : value])),
        signal: AbortSignal.timeout(TIMEOUT_MS),
      });
      const reply = await response.json();
      return reply.detail ? { obstacle: { reason: reply.detail } } : reply;
    } catch {
      return { obstacle: { reason: this.offline } };
    }
  }
}
