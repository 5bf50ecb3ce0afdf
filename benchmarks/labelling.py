"""How many actions does the labelling page save, and how quickly does it respond?

    python benchmarks/labelling.py DATA actions [--split dev] [--runs 2] [--start nothing]
    python benchmarks/labelling.py DATA speed --model MODEL

`actions` plays a person who knows the gold labels, through the page's HTTP routes. To accept or
skip is one action. So is each name that is added, removed, relabelled or redrawn, and each context
that is unticked. The fair sample costs actions too, although nothing is learned from it.

The other side corrects random sentences at the same prices, and learns from all of them. Its
sentences are tagged by its own latest tagger. Both sides' answers go to the same learner, and are
scored on documents that neither has seen.

`speed` needs Chromium and Playwright.
"""

import argparse
import copy
import http.client
import json
import logging
import os
import re
import shutil
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit

import numpy as np
from processes import ONE_THREAD
from teaching import REGIONS, TO_THREE, parted

import freshner
from freshner import Document, Model, Span
from freshner.data.fair_sample import is_fair
from freshner.data.sentences import Sentences
from freshner.document import flattened
from freshner.labelling.student import Student
from freshner.scoring.scores import score_documents

MARKS = (150, 300, 600, 900)  # Actions after which the page's tagger is scored.
RANDOM_MARKS = (75, 150, 300, 600, 900, 1200, 1800, 2700, 4000)
BETWEEN_ROUNDS = 50  # Actions. A person takes a minute or two for them, and the tagger seconds.
IN_NAMES = 0.2  # The most of the actions that the person spends in the view of names,
FREQUENT = 10  # and only on a name with so many mentions.
TIMED = 100  # Sentences.

Name = tuple[int, int, str]


@dataclass
class Task:
    title: str
    old: list[Document]  # For the model to start from.
    gold: list[Document]  # Their text is what is labelled.
    test: list[Document]

    def __post_init__(self) -> None:
        self.gold = [replace(document, id=number) for number, document in enumerate(self.gold)]
        self.text = [replace(document, spans=None, ignore=()) for document in self.gold]

    def truth(self, identifier: str, text: str) -> set[Name]:
        number, start = map(int, identifier.split(":"))
        names = (
            (s.start - start, s.end - start, s.label) for s in flattened(self.gold[number].spans)
        )
        return {name for name in names if name[0] >= 0 and name[1] <= len(text)}

    def f1(self, student: Student) -> float:
        found = zip(self.test, student.tagger(self.test), strict=True)
        return 100 * score_documents(self.test, [replace(d, spans=spans) for d, spans in found]).f1


def tasks(data: Path, split: str) -> Iterator[Task]:
    train, test = (
        parted(
            list(freshner.read(data / "worldwide" / f"{part}.jsonl.xz", map=TO_THREE)),
            REGIONS["Africa"].split(),
        )
        for part in ("train", split)
    )
    yield Task("worldwide", *train, test[1])
    train, test = (list(freshner.read(data / "hipe2020" / f"de-{s}.tsv")) for s in ("train", split))
    old, new, test = (
        [document for document in text if (document.date.first.year >= 1848) == is_new]
        for text, is_new in ((train, False), (train, True), (test, True))
    )
    yield Task("HIPE", old, new, test)


def actions_for(shown: set[Name], true: set[Name]) -> int:
    """A name that is drawn takes the place of those under it."""
    drawn = true - shown
    removed = [n for n in shown - true if not any(n[0] < b and a < n[1] for a, b, _ in drawn)]
    return 1 + len(drawn) + len(removed)


class Page:
    def __init__(self, url: str) -> None:
        self.url, parts = url, urlsplit(url)
        self._host, self._path = parts.netloc, parts.path

    def __call__(self, route: str, **body: object):
        connection = http.client.HTTPConnection(self._host)
        method, content = ("POST", json.dumps(body)) if body else ("GET", None)
        connection.request(method, f"{self._path}api/{route}", content)
        response = connection.getresponse()
        answer = json.load(response)
        connection.close()
        assert response.status == 200, answer
        return answer

    def wait(self) -> None:
        while self("status")["learning"]:
            time.sleep(0.2)


