// F1 against the number of answers, with its interval, and the starting model as a dashed line.

import { shape } from "./dom.js";

const [HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [290, 34, 16, 14, 46];

/** Round numbers that enclose the range. */
function ticks(low, high, most) {
  const rough = Math.max((high - low) / most, 1);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = [1, 2, 5, 10].map((n) => n * power).find((n) => n >= rough);
  const first = Math.floor(low / step);
  const count = Math.max(Math.ceil(high / step) - first, 1) + 1;
  return Array.from({ length: count }, (_, at) => (first + at) * step);
}

const scale = (marks, from, to) => (value) =>
  from + ((value - marks[0]) / (marks.at(-1) - marks[0])) * (to - from);

export function chart({ curve, start }, width) {
  const bounds = (point) => point.interval ?? [point.f1, point.f1];
  const values = [...curve.flatMap(bounds), ...(start ? [start.f1] : [])].map((f1) => 100 * f1);
  const across = ticks(0, curve.at(-1).answers, width < 500 ? 4 : 8);
  const up = ticks(Math.min(...values, 95), Math.max(...values), 5);
  const [x, percent] = [scale(across, LEFT, width - RIGHT), scale(up, HEIGHT - BOTTOM, TOP)];
  const y = (f1) => percent(100 * f1);
  const line = (f1) => curve.map((point) => `${x(point.answers)},${y(f1(point))}`);
  const band = [...line((p) => bounds(p)[1]), ...line((p) => bounds(p)[0]).reverse()];
  const level = (at, kind) => shape("line", { class: kind, x1: LEFT, x2: width - RIGHT, y1: at, y2: at });
  const text = (words, x, y, anchor) => shape("text", { x, y, "text-anchor": anchor }, `${words}`);
  const told = (point) => `F1 ${(100 * point.f1).toFixed(1)} after ${point.answers} answers`;
  return shape(
    "svg",
    { viewBox: `0 0 ${width} ${HEIGHT}`, role: "img", "aria-label": curve.map(told).join(", ") },
    up.flatMap((n) => [level(percent(n), "grid"), text(n, LEFT - 8, percent(n) + 4, "end")]),
    across.map((n) => text(n.toLocaleString("en"), x(n), HEIGHT - BOTTOM + 20, "middle")),
    text("Answers learned from", (LEFT + width - RIGHT) / 2, HEIGHT - 4, "middle"),
    shape("polygon", { class: "band", points: band.join(" ") }),
    start && level(y(start.f1), "start"),
    start && text("At the start", width - RIGHT, y(start.f1) + 16, "end"),
    shape("polyline", { class: "curve", points: line((point) => point.f1).join(" ") }),
    curve.map((point) =>
      shape("circle", { cx: x(point.answers), cy: y(point.f1), r: 3.5 }, shape("title", {}, told(point))),
    ),
  );
}
