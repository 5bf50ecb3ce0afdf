// The third view: search the earlier answers, and correct one.

import { passing } from "./alerts.js";
import { $, counted, element, setText, showEmpty } from "./dom.js";
import { Editor } from "./editor.js";
import { labels } from "./labels.js";
import { edgesOf, isUnknown, marked } from "./marked.js";
import { outbox, reversed } from "./outbox.js";
import { call } from "./server.js";
import { piecesOf, without } from "./text.js";

const [root, dialog] = [$("#history"), $("#correcting")];
const [input, filter, list] = [$("input", root), $("select", root), $(".answers", root)];
const editor = new Editor(dialog);
let asked = 0; // Only the latest search is shown.
let corrected = null;
let deleted = null; // The banner that offers to restore an answer.

const itemOf = (key) => [...list.children].find((item) => item.dataset.answer === key);

async function search(offset = 0) {
  const number = (asked += 1);
  const query = new URLSearchParams({ q: input.value, label: filter.value, offset });
  const found = await call(`answers?${query}`).catch(() => null);
  if (number !== asked) return;
  const focused = document.activeElement.closest(".answers li")?.dataset.answer;
  list[offset ? "append" : "replaceChildren"](...(found?.cards ?? []).map(row));
  itemOf(focused)?.firstChild.focus();
  setText($(".count", root), found ? counted(found.total, "answer") : "");
  $(".actions", root).hidden = list.children.length >= (found?.total ?? 0);
  if (!found) showEmpty(root, "The answers cannot be shown", "The server is not answering.");
  else if (found.total) showEmpty(root);
  else if (input.value || filter.value) showEmpty(root, "Nothing was found", "Try fewer words.");
  else showEmpty(root, "No answers yet", "What you accept appears here, and can be corrected.");
}

function row(card) {
  const { spans, ignore } = card.labelling;
  const pieces = piecesOf({ ...card, tokens: [] }, edgesOf(card.labelling), false);
  const draw = (p) => (isUnknown(p, ignore) ? element("span", { class: "unknown" }, p.text) : p.text);
  const text = element("span", { dir: "auto" }, marked(pieces, spans, draw));
  const kind = card.fair ? "Fair sample" : ignore.length > 0 && "Decided once";
  const badge = kind && element("span", { class: card.fair ? "badge fair" : "badge" }, kind);
  const button = element("button", { click: () => correct(card) }, text, badge);
  return element("li", { "data-answer": card.key }, button);
}

function correct(card) {
  corrected = card;
  $(".whole", dialog).hidden = !card.labelling.ignore.length;
  $(".whole input", dialog).checked = false;
  dialog.showModal();
  editor.show(card);
  editor.text.focus();
}

async function replace(now) {
  const [card, item] = [corrected, itemOf(corrected.key)];
  dialog.close();
  const next = now ? row({ ...card, labelling: now }) : (item?.nextSibling ?? item?.previousSibling);
  if (now) item?.replaceWith(next);
  else item?.remove();
  (next?.firstChild ?? input).focus();
  const request = { answers: [{ key: card.key, source: card.source, was: card.labelling, now }] };
  deleted?.remove();
  const restore = () => outbox.add(reversed(request)).then(() => search());
  if (!now) deleted = passing("The answer was deleted.", "", ["Restore it", restore]);
  await outbox.add(request);
  if (!now && !outbox.refusal) search(list.children.length);
}

$(".accept", dialog).addEventListener("click", () => {
  const { spans } = editor;
  const isWhole = $(".whole input", dialog).checked;
  const ignore = isWhole ? [] : without(corrected.labelling.ignore, spans);
  replace({ spans, ignore, labelled_for: labels() });
});
$(".delete", dialog).addEventListener("click", () => replace(null));
$(".more", root).addEventListener("click", () => search(list.children.length));
input.addEventListener("input", () => search());
filter.addEventListener("change", () => search());
input.addEventListener("keydown", (event) => {
  if (event.key === "Escape" && !input.value) input.blur();
  if (!["Enter", "ArrowDown"].includes(event.key) || event.isComposing) return;
  event.preventDefault();
  $("button", list)?.focus();
});

export const history = {
  async open() {
    const options = labels().map((label) => element("option", { value: label }, label));
    const chosen = filter.value;
    filter.replaceChildren(element("option", { value: "" }, "Any label"), ...options);
    filter.value = chosen;
    input.focus();
    await outbox.send();
    search();
  },
  close: () => deleted?.remove(),
  takes(key, event) {
    if (dialog.open && key === "Z" && editor.canUndo) editor.undo();
    else if (dialog.open) return editor.takes(key, event);
    else if (key === "ArrowDown" || key === "ArrowUp") {
      const item = event.target.closest(".answers li");
      const next = key === "ArrowUp" ? item?.previousSibling : item ? item.nextSibling : list.firstChild;
      (next?.firstChild ?? (key === "ArrowUp" ? input : event.target)).focus();
    } else return false;
    return true;
  },
};
