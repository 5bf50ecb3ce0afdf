// A sentence with its names marked.

import { element } from "./dom.js";
import { lookOf } from "./labels.js";

/** `draw` makes the node of a piece. Pieces must be cut at the names' edges. */
export function marked(pieces, spans, draw) {
  const nodes = [];
  let name = null;
  for (const piece of pieces) {
    const span = spans.find(({ start }) => start === piece.start);
    if (span) nodes.push((name = { span, node: markFor(span.label) }).node);
    if (name) name.node.append(draw(piece));
    else nodes.push(draw(piece));
    if (piece.end === name?.span.end) name = null;
  }
  return nodes;
}

export function markFor(label, ...children) {
  return element("mark", { class: lookOf(label), "data-label": label ?? undefined }, children);
}

export const edgesOf = ({ spans, ignore }) =>
  [...spans.map(({ start, end }) => [start, end]), ...ignore].flat();

export const isUnknown = (piece, ignore) => ignore.some(([a, b]) => a <= piece.start && piece.end <= b);
