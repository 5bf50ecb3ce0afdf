// The card that is shown, those that follow it, and the way back.

import { outbox, reversed } from "./outbox.js";
import { call, server, tab } from "./server.js";

const RENEWAL = 30_000; // Milliseconds. The server keeps a tab's cards from other tabs for longer.

export class Queue {
  current = null;
  isComplete = false; // Whether the server had no more, and was not working on any.
  #ahead = [];
  #back = []; // Cards that were taken back or put aside by an undo. They come first.
  #answered = [];
  #asked = { number: 0, time: 0, rounds: -1 };

  /** `changed` is told of a new card, or of a new reason why there is none. */
  constructor(route, changed) {
    Object.assign(this, { route, changed, options: {}, isShown: false });
    server.addEventListener("status", () => {
      const { rounds, time } = this.#asked;
      const isStale = rounds !== server.status.rounds || Date.now() - time > RENEWAL;
      if (this.isShown && (isStale || !this.current)) this.refill();
    });
  }

  get canUndo() {
    return this.#answered.length > 0;
  }

  /** `draft` is the card's state, which an undo brings back. */
  answer(request, draft) {
    this.#answered.push({ card: this.current, request, draft });
    outbox.add(request);
    this.advance();
    this.refill();
  }

  undo() {
    const { card, request, draft } = this.#answered.pop();
    if (this.current) this.#back.unshift(this.current);
    this.current = card;
    outbox.add(reversed(request));
    this.changed(draft);
  }

  advance() {
    const isOpen = (card) => !outbox.done.has(card.key) && card.key !== this.current?.key;
    [this.#back, this.#ahead] = [this.#back.filter(isOpen), this.#ahead.filter(isOpen)];
    this.current = this.#back.shift() ?? this.#ahead.shift() ?? null;
    this.changed();
  }

  restart(options) {
    [this.options, this.current, this.#ahead, this.#back] = [options, null, [], []];
    this.#asked.number += 1;
  }

  async refill() {
    const held = {};
    for (const { answers, skips } of outbox.requests()) {
      for (const { key, source } of answers) held[key] = JSON.parse(source).suggested === "random";
      for (const key of Object.keys(skips)) held[key] = false;
    }
    for (const card of [this.current, ...this.#back]) if (card) held[card.key] = card.fair ?? false;
    const [{ rounds, learning }, options] = [server.status, this.options];
    const { number } = (this.#asked = { number: this.#asked.number + 1, time: Date.now(), rounds });
    const isSettled = !learning && !outbox.requests().length;
    const cards = await call(this.route, { tab, held, ...this.options }).catch(() => null);
    if (number !== this.#asked.number && (this.current || this.options !== options)) return;
    if (cards) this.#ahead = cards;
    this.isComplete = isSettled && cards?.length === 0;
    if (!this.current) this.advance();
  }
}
