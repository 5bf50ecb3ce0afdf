// A key presses the visible control that lists it under `data-key`.

import { $ } from "./dom.js";

/** By position where the layout has no Latin letters, and for digits, which may need Shift. */
function nameOf(event) {
  if (event.code.startsWith("Digit") && !"?/".includes(event.key)) {
    return (event.shiftKey ? "Shift+" : "") + event.code.slice(5);
  }
  if (event.key.length > 1) return event.key;
  const isForeign = event.key > "~" && event.code.startsWith("Key");
  return isForeign ? event.code.slice(3) : event.key.toUpperCase();
}

/** `first` may take a key itself, and then returns true. */
export function listenToKeys(first) {
  for (const control of document.querySelectorAll("[data-key]")) {
    control.setAttribute("aria-keyshortcuts", control.dataset.key);
  }
  document.addEventListener("keydown", (event) => {
    const key = nameOf(event);
    const isUndo = key === "Z" && !event.shiftKey;
    if (event.altKey || ((event.ctrlKey || event.metaKey) && !isUndo) || event.isComposing) return;
    if (event.target.matches("input:not([type=checkbox]), select")) return;
    if (key === "Enter" && event.target.matches("button, a, summary")) return;
    const scope = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document;
    if (first(key, event, scope)) return event.preventDefault();
    const control = [...scope.querySelectorAll("[data-key]")].find(
      (each) => each.dataset.key.split(" ").includes(key) && each.getClientRects().length,
    );
    if (!control) return;
    event.preventDefault();
    if (!event.repeat) control.click(); // A key that is held must not accept what nobody has read.
  });
  // A clicked button does not take the focus, or Enter would press it again.
  document.addEventListener("mousedown", (event) => {
    if (event.target.closest("button, .contexts label, .whole")) event.preventDefault();
  });
  for (const button of document.querySelectorAll("dialog .close")) {
    button.addEventListener("click", () => button.closest("dialog").close());
  }
  $("#show-keys").addEventListener("click", () => $("#keys").showModal());
}
