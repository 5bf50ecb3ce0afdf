// Elements are built and never parsed from strings, so that users' text stays text.

export const $ = (selector, root = document) => root.querySelector(selector);

export function element(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

export function shape(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name, value);
    else if (value !== undefined) node.setAttribute(name, value);
  }
  node.append(...children.flat().filter(Boolean));
  return node;
}

/** Only if it differs, since a screen reader announces each change. */
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

export function speak(text) {
  $("#spoken").textContent = text;
}

/** Shows a card's message in place of its content, or the content again. */
export function showEmpty(root, title, advice) {
  $(".empty", root).hidden = !title;
  setText($(".empty h2", root), title ?? "");
  setText($(".empty p", root), advice ?? "");
}

export const isPressed = (button) => button.getAttribute("aria-pressed") === "true";

export function toggles(button, changed) {
  button.addEventListener("click", () => {
    button.setAttribute("aria-pressed", !isPressed(button));
    changed(isPressed(button));
  });
}

export const counted = (count, noun) =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