@contextmanager
def serving(*arguments: object) -> Iterator[Page]:
    command = [
        sys.executable,
        "-m",
        "freshner",
        "-q",
        "label",
        *map(str, arguments),
        "--no-browser",
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=os.environ | ONE_THREAD) as server:
        try:
            yield Page(server.stdout.readline().decode().strip())
        finally:
            server.terminate()


class Person:
    """Each method deals with one card, and gives what the page would send and what it cost."""

    def __init__(self, task: Task, labels: list[str]) -> None:
        self._task, self._labels = task, labels

    def sentence(self, card: dict) -> tuple[list[dict], int]:
        true = self._truth(card)
        shown = {(s["start"], s["end"], s["label"]) for s in card["labelling"]["spans"]}
        return [self._answer(card, true, [])], actions_for(shown, true)

    def name(self, card: dict) -> tuple[list[dict], int]:
        """A name whose marked words are mostly only part of one is skipped."""
        size, verdicts = len(card["name"]), []
        for context, start in card["contexts"]:
            touched = [n for n in self._truth(context) if n[0] < start + size and start < n[1]]
            is_exact = touched and touched[0][:2] == (start, start + size)
            verdicts.append(touched[0][2] if is_exact else None if touched else "O")
        label, count = (Counter(filter(None, verdicts)).most_common(1) or [(None, 0)])[0]
        if 2 * count < len(verdicts):
            return [], 1
        answers = []
        for (context, start), verdict in zip(card["contexts"], verdicts, strict=True):
            if verdict == label:
                rest = [(0, start), (start + size, len(context["text"]))]
                names = {(start, start + size, label)} if label != "O" else set()
                answers.append(self._answer(context, names, [(a, b) for a, b in rest if a < b]))
        return answers, 1 + (label != card["label"]) + len(verdicts) - count

    def _truth(self, card: dict) -> set[Name]:
        return self._task.truth(json.loads(card["source"])["id"], card["text"])

    def _answer(self, card: dict, names: set[Name], ignore: list) -> dict:
        spans = [{"start": start, "end": end, "label": label} for start, end, label in names]
        now = {"spans": spans, "ignore": ignore, "labelled_for": self._labels}
        return {"key": card["key"], "source": card["source"], "now": now}


def with_the_page(task: Task, start: list, seed: int, work: Path) -> Iterator[tuple[int, list]]:
    """The actions so far and the file of labels, at each mark."""
    output = work / f"{task.title}-{seed}.jsonl"
    with serving(work / "text.jsonl", "-o", output, "--seed", seed, *start) as page:
        person, spent, in_names = Person(task, page("status")["labels"]), 0, 0
        for goal in range(BETWEEN_ROUNDS, MARKS[-1] + 1, BETWEEN_ROUNDS):
            page.wait()
            answers, skips, held = [], {}, {}
            while spent < goal:  # They are sent together, which spares the tagger some rounds.
                names = page("names", held=held) if in_names < IN_NAMES * spent else []
                if names and names[0]["mentions"] >= FREQUENT:
                    given, cost = person.name(card := names[0])
                    skips[card["key"]], in_names = True, in_names + cost
                    page("answers", answers=given, skips=skips)
                else:
                    given, cost = person.sentence(card := page("sentences", held=held)[0])
                    answers, held[card["key"]] = answers + given, card["fair"]
                spent += cost
            page("answers", answers=answers)
            if goal in MARKS:
                yield spent, list(freshner.read(output))


def at_random(task: Task, student: Student, seed: int) -> Iterator[tuple[int, float, int]]:
    """The actions, F1 and the words read, at each mark."""
    sentences = Sentences.of(task.text, student.tokenizer(task.text))
    order = np.random.default_rng(seed).permutation(np.flatnonzero(sentences.have_words))
    drawn, answers, spent = (sentences.cut(at).document for at in order.tolist()), [], 0
    for goal in RANDOM_MARKS:
        while spent < goal:
            sentence = next(drawn)
            true = task.truth(sentence.id, sentence.text)
            shown = student.tagger([sentence])[0] if student.tagger else []
            spent += actions_for({(s.start, s.end, s.label) for s in shown}, true)
            answers.append(replace(sentence, spans=[Span(*name) for name in sorted(true)]))
        student.learn(answers)
        yield spent, task.f1(student), words_in(answers)


def words_in(documents: list[Document]) -> int:
    return sum(len(document.text.split()) for document in documents)


