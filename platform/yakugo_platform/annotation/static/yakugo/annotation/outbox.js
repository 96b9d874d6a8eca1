// Replies wait here until the site has them. Each is stored under a key of its own, so that they
// outlast a reload and two tabs never overwrite each other's. Sending one twice does no harm.
// Sent ones are remembered for a while: a page that was loading meanwhile does not have them.

import { withStorage } from "./storage.js";

const RETRY_MS = 2000;
const TIMEOUT_MS = 15000;
const REMEMBER_MS = 10 * 60 * 1000;

export class Outbox {
  // `listener` has `state(name, detail)`, `overtaken(reply, screen)` and `rejected(reply, detail)`.
  constructor(name, url, listener) {
    Object.assign(this, { name, url, listener, isSending: false, isDurable: true });
    const stored = this.#store((storage) =>
      Object.keys(storage).filter((key) => key.startsWith(name)).map((key) => JSON.parse(storage[key])),
    ) ?? [];
    const isOld = (reply) => reply.sentAt < Date.now() - REMEMBER_MS;
    for (const reply of stored.filter(isOld)) this.#forget(reply);
    this.recent = stored.filter((reply) => !isOld(reply)).sort((a, b) => a.order - b.order);
    this.replies = this.recent.filter((reply) => !reply.sentAt);
    addEventListener("online", () => this.send());
    addEventListener("beforeunload", (event) => {
      if (this.replies.length && !this.isDurable) event.preventDefault();
    });
  }

  add(reply) {
    reply.order = Math.max(Date.now(), (this.replies.at(-1)?.order ?? 0) + 1);
    this.replies.push(reply);
    this.#remember(reply);
    this.send();
  }

  async send() {
    if (this.isSending) return;
    this.isSending = true;
    clearTimeout(this.retry);
    if (this.replies.length && !this.obstacle) this.listener.state("saving");
    while (this.replies.length && !(this.obstacle = await this.#deliver(this.replies[0]))) {
      const reply = this.replies.shift();
      if (reply.sentAt) this.#remember(reply);
      else this.#forget(reply);
    }
    this.isSending = false;
    this.listener.state(...(this.obstacle ?? ["saved"]));
    if (this.obstacle) this.retry = setTimeout(() => this.send(), RETRY_MS);
  }

  // Returns what keeps the reply here, if anything.
  async #deliver(reply) {
    try {
      const response = await fetch(this.url, {
        method: "POST",
        headers: { "Content-Type": "application/json" },
        body: JSON.stringify(reply),
        signal: AbortSignal.timeout(TIMEOUT_MS),
      });
      // Only the site answers 204: a hotel's sign-in page answers 200.
      if (response.status === 204) {
        reply.sentAt = Date.now();
        return null;
      }
      const body = await response.json();
      if (response.status === 409) this.listener.overtaken(reply, body);
      else if (response.status === 400) this.listener.rejected(reply, body.detail);
      // It is kept, since a campaign can be reopened and a link renewed.
      else return response.status === 403 ? ["refused", body.detail] : ["offline"];
      return null;
    } catch {
      return ["offline"];
    }
  }

  #remember(reply) {
    this.#store((storage) => storage.setItem(this.name + reply.stamp, JSON.stringify(reply)));
  }

  #forget(reply) {
    this.#store((storage) => storage.removeItem(this.name + reply.stamp));
  }

  #store(use) {
    return withStorage(use, () => (this.isDurable = false));
  }
}
