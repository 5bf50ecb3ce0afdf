// Calls to the server, and what it last said of itself.

const PATIENCE = 15_000; // Milliseconds.

/** `status` is 0 if the server did not answer. */
export class Refusal extends Error {
  constructor(status, detail) {
    super(detail);
    this.status = status;
  }
}

export async function call(route, body) {
  const request = body && {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  };
  let response, text;
  try {
    response = await fetch(`api/${route}`, { ...request, signal: AbortSignal.timeout(PATIENCE) });
    text = await response.text();
  } catch {
    throw new Refusal(0, "The server is not answering.");
  }
  const isJson = response.headers.get("Content-Type")?.includes("json");
  if (response.ok && isJson) return JSON.parse(text);
  throw new Refusal(response.status, isJson ? JSON.parse(text).detail : text);
}

export const server = Object.assign(new EventTarget(), {
  status: null,
  refusal: null,

  async look() {
    try {
      this.status = await call("status");
      this.refusal = null;
    } catch (refusal) {
      this.refusal = refusal;
    }
    this.dispatchEvent(new Event(this.status ? "status" : "unreached"));
  },
});

/** It outlasts a reload, which so shows the same sentence. */
export const tab = (() => {
  try {
    return (sessionStorage.tab ??= crypto.randomUUID());
  } catch {
    return crypto.randomUUID();
  }
})();

addEventListener("pagehide", () => {
  fetch("api/leave", { method: "POST", body: JSON.stringify({ tab }), keepalive: true }).catch(() => {});
});
