// Starts the page, and switches between its views.

import { showAlerts } from "./alerts.js";
import { $ } from "./dom.js";
import { history } from "./history.js";
import { listenToKeys } from "./keys.js";
import { names } from "./names.js";
import { outbox } from "./outbox.js";
import { progress } from "./progress.js";
import { sentences } from "./sentences.js";
import { server } from "./server.js";

const BETWEEN_LOOKS = 1000; // Milliseconds.

const views = { sentences, names, history, progress };
const buttons = document.querySelectorAll("[data-view]");
const pause = () => new Promise((resume) => setTimeout(resume, BETWEEN_LOOKS));
let view = null;

function open(name) {
  view?.close?.();
  for (const button of buttons) {
    button.setAttribute("aria-current", button.dataset.view === name ? "page" : "false");
    $(`#${button.dataset.view}`).hidden = button.dataset.view !== name;
  }
  $("#summary").hidden = name === "progress";
  (view = views[name]).open();
}

showAlerts();
for (await server.look(); !server.status; await server.look()) await pause();
$("#file").textContent = server.status.file;
for (const button of buttons) button.addEventListener("click", () => open(button.dataset.view));
listenToKeys((key, event, scope) => {
  const isOwn = scope === document || scope === $("#correcting");
  return isOwn && view.takes?.(key, event);
});
await outbox.send();
open("sentences");
for (;;) {
  await pause();
  await outbox.send();
  await server.look();
}
