// The fourth view, and the summary beside the others: how good the tagger is, and when to stop.

import { chart } from "./chart.js";
import { $, counted, element, setText, toggles } from "./dom.js";
import { outbox } from "./outbox.js";
import { sentences } from "./sentences.js";
import { call, server } from "./server.js";

const root = $("#progress");
const BEHIND = "The tagger is still learning, so your latest answers may not be counted yet.";
let drawn = "";

const points = (f1) => (100 * f1).toFixed(1);
const signed = (f1) => (f1 < 0 ? "−" : "+") + points(Math.abs(f1));
const range = (interval, write) => (interval ? interval.map(write).join(" to ") : "");

function verdictOf({ verdict, names, learned, recent_gain: gain, recent_answers: answers }) {
  const lately =
    gain &&
    `Your last ${counted(answers, "answer")} changed F1 by ${signed(gain.f1)} points` +
      (gain.interval ? ` (${range(gain.interval, signed)}).` : ".");
  return {
    unmeasured: [
      "Not measured yet",
      `Every fifth sentence is of the fair sample. F1 appears when it has 10 names, and it has ${names}.`,
    ],
    early: [
      "Too early to tell",
      learned < 100
        ? `Go on. Advice on stopping needs 100 answers to learn from, and there are ${learned}.`
        : `Advice on stopping needs 100 names in the fair sample, and it has ${names}. To get there ` +
          "sooner, ask only the fair sample for a while.",
    ],
    gaining: ["Still improving", `${lately} It is worth going on.`],
    levelled: ["A good time to stop", `${lately} More answers are likely to add little.`],
  }[verdict];
}

function showSummary({ answers, fair, learning, progress, failure }) {
  const now = progress.curve.at(-1);
  setText($("#answers"), answers.toLocaleString("en"));
  setText($("#parts"), `${(answers - fair).toLocaleString("en")} to learn from\n${fair} in the fair sample`);
  setText($("#f1"), now ? points(now.f1) : "–");
  const before = progress.start ? `\n${points(progress.start.f1)} at the start` : "";
  setText($("#against"), now ? range(now.interval, points) + before : "Not measured yet");
  const isIdle = !progress.learned && !server.status.start;
  const state = learning ? "Learning…" : isIdle ? "Waiting for names" : "Up to date";
  setText($("#learning"), server.refusal || failure ? "Stopped" : state);
  $("#learning").className = server.refusal || failure ? "stuck" : learning ? "busy" : "";
  setText($("#outlook"), now ? verdictOf(progress)[0] : "It learns as you answer");
}

function figure(title, value, note) {
  const parts = [element("dt", {}, title), element("dd", { class: "big" }, value)];
  return element("div", {}, parts, element("dd", {}, note));
}

function showFigures({ progress, learning, start: name }) {
  const width = $(".body", root).clientWidth && $(".verdict", root).clientWidth;
  if (drawn === (drawn = JSON.stringify([progress, learning, width]))) return;
  const [title, advice] = verdictOf(progress);
  const { start, gain } = progress;
  const now = progress.curve.at(-1);
  setText($(".verdict", root), title);
  setText($(".advice", root), learning ? `${advice} ${BEHIND}` : advice);
  const figures = [
    now && figure("F1 now", points(now.f1), range(now.interval, points)),
    start && figure("At the start", points(start.f1), range(start.interval, points)),
    gain && figure("Gain", signed(gain.f1), range(gain.interval, signed)),
    figure("Fair sample", progress.names.toLocaleString("en"), "names to measure on"),
  ];
  $(".figures", root).replaceChildren(...figures.filter(Boolean));
  const caption =
    "Every tagger is scored on the fair sample as it is now. The band and the ranges are 95% " +
    `intervals.${name ? ` You started with ${name}.` : ""}`;
  const parts =
    now && width
      ? [chart(progress, width), element("figcaption", {}, caption)]
      : [element("p", { class: "empty" }, "A chart of F1 against your answers will appear here.")];
  $(".chart", root).replaceChildren(...parts);
}

function showSaving({ state, path, answers, f1, error }) {
  const score = f1 === null ? "" : ` Its F1 on the fair sample is ${points(f1)}.`;
  const words = {
    none: "",
    working: "Training the model and saving it. You can go on labelling meanwhile.",
    done: `Saved to ${path}, with ${counted(answers, "answer")} learned.${score}`,
    failed: `The model was not saved. ${error}`,
  };
  setText($(".outcome", root), words[state]);
  $(".outcome", root).className = `outcome ${state}`;
  $(".save", root).disabled = state === "working" || Boolean(server.refusal);
}

function show() {
  showSummary(server.status);
  showFigures(server.status);
  showSaving(server.status.saving);
}

server.addEventListener("status", show);
addEventListener("resize", show);
toggles($(".only-fair", root), sentences.askOnlyFair);
$(".save", root).addEventListener("click", async () => {
  await outbox.send();
  await call("model", {}).catch(() => {}); // The look that follows shows what is wrong.
  server.look();
});

export const progress = {
  open() {
    show();
    $(".verdict", root).focus({ preventScroll: true });
  },
};