def compare(task: Task, model: Model | None, runs: int, work: Path) -> None:
    freshner.convert(task.text, work / "text.jsonl")
    start = ["--labels", ",".join(sorted({s.label for d in task.gold for s in d.spans}))]
    first = Student(model, task.text, 0)
    if model:
        model.save(work / "model")
        start, before = ["--model", work / "model"], task.f1(first)
        first.learn([])
        print(f"\n{task.title}: F1 is {before:.1f}, and {task.f1(first):.1f} with the text alone.")

    def scored(seed: int) -> Iterator[tuple[int, float, int]]:
        student = copy.copy(first)
        for spent, answers in list(with_the_page(task, start, seed, work)):
            student.learn([document for document in answers if not is_fair(document)])
            yield spent, task.f1(student), words_in(answers)

    page = np.mean([list(scored(seed)) for seed in range(runs)], axis=0)
    random = np.mean([list(at_random(task, copy.copy(first), s)) for s in range(runs + 1)], axis=0)
    print(
        f"\n{task.title}, at random:", ", ".join(f"{f1:.1f} after {n:,.0f}" for n, f1, _ in random)
    )
    print("\n| Actions | F1 | Actions at random | Share | Share of the words read |")
    print("|--:|--:|--:|--:|--:|")
    best = np.maximum.accumulate(random[:, 1])  # The first time that it gets there counts.
    for spent, f1, words in page:
        needed, read = (np.interp(f1, best, random[:, column]) for column in (0, 2))
        over = "over " * bool(f1 > best[-1])
        shares = f"{spent / needed:.2f} | {words / read:.2f}"
        print(f"| {spent:,.0f} | {f1:.1f} | {over}{needed:,.0f} | {shares} |", flush=True)


# From the key to the frame after the one that shows another sentence, and to "All saved".
NEXT = """async () => {
  const sentence = document.querySelector("#sentences .sentence");
  const saved = document.querySelector("#saved");
  const frame = () => new Promise(requestAnimationFrame);
  const [old, began] = [sentence.textContent, performance.now()];
  sentence.dispatchEvent(new KeyboardEvent("keydown", {key: "Enter", bubbles: true}));
  do await frame(); while (sentence.textContent === old);
  await frame();
  const shown = performance.now() - began;
  while (saved.textContent !== "All saved") await frame();
  return [shown, performance.now() - began];
}"""


def speed(data: Path, model: Path, work: Path) -> None:
    from playwright.sync_api import sync_playwright

    text = [data / "congress", data / "worldwide" / "train.jsonl.xz"]
    words = sum(len(re.findall(r"\S+", document.text)) for document in freshner.read(*text))
    with sync_playwright() as playwright:
        tab = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        began = time.perf_counter()
        with serving(*text, "-o", work / "labels.jsonl", "--model", model) as page:
            tab.goto(page.url)
            tab.wait_for_selector("#sentences .word")
            print(f"The page opens after {time.perf_counter() - began:.1f} s on {words:,} words.")
            times, learning = [], 0
            for _ in range(TIMED):
                time.sleep(0.2)
                learning += page("status")["learning"]
                times.append(tab.evaluate(NEXT))
            rounds = page("status")["rounds"]
    print(f"It was learning during {learning} of {TIMED} answers, and finished {rounds} rounds.")
    for title, column in zip(("The next sentence", "Saved"), np.array(times).T, strict=True):
        median, high, most = np.percentile(column, (50, 99, 100))
        print(f"{title}: median {median:.0f} ms, 99% within {high:.0f} ms, at most {most:.0f} ms.")
    print(f"The load was {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("measure", choices=("actions", "speed"))
    parser.add_argument("--split", default="test")
    parser.add_argument("--runs", type=int, default=2, help="of the page; one more at random")
    parser.add_argument("--start", choices=("model", "nothing"), default="model")
    parser.add_argument("--model", type=Path, help="an English model, for `speed`")
    arguments = parser.parse_args()
    logging.disable(logging.WARNING)
    if arguments.measure == "speed":
        if not arguments.model:
            parser.error("speed needs --model")
        with TemporaryDirectory() as work:
            return speed(arguments.data, arguments.model, Path(work))
    for task in tasks(arguments.data, arguments.split):
        model = freshner.train(task.old, jobs=1) if arguments.start == "model" else None
        with TemporaryDirectory() as work:
            compare(task, model, arguments.runs, Path(work))
    return None


if __name__ == "__main__":
    main()
