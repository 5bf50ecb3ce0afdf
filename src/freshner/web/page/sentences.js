// The first view: one sentence after another.

import { $, isPressed, setText, showEmpty, speak, toggles } from "./dom.js";
import { Editor } from "./editor.js";
import { labels } from "./labels.js";
import { outbox } from "./outbox.js";
import { Queue } from "./queue.js";
import { server } from "./server.js";

const root = $("#sentences");
const editor = new Editor(root, showControls);
const queue = new Queue("sentences", show);

function show(spans) {
  const card = queue.current;
  $(".body", root).hidden = !card;
  if (card) {
    showEmpty(root);
    editor.show(card, spans);
    setText($(".badge", root), card.fair ? "Fair sample" : "Worth labelling");
    $(".badge", root).classList.toggle("fair", card.fair);
    setText($(".origin", root), card.origin);
    if (queue.isShown && !$("dialog[open]")) editor.text.focus({ preventScroll: true });
    if (queue.isShown) scrollTo(0, 0);
    speak(editor.summary);
  } else if (server.refusal || server.status.failure) {
    showEmpty(root, "No more sentences are at hand", "The note at the top says why.");
  } else if (queue.isComplete) {
    showEmpty(root, "No sentence is left", "See how the tagger does under Progress, and save it.");
  } else {
    showEmpty(root, "Choosing sentences…", "The next one appears in a moment.");
  }
  showControls();
}

function showControls() {
  const card = queue.current;
  for (const side of ["before", "after"]) {
    const none = side === "before" ? "This is the start of the document." : "The document ends here.";
    setText($(`.${side}`, root), card?.[side].trim() || none);
    $(`.${side}`, root).hidden = !isPressed($(".context", root));
  }
  const hint = card?.fair
    ? "This sentence was drawn at random. It measures the tagger, which never learns from it."
    : editor.spans.length
      ? "Drag across words to make a name. Click a name to relabel or remove it."
      : "Drag across the words of each name, and pick its label. If there is none, accept.";
  setText($(".hint", root), hint);
  for (const name of ["accept", "skip"]) $(`.${name}`, root).disabled = !card;
  $(".undo", root).disabled = !(queue.canUndo || (card && editor.canUndo));
}

$(".accept", root).addEventListener("click", () => {
  const { key, source } = queue.current;
  const now = { spans: editor.spans, ignore: [], labelled_for: labels() };
  queue.answer({ answers: [{ key, source, now }] }, editor.spans);
});
$(".skip", root).addEventListener("click", () => {
  queue.answer({ skips: { [queue.current.key]: true } }, editor.spans);
});
$(".undo", root).addEventListener("click", () => {
  (queue.current && editor.canUndo ? editor : queue).undo();
  showControls();
});
toggles($(".context", root), showControls);

export const sentences = {
  open() {
    queue.isShown = true;
    if (outbox.done.has(queue.current?.key)) queue.advance(); // It was a context in Names.
    else if (queue.current) editor.text.focus({ preventScroll: true });
    else show();
    queue.refill();
  },
  close: () => (queue.isShown = false),
  takes: (key, event) => queue.current && editor.takes(key, event),
  askOnlyFair: (only_fair) => queue.restart({ only_fair }),
};
