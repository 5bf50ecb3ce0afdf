// Whether the answers are saved, and what to do if they are not.

import { $, counted, element, setText } from "./dom.js";
import { outbox } from "./outbox.js";
import { server } from "./server.js";

let standing = { words: "", node: null };

function banner(title, advice, ...buttons) {
  const words = element("p", {}, element("strong", {}, title), " ", advice);
  return $("#alerts").appendChild(element("div", { class: "banner" }, words, buttons));
}

/** A banner that stays until one of its buttons is pressed. A choice is its words and its act. */
export function passing(title, advice, ...choices) {
  const buttons = [...choices, ["Dismiss"]].map(([words, act]) =>
    element("button", { click: () => (act?.(), node.remove()) }, words),
  );
  const node = banner(title, advice, ...buttons);
  return node;
}

function download() {
  const href = URL.createObjectURL(new Blob(outbox.lines()));
  element("a", { href, download: "unsaved.jsonl" }).click();
}

function trouble(unsaved) {
  const { status, message } = server.refusal ?? (unsaved && outbox.refusal) ?? {};
  const kept = unsaved ? `This browser keeps ${counted(unsaved, "unsaved answer")}. ` : "";
  if (status === 0) {
    const advice = "Run the same command again, and open the address that it prints.";
    return ["The server is gone.", (kept || "All your answers are saved. ") + advice];
  }
  if (status === 403) {
    const then = unsaved ? ", and that page saves what is kept." : " to go on.";
    return ["The server was restarted.", `${kept}Open the new address that it printed${then}`];
  }
  if (status) {
    return ["The file cannot be written.", `${message.replace(/\.$/, "")}. ${kept}It keeps trying.`];
  }
  const failure = server.status.failure;
  return failure ? ["The tagger could not learn.", `Answers are still saved. Cause: ${failure}`] : [];
}

function show() {
  const unsaved = server.status ? outbox.requests().length : 0;
  const words = trouble(unsaved);
  const isStuck = unsaved && (server.refusal || outbox.refusal);
  setText($("#saved"), isStuck ? `${unsaved} not saved` : unsaved ? "Saving…" : "All saved");
  $("#saved").className = isStuck ? "stuck" : unsaved ? "busy" : "";
  if (words.join() === standing.words) return;
  standing.node?.remove();
  const button = isStuck && element("button", { click: download }, "Download a copy");
  standing = { words: words.join(), node: words.length ? banner(...words, button) : null };
}

export function showAlerts() {
  server.addEventListener("status", show);
  server.addEventListener("unreached", show);
  outbox.addEventListener("change", show);
  outbox.addEventListener("refused", ({ detail }) => passing("An answer was not saved.", detail));
  outbox.addEventListener("conflict", ({ detail: { card, mine } }) => {
    const excerpt = element("bdi", {}, [...card.text].slice(0, 60).join(""));
    passing(
      "This was answered differently elsewhere, and that answer stands:",
      element("q", {}, excerpt, "…"),
      ["Use mine", () => outbox.add({ answers: [{ ...mine, was: card.labelling }] })],
    );
  });
}
