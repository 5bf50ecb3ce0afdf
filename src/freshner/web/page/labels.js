// The labels: how each looks, the row of buttons that gives one, and adding a new one.

import { $, element } from "./dom.js";
import { call, server } from "./server.js";

const LOOKS = 10; // Each has a colour and a kind of underline, in style.css.

export const labels = () => server.status.labels;

export const lookOf = (label) => (label ? `look-${Math.max(labels().indexOf(label), 0) % LOOKS}` : "");

export function chip(label, isChosen, choose) {
  const key = String(labels().indexOf(label) + 1);
  const hasKey = key.length === 1;
  const attributes = {
    class: `chip ${lookOf(label)}`,
    "aria-pressed": isChosen,
    "aria-label": label,
    "aria-keyshortcuts": hasKey ? key : undefined,
    "data-key": hasKey ? key : undefined,
    click: () => choose(label),
  };
  return element("button", attributes, element("bdi", {}, label), hasKey && element("kbd", {}, key));
}

export class Palette {
  /** `more` makes buttons to follow the labels. */
  constructor(root, choose, more = () => []) {
    Object.assign(this, { root, choose, more, chosen: null, shown: "" });
    server.addEventListener("status", () => this.show(this.chosen));
  }

  show(chosen) {
    this.chosen = chosen;
    if (this.shown === (this.shown = JSON.stringify([labels(), chosen]))) return;
    const focused = [...this.root.children].indexOf(document.activeElement);
    const add = { class: "quiet", "data-key": "L", click: () => askForLabel(this.choose) };
    this.root.replaceChildren(
      ...labels().map((label) => chip(label, label === chosen, this.choose)),
      ...this.more(chosen),
      element("button", add, "Add a label ", element("kbd", {}, "L")),
    );
    this.root.children[focused]?.focus();
  }

  /** These keys reach the labels past the ninth. */
  takes(key) {
    const step = { ",": -1, ".": 1 }[key];
    if (step) this.choose(labels().at((labels().indexOf(this.chosen) + step) % labels().length));
    return Boolean(step);
  }
}

function askForLabel(choose) {
  const dialog = $("#new-label");
  const [input, fault] = [$("input", dialog), $(".fault", dialog)];
  const add = async () => {
    const label = input.value.trim();
    try {
      await call("labels", { label });
    } catch (refusal) {
      fault.textContent = refusal.message;
      return;
    }
    await server.look();
    dialog.close();
    choose(label);
  };
  input.value = fault.textContent = "";
  input.onkeydown = (event) => {
    if (event.key === "Enter" && !event.isComposing) add();
  };
  $(".accept", dialog).onclick = add;
  dialog.showModal();
}
