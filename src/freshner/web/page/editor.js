// One sentence, whose names are made, relabelled and removed by pointer or by key.

import { $, element, speak, toggles } from "./dom.js";
import { chip, labels, Palette } from "./labels.js";
import { edgesOf, isUnknown, marked } from "./marked.js";
import { overlap, piecesOf, slice } from "./text.js";

const LONG = 280; // Characters. A longer sentence gets smaller type.

const union = (a, b) => ({ start: Math.min(a.start, b.start), end: Math.max(a.end, b.end) });

export class Editor {
  spans = [];
  #card = null;
  #words = []; // The selectable pieces, each with its node.
  #earlier = []; // The names before each edit.
  #label = null; // For the next name.
  #anchor = null; // The selection runs from this word or name
  #head = null; // to this one.
  #isDragging = false;
  #byLetter = false;

  /** `root` holds a palette, a place for the sentence, and the button for finer selection. */
  constructor(root, changed = () => {}) {
    this.changed = changed;
    this.text = element("p", {
      class: "sentence",
      dir: "auto",
      tabindex: 0,
      role: "application",
      "aria-roledescription": "sentence",
      "aria-description": "Arrow keys select, digits label, X removes and Enter accepts.",
      pointerdown: (event) => this.#press(event),
      pointermove: (event) => this.#drag(event),
      pointerup: () => this.#release(),
      pointercancel: () => this.#select(null),
    });
    this.menu = element("div", { class: "menu", role: "group", "aria-label": "This name", hidden: "" });
    this.palette = new Palette($(".palette", root), (label) => this.#give(label));
    $(".editor", root).append(this.text, this.menu);
    toggles($(".finer", root), (isOn) => {
      this.#byLetter = isOn;
      this.#draw();
      this.#select(null);
    });
    document.addEventListener("pointerdown", ({ target }) => {
      if (this.#head && !target.closest(".editor, .palette, #new-label")) this.#select(null);
    });
    addEventListener("resize", () => this.#showSelection());
  }

  show(card, spans = card.labelling.spans) {
    [this.#card, this.spans, this.#earlier] = [card, spans, []];
    this.text.classList.toggle("long", card.text.length > LONG);
    this.#label ??= labels()[0];
    this.#draw();
    this.#select(null);
  }

  get canUndo() {
    return this.#earlier.length > 0;
  }

  undo() {
    this.spans = this.#earlier.pop();
    this.#draw();
    this.#select(null);
    speak(this.summary);
  }

  get summary() {
    const names = this.spans.map((span) => this.#described(span));
    return `${this.#card.text} Names: ${names.join("; ") || "none"}.`;
  }

  takes(key, event) {
    const forward = getComputedStyle(this.text).direction === "rtl" ? -1 : 1;
    const byWord = { ArrowRight: forward, ArrowLeft: -forward }[key];
    const byName = { ArrowDown: 1, ArrowUp: -1 }[key];
    if (byWord) this.#move(this.#words, byWord, event.shiftKey);
    else if (byName && this.spans.length) this.#move(this.spans, byName, false);
    else if (["X", "Delete", "Backspace"].includes(key)) this.#remove();
    else if (key === "Escape" && this.#head) this.#select(null);
    else return this.palette.takes(key);
    return true;
  }

  get #selection() {
    return this.#head && union(this.#anchor, this.#head);
  }

  /** The name that is selected, and nothing besides. */
  get #name() {
    const { start, end } = this.#selection ?? {};
    return this.spans.find((span) => span.start === start && span.end === end);
  }

  #described({ start, end, label }) {
    return slice(this.#card.text, start, end) + (label ? `, ${label}` : "");
  }

  #wordAt({ clientX, clientY }) {
    const node = document.elementFromPoint(clientX, clientY);
    const word = this.#words.find((each) => each.node === node);
    return word ?? (node?.matches("mark") && this.#words.findLast((w) => w.node.parentNode === node));
  }

  #nameAround(word) {
    return this.spans.find((span) => overlap(span, word));
  }

  #press(event) {
    if (event.button) return;
    const word = this.#wordAt(event);
    if (!word) return this.#select(null);
    this.text.setPointerCapture(event.pointerId);
    const isExtending = event.shiftKey && this.#head;
    this.#select(word, isExtending ? this.#selection : word, true);
    this.hasMoved = Boolean(isExtending);
  }

  #drag(event) {
    const word = this.#isDragging && this.#wordAt(event);
    if (!word || word === this.#head) return;
    this.hasMoved = true;
    this.#select(word, this.#anchor, true);
  }

  /** A click on a name selects it. Anything else makes one, with the label of any that it replaces. */
  #release() {
    if (!this.#isDragging) return;
    const touched = this.#nameAround(this.#selection);
    if (touched && !this.hasMoved) this.#select(touched);
    else this.#give(touched?.label ?? this.#label);
  }

  #move(stops, step, extend) {
    const name = this.#name;
    let [anchor, from] = [this.#anchor, extend ? this.#head : this.#selection];
    if (extend && name && anchor === from) {
      const words = this.#words.filter((word) => overlap(word, name));
      [anchor, from] = [words[0], words.at(-1)];
    }
    const next =
      step > 0
        ? stops.find((stop) => !from || stop.start >= from.end)
        : stops.findLast((stop) => !from || stop.end <= from.start);
    if (!next) return;
    if (extend) this.#select(next, anchor ?? next);
    else this.#select(this.#nameAround(next) ?? next);
    speak(this.#described(this.#name ?? this.#selection));
  }

  #give(label) {
    this.#label = label;
    if (!this.#selection) return this.palette.show(label);
    const name = { ...this.#selection, label };
    if (this.#name?.label !== label) {
      this.#edit([...this.spans.filter((span) => !overlap(span, name)), name]);
    }
    this.#select(name);
    speak(this.#described(name));
  }

  #remove() {
    const selection = this.#selection;
    if (!selection || !this.#nameAround(selection)) return;
    this.#edit(this.spans.filter((span) => !overlap(span, selection)));
    this.#select(selection);
    speak(`Removed ${this.#described(selection)}`);
  }

  #edit(spans) {
    this.#earlier.push(this.spans);
    this.spans = spans.sort((a, b) => a.start - b.start);
    this.#draw();
    this.changed();
  }

  #select(head, anchor = head, isDragging = false) {
    [this.#head, this.#anchor, this.#isDragging] = [head, anchor, isDragging];
    this.#showSelection();
  }

  #draw() {
    if (!this.#card) return;
    const { ignore } = this.#card.labelling;
    const pieces = piecesOf(this.#card, edgesOf({ spans: this.spans, ignore }), this.#byLetter);
    for (const piece of pieces) {
      const kinds = [piece.selectable && "word", isUnknown(piece, ignore) && "unknown"];
      piece.node = element("span", { class: kinds.filter(Boolean).join(" ") }, piece.text);
    }
    this.pieces = pieces;
    this.#words = pieces.filter((piece) => piece.selectable);
    this.text.replaceChildren(...marked(pieces, this.spans, (piece) => piece.node));
    this.text.setAttribute("aria-label", this.summary);
  }

  #showSelection() {
    if (!this.#card) return;
    const [selection, name] = [this.#selection, this.#isDragging ? null : this.#name];
    for (const piece of this.pieces) {
      piece.node.classList.toggle("selected", Boolean(selection && !name && overlap(piece, selection)));
    }
    const marks = [...this.text.querySelectorAll("mark")];
    marks.forEach((mark, at) => mark.classList.toggle("selected", this.spans[at] === name));
    this.palette.show(name?.label ?? this.#label);
    if (this.menu.contains(document.activeElement)) this.text.focus();
    this.menu.hidden = !name;
    if (name) this.#showMenu(name, marks[this.spans.indexOf(name)]);
  }

  /** Above the name, so that it hides none of the words that are still to be read. */
  #showMenu(name, mark) {
    const remove = { class: "quiet remove", click: () => this.#remove() };
    this.menu.replaceChildren(
      ...labels().map((label) => chip(label, label === name.label, () => this.#give(label))),
      element("button", remove, "Remove ", element("kbd", {}, "X")),
    );
    this.menu.style.left = 0;
    const [line, frame] = [mark.getClientRects()[0], this.menu.parentNode.getBoundingClientRect()];
    if (!line) return;
    const middle = (line.left + line.right - this.menu.offsetWidth) / 2 - frame.left;
    this.menu.style.left = `${Math.max(0, Math.min(middle, frame.width - this.menu.offsetWidth))}px`;
    this.menu.style.top = `${line.top - frame.top - this.menu.offsetHeight - 6}px`;
  }
}
