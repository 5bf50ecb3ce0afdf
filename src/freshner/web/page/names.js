// The second view: decide once for a name, in several contexts.

import { $, counted, element, isPressed, setText, showEmpty, speak, toggles } from "./dom.js";
import { labels, Palette } from "./labels.js";
import { markFor } from "./marked.js";
import { outbox } from "./outbox.js";
import { Queue } from "./queue.js";
import { server } from "./server.js";
import { without } from "./text.js";

const NO_NAME = "O";
const AROUND = 70; // Characters on each side.

const root = $("#names");
const queue = new Queue("names", show);
const palette = new Palette($(".palette", root), choose, (chosen) => {
  const attributes = {
    class: "chip",
    "aria-pressed": chosen === NO_NAME,
    "data-key": "X Delete Backspace",
    click: () => choose(NO_NAME),
  };
  return [element("button", attributes, "Not a name ", element("kbd", {}, "X"))];
});
let draft = { label: null, unticked: new Set() };

/** A sentence may have been answered in the other view since the card came. */
const contexts = () => queue.current.contexts.filter(([card]) => !outbox.done.has(card.key));
const ticked = () => contexts().filter(([card]) => !draft.unticked.has(card.key));
const stretchAt = (start) => ({ start, end: start + [...queue.current.name].length });

function choose(label) {
  if (!queue.current) return;
  draft.label = label;
  draw();
  speak(label === NO_NAME ? "Not a name" : label);
}

function show(earlier) {
  const card = queue.current;
  draft = earlier ?? { label: card?.label ?? null, unticked: new Set() };
  if (card) {
    showEmpty(root);
    speak(`${card.name}, ${draft.label ?? "no label yet"}, in ${counted(ticked().length, "context")}`);
  } else if (server.refusal || server.status.failure) {
    showEmpty(root, "No more names are at hand", "The note at the top says why.");
  } else if (queue.isComplete) {
    const advice = "Answer some sentences, and the tagger may come to doubt others.";
    showEmpty(root, "No frequent name is in doubt", advice);
  } else {
    showEmpty(root, "Choosing names…", "The next one appears in a moment.");
  }
  draw();
  if (card && queue.isShown && !$("dialog[open]")) $(".subject", root).focus({ preventScroll: true });
}

function draw() {
  const card = queue.current;
  palette.show(draft.label);
  $(".body", root).hidden = !card;
  if (card) {
    setText($(".origin", root), `${counted(card.mentions, "mention")} in the text`);
    $(".subject", root).replaceChildren(element("bdi", {}, card.name));
    $(".contexts", root).replaceChildren(...contexts().map(row));
    const first = draft.label ? "Untick the exceptions." : "Pick its label, and untick the exceptions.";
    setText($(".hint", root), `${first} Only the marked words are learned from.`);
  }
  drawControls();
}

function drawControls() {
  const count = queue.current ? ticked().length : 0;
  setText($(".accept span", root), count ? `Confirm ${count}` : "Confirm");
  $(".accept", root).disabled = !count || !draft.label;
  $(".skip", root).disabled = !queue.current;
  $(".undo", root).disabled = !queue.canUndo;
}

function row([card, offset], index) {
  const [points, { start, end }] = [[...card.text], stretchAt(offset)];
  const reach = isPressed($(".context", root)) ? Infinity : AROUND;
  let [before, after] = [points.slice(Math.max(0, start - reach), start), points.slice(end, end + reach)].map(
    (side) => side.join(""),
  );
  if (start > reach) before = `… ${before.replace(/^\S{0,15}\s/, "")}`;
  if (points.length - end > reach) after = `${after.replace(/\s\S{0,15}$/, "")} …`;
  const box = element("input", {
    type: "checkbox",
    "data-key": `Shift+${index + 1}`,
    change: () => {
      draft.unticked[box.checked ? "delete" : "add"](card.key);
      drawControls();
    },
  });
  box.checked = !draft.unticked.has(card.key);
  const name = markFor(draft.label === NO_NAME ? null : draft.label, queue.current.name);
  const text = element("span", { dir: "auto" }, before, name, after);
  const key = element("kbd", { "aria-hidden": true }, `⇧${index + 1}`);
  return element("li", {}, element("label", {}, box, text, key));
}

function answerFor([{ key, source, text }, offset]) {
  const name = stretchAt(offset);
  const spans = draft.label === NO_NAME ? [] : [{ ...name, label: draft.label }];
  const ignore = without([[0, [...text].length]], [name]);
  return { key, source, now: { spans, ignore, labelled_for: labels() } };
}

const pass = (answers) => queue.answer({ answers, skips: { [queue.current.key]: true } }, draft);

$(".accept", root).addEventListener("click", () => pass(ticked().map(answerFor)));
$(".skip", root).addEventListener("click", () => pass([]));
$(".undo", root).addEventListener("click", () => queue.undo());
toggles($(".context", root), draw);

export const names = {
  open() {
    queue.isShown = true;
    show(queue.current ? draft : undefined);
    queue.refill();
  },
  close: () => (queue.isShown = false),
  takes: (key) => palette.takes(key),
};
