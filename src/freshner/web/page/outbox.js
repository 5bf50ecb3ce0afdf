// Answers wait here, in the browser's storage, until the server says that they are on its disk.
// Any tab for the same file sends them, also one that is opened after a restart.

import { call, server } from "./server.js";

const inMemory = new Map(); // For a browser that stores nothing.
const prefix = () => `freshner ${server.status.file_key} `;
let lastTime = 0;

function stored() {
  try {
    return Object.entries(localStorage)
      .filter(([id]) => id.startsWith(prefix()))
      .map(([id, json]) => [id, JSON.parse(json)]);
  } catch {
    return [];
  }
}

const waiting = () => [...stored(), ...inMemory].sort(([a], [b]) => (a < b ? -1 : 1));

function forget(id) {
  if (!inMemory.delete(id)) localStorage.removeItem(id);
}

export const outbox = Object.assign(new EventTarget(), {
  refusal: null, // Why the first request in line could not be saved.
  done: new Set(), // The keys that this tab has answered or skipped.

  /** Each has `answers`, and `skips` by key. */
  requests: () => waiting().map(([, request]) => request),

  add({ answers = [], skips = {} }) {
    const id = `${prefix()}${(lastTime = Math.max(Date.now(), lastTime + 1))} ${Math.random()}`;
    try {
      localStorage.setItem(id, JSON.stringify({ answers, skips }));
    } catch {
      inMemory.set(id, { answers, skips });
    }
    for (const [key, isDone] of [...answers.map((a) => [a.key, a.now]), ...Object.entries(skips)]) {
      this.done[isDone ? "add" : "delete"](key);
    }
    this.dispatchEvent(new Event("change"));
    return this.send();
  },

  async send() {
    if (!waiting().length) return;
    await navigator.locks.request(prefix(), async () => {
      for (const [id, request] of waiting()) {
        try {
          const { conflicts } = await call("answers", request);
          for (const card of conflicts) {
            const mine = request.answers.find((answer) => answer.key === card.key);
            this.dispatchEvent(new CustomEvent("conflict", { detail: { card, mine } }));
          }
        } catch (refusal) {
          this.refusal = refusal;
          if (![400, 413, 422].includes(refusal.status)) return;
          this.dispatchEvent(new CustomEvent("refused", { detail: refusal.message }));
        }
        this.refusal = null;
        forget(id);
      }
    });
    await server.look();
  },

  /** The unsaved answers as lines for the file of labels. */
  lines() {
    const last = new Map(this.requests().flatMap((r) => r.answers.map((a) => [a.key, a])));
    const confirmed = new Date().toISOString();
    return [...last.values()]
      .filter(({ now }) => now)
      .map(({ source, now }) => JSON.stringify({ ...JSON.parse(source), ...now, confirmed }) + "\n");
  },
});

/** The request that takes this one back. */
export const reversed = ({ answers = [], skips = {} }) => ({
  answers: answers.map((answer) => ({ ...answer, was: answer.now, now: answer.was ?? null })),
  skips: Object.fromEntries(Object.entries(skips).map(([key, is]) => [key, !is])),
});

addEventListener("beforeunload", (event) => inMemory.size && event.preventDefault());
